import { attributeOf, descendantsOf, plainText } from '../../../syntax/hcl/query';
import type { Attribute } from '../../../syntax/hcl/syntax';
import type { Placed } from '../../tree/module';
import { brickPurposeOf } from '../passing';
import { moduleRoles, type LintRule, type LintReport } from '../rule';
import { scopeOf } from '../scope';

const azureType = /^(azurerm_|azapi_resource$)/;

/** Their `name` is a setting, a key or a product, which the code that reads it must know. */
const namedByMeaning =
  /_(sql|mysql|mariadb|server|node|coordinator)_configuration$|postgresql_configuration$|_(record|secret|extension|module|package|registration|feature|named_value|diagnostic_setting|lock|blob|file|runbook)$|^azurerm_automation_variable_/;

/** Azure allows, or acts on, no other. */
const fixedName =
  /^(default|current|web|appsettings|ActiveDirectory|AllowAllWindowsAzureIps|vault|\$\w+|(Gateway|AzureFirewall(Management)?|AzureBastion|RouteServer)Subnet|privatelink\..*)$/i;

export const namesFromCaller: LintRule = {
  code: 'names-from-caller',
  severity: 'warning',
  summary: 'Resource names come in as variables.',
  roles: moduleRoles,
  *check({ tree, module }) {
    const scope = scopeOf(module);
    // A local that is not declared is in a part that was not read.
    const isFromOutside = scope.reaches(
      (address) => !scope.locals.has(address) && !/^random_(?!uuid)/.test(address),
    );
    function* check({ file }: Placed, name: Attribute | undefined, owner: string): Generator<LintReport> {
      if (!name || isFromOutside(name.value)) return;
      const value = scope.resolved(name.value);
      const isGuid = descendantsOf(value).some(
        (node) => node.kind === 'call' && node.name.startsWith('uuid'),
      );
      if (isGuid || value.kind === 'literal' || fixedName.test(plainText(value) ?? '')) return;
      yield {
        file,
        range: name,
        message: `The name of ${owner} is set inside the module. Make it a variable, so that the caller chooses the name.`,
      };
    }
    for (const resource of module.resources) {
      if (azureType.test(resource.type) && !namedByMeaning.test(resource.type))
        yield* check(resource, attributeOf(resource.block, 'name'), resource.address);
    }
    for (const call of module.calls) {
      for (const input of ['name', `${brickPurposeOf(tree, call)}_name`])
        yield* check(call, attributeOf(call.block, input), `the resource in module.${call.name}`);
    }
  },
};
