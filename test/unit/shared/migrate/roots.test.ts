import { describe, expect, it } from 'vitest';
import { checkProject } from '../../../../shared/checks/check';
import { isError } from '../../../../shared/diagnostics/finding';
import { masked } from '../../../../shared/evaluate/datum-paths';
import { exportProject } from '../../../../shared/export/export';
import { importProject } from '../../../../shared/migrate/import';
import { readProject } from '../../../../shared/project/read/project';
import { objectionsToCarrying } from '../../../../shared/workspace/effect/carrying';
import { armMaintenance, automationBlock, codeIn, sourceOf, templateOf } from '../../../support/code';
import { subscriptionNumbered, twoRoots } from '../../../support/landing-zone';
import { assignment, configuration } from '../../../support/old-code';
import { now, project, schedule, vmId } from '../../../support/projects';
import { workspaceIn } from '../../../support/rewrite';

const [one, two, three, four] = [1, 2, 3, 4].map(subscriptionNumbered);
const errorsOf = (file) => checkProject(readProject(file), now).filter(isError);

function imported(files, adopt = null, options = {}) {
  const result = importProject(
    'test',
    codeIn(files).schedules,
    { adopt, source: sourceOf(files), ...options },
    now,
  );
  return { ...result, messages: result.notCarried.map(({ message }) => message).join('\n') };
}

/** Each schedule with its subscription, and those of its scopes with their names in Azure. */
const placesIn = (files) =>
  codeIn(files).schedules.map(({ root, schedule: { name, scopes }, azure, resource, attached }) => ({
    root: root.path,
    name,
    home: azure.subscriptionId ?? resource.provider.subscriptionId,
    scopes: attached
      .map((link) => `${masked(link.resource.body.name)} ${link.resource.provider.subscriptionId}`)
      .sort(),
    types: scopes.map(({ value }) => value.machineTypes.join()),
  }));

describe('roots in several subscriptions', () => {
  it('each become a root of the export, with one scope for both subscriptions', () => {
    const { file, notCarried } = imported(twoRoots);
    expect(notCarried).toEqual([]);
    expect(file.export).toEqual({
      roots: [
        { folder: 'envs/dev', subscriptionId: one, schedules: ['mc-dev'] },
        { folder: 'envs/prod', subscriptionId: four, schedules: ['mc-prod'] },
      ],
    });
    expect(
      file.schedules.map(({ scopes }) => scopes.map(({ subscriptions }) => subscriptions.toSorted())),
    ).toEqual([[[one, two]], [[three, four]]]);
    expect(objectionsToCarrying(workspaceIn(twoRoots), file, false, now)).toEqual([]);
    const { files } = exportProject(readProject(file), { format: 'terraform', layout: 'root' }, now);
    expect(placesIn(files)).toMatchObject([
      { home: one, scopes: [`mc-dev-ds-patching ${one}`, `mc-dev-ds-patching ${two}`] },
      { home: four, scopes: [`mc-prod-ds-patching ${three}`, `mc-prod-ds-patching ${four}`] },
    ]);
  });

  it.each(['moved', 'import'])('are each adopted in place by %s, through their own providers', (way) => {
    const { file, notCarried } = imported(twoRoots, way);
    expect([notCarried, objectionsToCarrying(workspaceIn(twoRoots), file, false, now)]).toEqual([[], []]);
    expect(file.export).toMatchObject({
      layout: 'embed',
      out: '.',
      roots: [
        { providers: { [two]: 'azurerm.apps' } },
        { providers: { home: 'azurerm.apps', [three]: 'azurerm' } },
      ],
    });
    const { files, notKept, notices } = exportProject(
      readProject(file),
      { format: 'terraform', layout: 'embed' },
      now,
    );
    const kept = Object.entries(twoRoots).filter(([path]) => path.endsWith('providers.tf'));
    expect([notKept, placesIn(new Map([...kept, ...files]))]).toEqual([[], placesIn(twoRoots)]);
    expect(notices.filter((notice) => notice.startsWith('Before you plan envs/'))).toHaveLength(2);
    expect([...files.keys()].filter((path) => path.includes('azapi'))).toEqual([]);
    expect(files.get('envs/dev/patchwindow_adopt.tf').match(new RegExp(`^${way} \\{`, 'gm'))).toHaveLength(3);
  });

  it('keep the scopes of an extra run apart too', () => {
    const { file } = imported(twoRoots, 'moved');
    const schedules = file.schedules.map((entry) => ({ ...entry, extraRuns: ['2027-03-03T22:00'] }));
    const { files } = exportProject(
      readProject({ ...file, schedules }),
      { format: 'terraform', layout: 'root' },
      now,
    );
    const copy = placesIn(files).find(({ name }) => name.includes('-on-'));
    expect(copy.scopes).toEqual([one, two].map((id) => `ds-patching-on-2027-03-03-2200 ${id}`));
  });

  it('leave out a scope whose provider has no known subscription', () => {
    const providers = twoRoots['envs/dev/providers.tf'].replace(`"${two}"`, 'var.apps');
    const { file, messages } = imported({
      ...twoRoots,
      'envs/dev/providers.tf': `variable "apps" {}\n${providers}`,
    });
    expect(file.schedules[0].scopes).toHaveLength(1);
    expect(messages).toContain('The subscription of its provider, azurerm.apps, is not known');
  });

  it('adopt a name once, since another would replace the schedule', () => {
    const same = {
      ...twoRoots,
      'envs/prod/old.tf': twoRoots['envs/prod/old.tf'].replace('mc-prod', 'mc-dev'),
    };
    const { file, messages } = imported(same, 'moved');
    expect([file.schedules.length, file.export.out]).toEqual([1, 'envs/dev']);
    expect(messages).toContain('--root envs/prod');
  });

  it('join the roots that a project has, and leave its own schedules where they are', () => {
    const into = project([schedule({ name: 'own' })], { azure: { subscriptionId: one } });
    expect(imported(twoRoots, null, { into }).file.export.roots).toEqual([
      { folder: '.', schedules: ['own', 'mc-dev'] },
      { folder: 'envs/prod', subscriptionId: four, schedules: ['mc-prod'] },
    ]);
  });
});

describe('what another root assigns', () => {
  const id = `"/subscriptions/${one}/resourceGroups/rg-patching/providers/Microsoft.Maintenance/maintenanceConfigurations/mc"`;
  const fromAfar = (machine, label) =>
    assignment(machine, label).replace(/azurerm_maintenance_configuration\S+/, id);
  const files = {
    'apps/main.tf': `resource "azurerm_linux_virtual_machine" "web" {}
      ${fromAfar('azurerm_linux_virtual_machine.web.id', 'web')}${fromAfar(`"${vmId('app')}"`, 'app')}`,
    'patching/main.tf': configuration() + assignment(`"${vmId('db')}"`),
  };

  it('stays there when the schedule is adopted, and no machine is lost', () => {
    const { file, messages } = imported(files, 'moved');
    expect(file.schedules[0].machines).toMatchObject([
      { id: vmId('db'), adopt: { from: 'azurerm_maintenance_assignment_virtual_machine.this' } },
    ]);
    expect(messages).toContain('Those assignments stay there');
    expect(objectionsToCarrying(workspaceIn(files), file, false, now)).toEqual([]);
  });

  it('is else carried by its ID, and never by an expression of that root', () => {
    const { file } = imported(files);
    expect(file.schedules[0].machines.map((machine) => machine.id)).toEqual([vmId('app'), vmId('db')]);
    expect(objectionsToCarrying(workspaceIn(files), file, false, now)).toMatchObject([
      { kind: 'machine-lost' },
    ]);
  });
});

describe('one root with schedules in two subscriptions', () => {
  const files = {
    'main.tf':
      twoRoots['envs/dev/providers.tf'] +
      configuration() +
      configuration({ label: 'apps', name: '"apps"', more: 'provider = azurerm.apps' }),
  };

  it('becomes two roots', () => {
    expect(imported(files).file.export.roots).toEqual([
      { folder: '.', subscriptionId: one, schedules: ['mc'] },
      { folder: two, subscriptionId: two, schedules: ['apps'] },
    ]);
  });

  it('adopts one of them, and leaves the other in its code', () => {
    const { file, notCarried } = imported(files, 'moved');
    expect([file.azure.subscriptionId, file.schedules.length]).toEqual([one, 1]);
    expect(notCarried).toMatchObject([{ schedule: 'apps', isLeftOut: true }]);
  });
});

describe('a scope that is assigned to a resource group', () => {
  const filter = { tagSettings: { tags: { ring: ['prod'] } } };
  const inAzapi = (parent, more = {}) =>
    `variable "x" {}\ndata "azurerm_subscription" "this" {}\n${configuration()}
    resource "azapi_resource" "scope" {
      type      = "Microsoft.Maintenance/configurationAssignments@2023-04-01"
      name      = "scope"
      parent_id = ${parent}
      body = { properties = {
        maintenanceConfigurationId = azurerm_maintenance_configuration.this.id
        filter                     = ${JSON.stringify({ ...filter, ...more })}
      } }
    }`;
  const inTemplate = (schema) =>
    templateOf(
      [
        armMaintenance(),
        {
          type: 'Microsoft.Maintenance/configurationAssignments',
          name: 'scope',
          properties: {
            maintenanceConfigurationId:
              "[resourceId('Microsoft.Maintenance/maintenanceConfigurations', 'mc')]",
            filter,
          },
        },
      ],
      { $schema: `https://schema.management.azure.com/schemas/2019-04-01/${schema}.json#` },
    );

  it.each([
    ['of an unknown name', inAzapi(`"/subscriptions/${one}/resourceGroups/\${var.x}"`)],
    ['or to something unknown', inAzapi('var.x')],
    [
      'and lists another',
      inAzapi(`"/subscriptions/${one}/resourceGroups/a"`, { resourceGroups: ['a', 'b'] }),
    ],
    ['by its template', inTemplate('deploymentTemplate')],
  ])('%s is stopped', (_, files) => {
    const { file, messages } = imported(files);
    expect(file.schedules[0].scopes).toBeUndefined();
    expect(messages).toContain('an exported scope would reach beyond that');
  });

  it.each([
    [inAzapi(`"/subscriptions/${one}/resourceGroups/a"`), ['a']],
    [inAzapi('data.azurerm_subscription.this.id'), undefined],
    [inTemplate('subscriptionDeploymentTemplate'), undefined],
  ])('is told from one that stays as wide as it was (%#)', (files, groups) => {
    expect(imported(files).file.schedules[0].scopes.map(({ resourceGroups }) => resourceGroups)).toEqual([
      groups,
    ]);
  });
});

describe('code without an error gives a project without one', () => {
  const manyTags = JSON.stringify(Object.fromEntries(Array.from({ length: 49 }, (_, at) => [`t${at}`, 'x'])));
  const unknownUpdates = `variable "x" {}\n${configuration().replace('["Critical"]', 'var.x')}`;
  const ended = configuration({ start: '"${var.x} 22:00"' }).replace(
    'duration',
    'expiration_date_time = "2026-01-01 00:00"\nduration',
  );

  it.each([
    [
      'a placeholder for a subscription',
      `provider "azurerm" { subscription_id = "<id>" }\n${configuration()}`,
      1,
    ],
    ['a placeholder for a group', configuration({ group: '"<group>"' }), 1],
    ['a short account name', automationBlock({ automation_account_name: '"aa"' }), 1],
    ['a start in 2098', automationBlock({ start_time: '"2098-01-03T18:00:00Z"' }), 1],
    ['a window of four hours', configuration({ duration: '"04:00"' }), 1],
    [
      'a name that leaves no room for its group',
      configuration({ name: `"${'m'.repeat(100)}"`, group: `"${'g'.repeat(40)}"` }),
      0,
    ],
    ['updates that are unknown', unknownUpdates, 0],
    ['an unknown start, and an end that has passed', `variable "x" {}\n${ended}`, 0],
    ['49 tags', configuration({ more: `tags = ${manyTags}` }), 0],
  ])('with %s', (_, code, count) => {
    expect(workspaceIn({ 'main.tf': code }).inCode.schedules).toHaveLength(1);
    const { file, notCarried } = imported(code);
    expect([errorsOf(file), file.schedules.length]).toEqual([[], count]);
    expect(notCarried.filter(({ isLeftOut }) => isLeftOut)).toHaveLength(1 - count);
  });
});
