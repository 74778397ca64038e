import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { checkCodeSchedules } from '../../../../shared/checks/check';
import { problemsOf } from '../../../../shared/code/code-schedules';
import { nextRun } from '../../../../shared/schedule/runs';
import { timingOf } from '../../../../shared/schedule/timing';
import {
  armMaintenance,
  automationBlock,
  codeIn,
  maintenanceBlock,
  runsIn,
  shown,
  templateOf,
} from '../../../support/code';
import { filesOf, findingsOf, runsOf } from '../../../support/core';
import { everything, now, subscription, vmId } from '../../../support/projects';

const messagesOf = (files) => problemsOf(codeIn(files)).map(({ message }) => message);

describe('an unknown value', () => {
  const code = `variable "zone" {}\nvariable "until" {}\n`;

  it('is reported once, where the knowledge ends, with the way to supply it', () => {
    const text = code + maintenanceBlock({ time_zone: 'var.zone' }, { name: '"mc-${var.zone}"' });
    const { findings, entry, runs } = shown(text);
    expect(findings).toMatchObject([{ code: 'value-unknown', origin: { file: 'main.tf', line: 1 } }]);
    expect(findings[0].message).toMatch(/^The name and time zone cannot .* --var zone=VALUE/);
    expect(entry).toMatchObject({
      name: 'azurerm_maintenance_configuration.this',
      timeZone: '',
      durationMinutes: 120,
    });
    expect(runs).toEqual([]);
    expect(shown(text, { zone: 'UTC' })).toMatchObject({ codes: [], entry: { name: 'mc-UTC' } });
  });

  it.each([
    [{ expiration_date_time: 'var.until' }, {}, ['end-unknown']],
    [{ start_date_time: '"${var.until} 22:00"' }, {}, ['start-unknown']],
    [{ duration: 'var.until' }, {}, []],
    [{}, { count: 'var.until' }, ['may-not-exist']],
  ])('in %j %j leaves the runs, with %j', (window, top, assumptions) => {
    expect(shown(code + maintenanceBlock(window, top))).toMatchObject({
      codes: ['value-unknown'],
      assumptions,
      runs: ['2027-01-03T22:00:00+00:00', '2027-01-10T22:00:00+00:00'],
    });
  });
});

describe('what belongs to a schedule', () => {
  const id = `/subscriptions/${subscription}/resourceGroups/rg/providers/Microsoft.Maintenance/maintenanceConfigurations/MC`;
  const assignment = (configuration, machine = `"${vmId('db')}"`) => `
    resource "azurerm_maintenance_assignment_virtual_machine" "db" {
      location                     = "UK South"
      maintenance_configuration_id = ${configuration}
      virtual_machine_id           = ${machine}
    }`;
  const machines = [{ id: vmId('db'), location: 'uksouth' }];

  it.each([
    [
      'a reference',
      { 'main.tf': maintenanceBlock() + assignment('azurerm_maintenance_configuration.this.id') },
    ],
    ['an ID', { 'main.tf': maintenanceBlock() + assignment(`"${id}"`) }],
    ['an ID in another root', { 'a/main.tf': maintenanceBlock(), 'b/main.tf': assignment(`"${id}"`) }],
    [
      'the output of a module',
      {
        'main.tf': `module "m" { source = "./m" }\n${assignment('module.m.id')}`,
        'm/main.tf': `${maintenanceBlock()}output "id" { value = azurerm_maintenance_configuration.this.id }`,
      },
    ],
    [
      'the output of the Azure Verified Module',
      `module "m" {\nsource = "Azure/avm-res-maintenance-maintenanceconfiguration/azurerm"\nname = "mc"\n}\n${assignment('module.m.resource_id')}`,
    ],
    [
      'azapi',
      `${maintenanceBlock()}resource "azapi_resource" "db" {
        type      = "Microsoft.Maintenance/configurationAssignments@2023-04-01"
        name      = "mc"
        parent_id = "${vmId('db')}"
        location  = "uksouth"
        body      = { properties = { maintenanceConfigurationId = azurerm_maintenance_configuration.this.id } }
      }`,
    ],
    [
      'resourceId() and a name that is unknown',
      templateOf(
        [
          { ...armMaintenance(), name: "[parameters('name')]" },
          {
            type: 'Microsoft.Maintenance/configurationAssignments',
            name: 'db',
            location: 'uksouth',
            scope: vmId('db'),
            properties: {
              maintenanceConfigurationId:
                "[resourceId('Microsoft.Maintenance/maintenanceConfigurations', parameters('name'))]",
            },
          },
        ],
        { parameters: { name: { type: 'string' } } },
      ),
    ],
  ])('is joined through %s', (_, files) => {
    expect(shown(files).entry.machines).toEqual(machines);
    expect(messagesOf(files)).toEqual([]);
  });

  it('keeps a machine that Terraform creates as an expression', () => {
    const text = `resource "azurerm_linux_virtual_machine" "db" {}\n${maintenanceBlock()}${assignment(`"${id}"`, 'azurerm_linux_virtual_machine.db.id')}`;
    expect(shown(text).entry.machines).toMatchObject([{ expression: 'azurerm_linux_virtual_machine.db.id' }]);
  });

  it.each([`"${id.replace('/rg/', '/other/')}"`, 'data.azurerm_maintenance_configuration.far.id'])(
    'is reported when it names %s',
    (other) => {
      const { entry, findings } = shown(
        `data "azurerm_maintenance_configuration" "far" {}\n${maintenanceBlock()}${assignment(other)}`,
      );
      expect(entry.machines).toBeUndefined();
      expect(findings).toMatchObject([
        { code: 'code-unread', message: expect.stringContaining('virtual_machine.db') },
      ]);
    },
  );

  it.each([
    [
      'tags {\ntag = "ring"\nvalues = ["a"]\n}',
      { name: 'apps', tags: { ring: ['a'] }, tagOperator: 'Any' },
      [],
    ],
    ['resource_types = ["Microsoft.Compute/virtualMachines"]', { name: 'apps', machineTypes: ['vm'] }, []],
    [
      'resource_types = ["Microsoft.Compute/virtualMachines", "Microsoft.HybridCompute/machines"]',
      { name: 'apps', osTypes: ['Windows', 'Linux'] },
      [],
    ],
    ['', { name: 'apps' }, ['scope-invalid']],
  ])('may be a dynamic scope with the filter %j', (filter, scope, codes) => {
    const read = shown(`${maintenanceBlock()}resource "azurerm_maintenance_assignment_dynamic_scope" "apps" {
      name                         = "mc-apps"
      maintenance_configuration_id = azurerm_maintenance_configuration.this.id
      filter {\n${filter}\n}
    }`);
    expect([read.entry.scopes, read.codes]).toEqual([[scope], codes]);
  });

  it('flags a tag value in a template that is not a list', () => {
    const properties = {
      maintenanceConfigurationId: id,
      filter: { tagSettings: { tags: { ring: 'prod' } } },
    };
    const files = templateOf([
      armMaintenance(),
      { type: 'Microsoft.Maintenance/configurationAssignments', name: 'a', properties },
    ]);
    expect(shown(files).codes).toEqual(['scope-invalid']);
  });

  it('may be runbooks, of which a project holds one', () => {
    const link = (name) =>
      `resource "azurerm_automation_job_schedule" "${name}" {\nschedule_name = azurerm_automation_schedule.this.name\nrunbook_name = "${name}"\nparameters = { ring = "a" }\n}\n`;
    expect(shown(automationBlock() + link('Drain') + link('Start'))).toMatchObject({
      entry: { runbook: { name: 'Drain', parameters: { ring: 'a' } } },
      extras: ['It also starts the runbook Start.'],
    });
  });
});

describe('what is listed', () => {
  const call = (source, inputs = '') => `module "m" {\nsource = "${source}"\n${inputs}\n}\n`;
  const fetched = (code) => ({
    '.terraform/modules/modules.json': JSON.stringify({
      Modules: [{ Key: 'm', Dir: '.terraform/modules/m' }],
    }),
    '.terraform/modules/m/main.tf': code,
  });

  it.each([
    [call('acme/update-management/azurerm'), 1],
    [call('acme/vm/azurerm', 'windows = { a = { recur_every = "Day" } }'), 1],
    [call('acme/network/azurerm', 'name = "hub"'), 0],
    [call('acme/dispatch/azurerm'), 0],
    [call('acme/postgres/azurerm', 'maintenance_window = { day_of_week = 0 }'), 0],
  ])('%j is reported %i times', (text, count) => {
    expect(messagesOf(text)).toHaveLength(count);
  });

  it.each([
    [maintenanceBlock(), ['azurerm-maintenance']],
    [maintenanceBlock({}, { count: 0 }), []],
  ])('is the code of a known module where that is at hand', (code, dialects) => {
    const inCode = codeIn({
      'main.tf': call('Azure/avm-res-maintenance-maintenanceconfiguration/azurerm'),
      ...fetched(code),
    });
    expect([inCode.schedules.map(({ dialect }) => dialect), problemsOf(inCode)]).toEqual([dialects, []]);
  });

  it('is a template once, when Terraform deploys it', () => {
    const deployment =
      'resource "azurerm_resource_group_template_deployment" "a" {\ntemplate_content = file("azuredeploy.json")\n}';
    expect(shown({ 'main.tf': deployment, ...templateOf([armMaintenance()]) }).root.path).toBe('.');
  });

  it('is no maintenance of hosts, which gets a note', () => {
    const inCode = codeIn(maintenanceBlock({ duration: '"05:00"' }, { scope: '"Host"' }));
    expect([inCode.schedules, checkCodeSchedules(inCode, now).map(({ code }) => code)]).toEqual([
      [],
      ['not-patching'],
    ]);
  });
});

describe.each([
  ['terraform', 'root'],
  ['terraform', 'embed'],
  ['azapi', 'root'],
  ['azapi', 'embed'],
  ['arm', 'root'],
])('an export as %s in the %s layout', (format, layout) => {
  const findingsIn = (findings) => findings.map(({ schedule, code }) => `${schedule} ${code}`);

  function readBack(file) {
    const inCode = codeIn(filesOf(file, format, layout));
    const expected = findingsIn(findingsOf(file));
    expect(
      findingsIn(checkCodeSchedules(inCode, now)).filter((finding) => !expected.includes(finding)),
    ).toEqual([]);
    return inCode.schedules;
  }

  it('reads back to the reference runs', () => {
    const cases = JSON.parse(readFileSync('test/fixtures/next-runs.json', 'utf8'));
    const refused = findingsOf(cases.project).flatMap(({ severity, code, schedule }) =>
      severity === 'error' || code === 'time-zone-diverges' ? [schedule] : [],
    );
    const schedules = cases.project.schedules.filter(({ name }) => !refused.includes(name));
    const instants = (runs) => runs.map((run) => run.map((time) => time && Date.parse(time)));
    const read = readBack({ ...cases.project, schedules });
    expect(schedules.length).toBeGreaterThan(100);
    expect(
      Object.fromEntries(
        read.map((code) => [code.entry.name, runsIn(code, 24).map(({ start, end }) => [start, end])]),
      ),
    ).toEqual(Object.fromEntries(schedules.map(({ name }) => [name, instants(cases.runs[name])])));
  });

  it('reads back to the same runs and targets, for every feature', () => {
    const file = everything({ arc: true });
    const read = new Map(readBack(file).map((code) => [code.entry.name, code]));
    expect([...read.keys()].sort()).toEqual(file.schedules.map(({ name }) => name).sort());
    for (const entry of file.schedules)
      expect(runsIn(read.get(entry.name), 30).map(({ start }) => start)).toEqual(
        runsOf(entry, 30).map(({ start }) => start),
      );
    const [prod, , job] = file.schedules;
    expect(read.get('prod').entry).toMatchObject({ reboot: 'Always', linux: prod.linux, tags: prod.tags });
    expect(read.get('prod').entry.machines).toHaveLength(3);
    expect(read.get('prod').entry.scopes).toContainEqual(expect.objectContaining(prod.scopes[0]));
    expect(read.get('fortnightly').entry.runbook).toEqual({
      ...job.runbook,
      parameters: { ring: job.runbook.parameters.Ring },
    });
    expect(read.get('old').entry).toMatchObject({
      machines: [vmId('db-1')],
      linux: file.schedules.at(-1).linux,
    });
  });
});

it('reads a .tofu file in place of the .tf file of its name', () => {
  const { schedules, roots } = codeIn({
    'main.tf': maintenanceBlock({ duration: 'local.length' }, { name: '"terraform"' }),
    'main.tofu': maintenanceBlock({ duration: 'local.length' }, { name: '"tofu"' }),
    'length.tf': 'locals { length = "02:00" }',
    'a_override.tofu.json': '{ "locals": { "length": "03:00" } }',
  });
  expect(roots.flatMap(({ problems }) => problems)).toEqual([]);
  expect(schedules.map(({ entry }) => entry)).toMatchObject([{ name: 'tofu', durationMinutes: 180 }]);
});

it('reads EST as the IANA data has it where Azure gets it as written, and says that it assumes so', () => {
  const properties = {
    frequency: 'Week',
    interval: 1,
    timeZone: 'EST',
    startTime: '2027-07-04T11:00:00-05:00',
    advancedSchedule: { weekDays: ['Sunday'] },
  };
  const resource = {
    type: 'Microsoft.Automation/automationAccounts/schedules',
    apiVersion: '2024-10-23',
    name: 'account/job',
    properties,
  };
  const [{ schedule }] = codeIn(templateOf([resource])).schedules;
  expect(nextRun(timingOf(schedule), now)).toMatchObject({
    start: Date.parse('2027-07-04T16:00:00Z'),
    assumptions: ['fixed-abbreviation'],
  });
});
