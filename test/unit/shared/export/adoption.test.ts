import { describe, expect, it } from 'vitest';
import { exportProject } from '../../../../shared/export/export';
import { applyEdits } from '../../../../shared/project/edit';
import { filesOf, read } from '../../../support/core';
import {
  arcId,
  automation,
  azure,
  legacy,
  now,
  otherSubscription,
  project,
  schedule,
  subscription,
  vmId,
} from '../../../support/projects';

const from = 'module.window["prod"].azurerm_maintenance_configuration.this';
const to = 'module.patchwindow_update_manager["prod"].azurerm_maintenance_configuration.this';
const id = `/subscriptions/${subscription}/resourceGroups/rg-patching/providers/Microsoft.Maintenance/maintenanceConfigurations/prod`;
const adopt = (changes = {}) => ({
  by: 'moved',
  from,
  name: 'prod',
  resourceGroup: 'rg-patching',
  location: 'westeurope',
  ...changes,
});
const exported = (entries, { format = 'terraform', layout = 'root', ...changes } = {}) =>
  exportProject(read(project(entries, changes)), { format, layout }, now);
const blocksOf = (text) => text.slice(text.search(/^\w/m));

describe('the blocks', () => {
  it('adds one file and changes no other for a move', () => {
    const files = new Map(exported([schedule({ adopt: adopt() })]).files);
    expect(blocksOf(files.get('adopt.tf'))).toBe(`moved {\n  from = ${from}\n  to   = ${to}\n}\n`);
    files.delete('adopt.tf');
    expect(files).toEqual(filesOf(project([schedule()])));
  });

  it('forgets the whole old block once, beside the imports, and raises the floor', () => {
    const test = schedule({
      name: 'test',
      adopt: adopt({ by: 'import', name: 'test', from: from.replace('prod', 'a]\\"b') }),
    });
    const { files } = exported([schedule({ adopt: adopt({ by: 'import' }) }), test]);
    expect(files.get('adopt.tf')).toContain(`import {\n  to = ${to}\n  id = "${id}"\n}`);
    expect(files.get('adopt.tf').split('removed {').slice(1)).toEqual([
      '\n  from = module.window.azurerm_maintenance_configuration.this\n\n  lifecycle {\n    destroy = false\n  }\n}\n',
    ]);
    expect(files.get('terraform.tf')).toContain('">= 1.7.0"');
  });

  it.each([
    [azure, '1.5.0'],
    [{ resourceGroup: 'rg-patching' }, '1.6.0'],
  ])('imports from a template with the lowest floor that the ID allows', (where, floor) => {
    const { files } = exported([schedule({ adopt: adopt({ from: undefined }) })], { azure: where });
    expect(files.get('adopt.tf')).not.toContain('removed {');
    expect(files.get('terraform.tf')).toContain(`">= ${floor}"`);
  });

  it.each([
    ['azapi', from, `${id}?api-version=2023-04-01`, 'module.window.azurerm_maintenance_configuration.this'],
    ['terraform', 'azapi_resource.mc[0]', id, 'azapi_resource.mc'],
    [
      'terraform',
      'azurerm_resource_group_template_deployment.d',
      id,
      'azurerm_resource_group_template_deployment.d',
    ],
    ['terraform', 'module.avm["prod"]', id, 'module.avm'],
  ])('imports into %s what %s manages, because it cannot be moved', (format, old, importId, forgotten) => {
    const { files, notices } = exported([schedule({ adopt: adopt({ from: old }) })], {
      format,
      layout: 'embed',
    });
    const text = files.get('patchwindow_adopt.tf');
    for (const part of [`id = "${importId}"`, `removed {\n  from = ${forgotten}\n`, '">= 1.7.0"'])
      expect(text).toContain(part);
    expect(notices.join()).toContain('imports prod instead');
  });

  it('finds the calls for Arc machines and for another subscription', () => {
    const entry = schedule({
      machines: [{ id: arcId('edge'), adopt: { by: 'moved', from: 'azapi_resource.edge' } }],
      scopes: [
        {
          name: 'far',
          assignmentName: 'Far',
          subscriptions: [otherSubscription],
          osTypes: ['Linux'],
          adopt: { by: 'import', subscriptionId: otherSubscription },
        },
      ],
    });
    const { files } = exported([entry]);
    const targets = [...files.get('adopt.tf').matchAll(/to += module\.(\w+)(.*)\.this\["(.*)"\]/g)];
    expect(targets.map(([, , path]) => path)).toEqual([
      '["prod"].azapi_resource',
      '.azurerm_maintenance_assignment_dynamic_scope',
    ]);
    for (const [, label, , key] of targets) {
      expect(files.get('main.tf')).toContain(`module "${label}"`);
      expect(files.get('machines.tf') + files.get('schedules.tf')).toContain(`${key} = {`);
    }
    expect(files.get('adopt.tf')).toContain(
      `"/subscriptions/${otherSubscription}/providers/Microsoft.Maintenance/configurationAssignments/Far"`,
    );
  });
});

const machine = (changes) =>
  schedule({ machines: [{ id: vmId('db'), adopt: { by: 'import', ...changes } }] });
const scope = (changes) =>
  schedule({ scopes: [{ name: 'web', osTypes: ['Linux'], adopt: { by: 'import', ...changes } }] });

it.each([
  [schedule({ adopt: adopt({ name: 'Prod' }) }), 'terraform', 'the letter case of its name'],
  [schedule({ adopt: adopt({ resourceGroup: 'rg-old' }) }), 'terraform', 'from "rg-old" to "rg-patching"'],
  [schedule({ adopt: adopt({ location: 'uksouth' }) }), 'terraform', 'its region changes'],
  [
    automation({ adopt: { by: 'import', automationAccount: 'aa-other' } }),
    'terraform',
    'its Automation account',
  ],
  [legacy({ adopt: adopt() }), 'terraform', 'Migrate it instead'],
  [machine({ machine: vmId('DB') }), 'terraform', 'the letter case of its machine'],
  [machine({ name: 'other' }), 'azapi', 'its name changes'],
  [scope({ name: 'web' }), 'terraform', 'from "web" to "prod-web"'],
  [scope({ resourceGroup: 'rg-app' }), 'terraform', 'assigned to a resource group'],
  [automation({ runbook: { name: 'a', adopt: { by: 'import' } } }), 'azapi', 'cannot be adopted'],
])('says what it would not keep: %#', (entry, format, words) => {
  const { notKept, notices } = exported([entry], { format });
  expect(notKept).toEqual([expect.stringContaining(words)]);
  expect(notices[0]).toBe(notKept[0]);
});

it.each([
  [
    schedule({ adopt: adopt() }),
    {},
    'delete module.window.azurerm_maintenance_configuration.this from the old code',
  ],
  [schedule({ adopt: adopt() }), {}, 'only in the state that holds the old resources'],
  [schedule({ adopt: adopt({ by: 'import' }) }), {}, 'move the removed blocks'],
  [schedule({ adopt: adopt({ location: undefined }) }), {}, 'Patchwindow cannot tell whether'],
  [machine({ location: 'northeurope' }), {}, 'out of their old template'],
  [schedule({ adopt: adopt() }), { format: 'arm' }, 'An ARM template needs no adoption'],
  [automation({ adopt: { by: 'import' } }), {}, 'Apply this export before you edit job'],
])('gives advice: %#', (entry, target, words) => {
  const { notKept, notices } = exported([entry], target);
  expect(notKept).toEqual([]);
  expect(notices.join('\n')).toContain(words);
});

it.each(['', 'this', 'a.b\n}\nresource "x" "y" {', 'a.b["${file("x")}"]', 'data.a.b', 'a.b.c'])(
  'refuses the address %j',
  (address) => {
    expect(exported([schedule({ adopt: adopt({ from: address }) })])).toMatchObject({
      files: null,
      findings: [{ code: 'adopt-invalid' }],
    });
  },
);

it('refuses a copy that claims the same resource, and the fix makes it a new one', () => {
  const entries = [schedule({ adopt: adopt() }), schedule({ name: 'copy', adopt: adopt() })];
  const [{ code, fixes }] = exported(entries).findings;
  expect(code).toBe('adopt-invalid');
  expect(applyEdits(project(entries), fixes[0].edits).schedules[1]).toEqual(schedule({ name: 'copy' }));
});

describe("a schedule's own place", () => {
  const elsewhere = (own) => schedule({ azure: own });

  it('needs no lookup or input for a group that holds nothing', () => {
    const { files } = exported([elsewhere({ resourceGroup: 'rg-a' })], { azure: {} });
    expect(files.get('main.tf').match(/^data .*\n.*/gm)).toEqual([expect.stringContaining('name = "rg-a"')]);
    expect(files.has('variables.tf')).toBe(false);
  });

  it('reaches a template, except for the group', () => {
    const { files } = exported([elsewhere({ location: 'UK South' })], { format: 'arm' });
    expect(JSON.parse(files.get('azuredeploy.json')).resources[0].location).toBe('uksouth');
    const { findings } = exported([elsewhere({ resourceGroup: 'rg-a' })], { format: 'arm' });
    expect(findings).toMatchObject([{ code: 'group-needs-terraform' }]);
  });

  it('is checked', () => {
    expect(exported([elsewhere({ resourceGroup: 'a/b' })]).findings).toMatchObject([
      { code: 'setting-invalid', schedule: 'prod' },
    ]);
  });
});

it('refuses to adopt an Automation schedule while its pause is due, since that apply would lose it', () => {
  const errorsOf = (skip) =>
    exported([automation({ skipRuns: [skip], adopt: { by: 'import', name: 'job' } })])
      .findings.filter(({ severity }) => severity === 'error')
      .map(({ code }) => code);
  expect(errorsOf('2027-01-01')).toEqual(['adopt-invalid']);
  expect(errorsOf('2027-01-15')).toEqual([]);
});
