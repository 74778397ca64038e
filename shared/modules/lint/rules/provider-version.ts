import { codeOf, entryOf, unwrapped } from '../../../syntax/hcl/query';
import { azapiLineOf, azapiResourcesOf } from '../../azapi/resource';
import { setProviderRequirement } from '../../design/versions';
import { providerSourcePattern } from '../../tree/address';
import { allowsAny } from '../../tree/constraint';
import type { Module } from '../../tree/module';
import { fileNames } from '../../tree/principles';
import {
  floorOf,
  providerOf,
  providerRequirementsOf,
  providersUsedBy,
  type ProviderRequirement,
} from '../../tree/requirements';
import { isInVersionsFile, moveSettingsFix } from '../fixes';
import { headOf, type CodeFix, type LintRule, type LintReport } from '../rule';

/** The floors are those of the built-in Bricks. */
const usual = new Map([
  ['azurerm', { source: 'hashicorp/azurerm', version: '4.0.0' }],
  ['azapi', { source: 'Azure/azapi', version: '2.0.0' }],
]);

/** Never safe: which release the module needs, and which its callers have locked, cannot be read from the code. */
function floorFixes(module: Module, name: string, existing?: ProviderRequirement): CodeFix[] {
  const { folder } = module;
  const choice = usual.get(name);
  const isForOldAzapi =
    name === 'azapi' && azapiResourcesOf(module).some((each) => azapiLineOf(module, each).line === '1.x');
  if (!choice || isForOldAzapi || !allowsAny(existing?.constraint, choice.version)) return [];
  const apply = setProviderRequirement(folder, name, {
    ...choice,
    source: existing?.source ?? choice.source,
  });
  return [{ label: `Require ${name} ${choice.version}`, isSafe: false, apply }];
}

function* faultsOf(module: Module, requirement: ProviderRequirement): Generator<LintReport> {
  const { file, attribute, name, source, constraint } = requirement;
  const place = { file, range: attribute };
  const written = entryOf(unwrapped(attribute.value), 'source');
  if (source === undefined) {
    // Without a source, Terraform looks under hashicorp.
    const implied = `hashicorp/${name}`;
    const wanted = written
      ? codeOf(file, written.value).replace(/\s/g, '')
      : (usual.get(name)?.source ?? implied);
    const apply = setProviderRequirement(module.folder, name, { source: wanted });
    const isSafe = written !== undefined || /^(azurerm|azuread|random|null|time|tls|local)$/.test(name);
    yield {
      ...place,
      message: written
        ? `The source of ${name} must be a string in quotes.`
        : `Give the source of the ${name} provider.`,
      fixes: providerSourcePattern.test(wanted) ? [{ label: `Use "${wanted}"`, isSafe, apply }] : [],
    };
  }
  if (!floorOf(constraint))
    yield {
      ...place,
      message: `Give a minimum version of the ${name} provider.`,
      fixes: floorFixes(module, name, requirement),
    };
}

export const providerVersion: LintRule = {
  code: 'provider-version',
  severity: 'warning',
  summary: "A Brick's terraform.tf gives the source and minimum version of each provider that it uses.",
  roles: ['brick'],
  *check({ module }) {
    const requirements = providerRequirementsOf(module);
    const used = providersUsedBy(module);
    for (const name of used) {
      const requirement = requirements.find((each) => each.name === name);
      if (requirement) yield* faultsOf(module, requirement);
      const user = [...module.resources, ...module.dataSources].find((each) => providerOf(each) === name);
      if (!requirement && user && module.isComplete)
        yield {
          ...headOf(user),
          message: `Give the source and minimum version of the ${name} provider in ${fileNames.versions}.`,
          fixes: floorFixes(module, name),
        };
    }
    const stray = requirements.find((each) => used.includes(each.name) && !isInVersionsFile(each));
    if (stray)
      yield {
        ...headOf(stray),
        message: `required_providers belongs in ${fileNames.versions}.`,
        fixes: [moveSettingsFix(module, stray)],
      };
  },
};
