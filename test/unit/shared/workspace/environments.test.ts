import { describe, expect, it } from 'vitest';
import { problemsOf } from '../../../../shared/code/code-schedules';
import { importProject } from '../../../../shared/migrate/import';
import { namedSchedulesIn } from '../../../../shared/programme/named';
import { emptyProject } from '../../../../shared/project/templates';
import { check } from '../../../../shared/workspace/check';
import { load } from '../../../../shared/workspace/load';
import { armMaintenance, maintenanceBlock, sourceOf, templateOf } from '../../../support/code';
import { now } from '../../../support/projects';
import { codeIn, rewritten } from '../../../support/rewrite';

const scope = `resource "azurerm_maintenance_assignment_dynamic_scope" "this" {
  name = "scope"
  maintenance_configuration_id = azurerm_maintenance_configuration.this.id
  filter { locations = ["uksouth"] }
}
`;
const machine = 'resource "azurerm_linux_virtual_machine" "vm" {\n  name = NAME\n}\n';
const assignment = `resource "azurerm_maintenance_assignment_virtual_machine" "a" {
  maintenance_configuration_id = azurerm_maintenance_configuration.this.id
  virtual_machine_id = azurerm_linux_virtual_machine.vm.id
}\n`;
const variables = `variable "env" { default = "none" }
variable "rule" { default = "Week Sunday" }
variable "length" { default = "02:00" }
variable "size" { default = 1 }
variable "password" { default = "" }
`;
const code = (name = '"mc-${var.env}"') =>
  variables + maintenanceBlock({ recur_every: 'var.rule', duration: 'var.length' }, { name }) + scope;
const main = { 'main.tf': code() };
const vars = (env, day) => `env = "${env}"\n${day ? `rule = "Week ${day}"\n` : ''}`;
const two = {
  ...main,
  'env/dev.tfvars': vars('dev', 'Wednesday'),
  'env/prod.tfvars': vars('prod', 'Saturday'),
};
const both = ['mc-dev Wednesday 120 env/dev.tfvars', 'mc-prod Saturday 120 env/prod.tfvars'];

function loaded(files, { settings = null, varFiles = [], values = {} } = {}) {
  const file = settings && { ...emptyProject('repo'), ...settings };
  const selection = { home: '.', base: '.', isPartial: false, inputs: { varFiles, values } };
  return load({ name: 'repo', source: sourceOf(files), file, saved: file, machines: null, selection });
}

const lineOf = ({ entry, environment }) =>
  [entry.name, entry.recurrence.weekdays ?? '?', entry.durationMinutes ?? '?', environment ?? []]
    .flat()
    .join(' ');
const listed = (files, options?) => loaded(files, options).inCode.schedules.map(lineOf);

describe('the environments of a root', () => {
  it.each([
    ['a folder of var-files', two, both],
    [
      'one file that overrides a default',
      { 'main.tf': code('"mc"'), 'env/live-site.tfvars.json': '{ "rule": "Week Monday" }' },
      ['mc Monday 120 env/live-site.tfvars.json'],
    ],
    [
      'a folder without code for each',
      {
        ...main,
        'envs/dev/terraform.tfvars': vars('dev'),
        'envs/dev/patching.tfvars': 'length = "03:00"',
        'envs/prod/terraform.tfvars': vars('prod', 'Saturday'),
      },
      ['mc-dev Sunday 180 envs/dev/terraform.tfvars', 'mc-prod Saturday 120 envs/prod/terraform.tfvars'],
    ],
    [
      'a sibling folder, for each root that fits',
      {
        'a/main.tf': code('"a"'),
        'b/main.tf': code('"b"'),
        'c/main.tf': maintenanceBlock(),
        'config/prod.tfvars': vars('prod', 'Monday'),
      },
      ['a Monday 120 config/prod.tfvars', 'b Monday 120 config/prod.tfvars', 'mc Sunday 120'],
    ],
    [
      'a folder further off',
      { 'stacks/patching/main.tf': code(), 'config/prod.tfvars': vars('prod', 'Monday') },
      ['mc-prod Monday 120 config/prod.tfvars'],
    ],
    [
      'files that are named after their roots',
      {
        'envs/eu/main.tf': code(),
        'envs/us/main.tf': code(),
        'envs/eu.tfvars': vars('eu'),
        'envs/us.tfvars': vars('us'),
      },
      ['mc-eu Sunday 120 envs/eu.tfvars', 'mc-us Sunday 120 envs/us.tfvars'],
    ],
    [
      'samples, backend settings and secrets',
      {
        ...two,
        'env/example.tfvars': vars('sample', 'Friday'),
        'tests/one.tfvars': vars('one', 'Friday'),
        'env/prod.backend.tfvars': 'env = "x"',
        'state.tfvars': 'env = "x"\nkey = "a"\ncontainer_name = "b"',
        'secrets.tfvars': 'password = "p"',
      },
      both,
    ],
    ['a file that no schedule reads', { ...main, 'machines.tfvars': 'size = 2' }, ['mc-none Sunday 120']],
    [
      'a common file, which is read first',
      { ...two, 'common.tfvars': 'length = "03:00"\nrule = "Week Friday"' },
      both.map((line) => line.replace('120', '180')),
    ],
    [
      'a file that may go with the others',
      { ...two, 'windows.tfvars': 'length = "03:00"' },
      both.map((line) => line.replace('120', '?')),
    ],
    [
      'two files of which neither is an environment',
      { 'main.tf': code('"mc"'), 'days.tfvars': 'rule = "Week Monday"', 'hours.tfvars': 'length = "03:00"' },
      ['mc ? ?'],
    ],
    [
      'terraform.tfvars as an environment',
      { ...main, 'terraform.tfvars': vars('prod', 'Monday'), 'dev.tfvars': vars('dev') },
      ['mc-prod Monday 120', 'mc-dev Monday 120 dev.tfvars'],
    ],
    [
      'terraform.tfvars as defaults',
      { ...main, 'terraform.tfvars': vars('prod', 'Friday'), 'prod.tfvars': 'rule = "Week Monday"' },
      ['mc-prod Monday 120 prod.tfvars'],
    ],
    [
      'a broken file',
      { ...two, 'env/prod.tfvars': 'env = "prod"\nrule = "Week' },
      [both[0], 'mc-prod ? 120 env/prod.tfvars'],
    ],
  ])('are found in %s', (_, files, lines) => expect(listed(files)).toEqual(lines));

  it('says how to combine files whose values are in doubt', () => {
    const [{ unknowns }] = loaded({ ...two, 'windows.tfvars': 'length = "03:00"' }).inCode.schedules;
    expect(unknowns.get('durationMinutes').reason).toMatch(/^windows.tfvars sets length.*--var-file.*roots/);
  });

  it('takes each parameter file of a template', () => {
    const parameters = (rule) => JSON.stringify({ parameters: { rule: { value: rule } } });
    const files = {
      ...templateOf([armMaintenance({ recurEvery: "[parameters('rule')]" })], {
        parameters: { rule: { type: 'string', defaultValue: 'Week Sunday' } },
      }),
      'parameters/dev.json': parameters('Week Monday'),
      'parameters/prod.json': parameters('Week Friday'),
      'parameters/example.json': parameters('Week Tuesday'),
    };
    expect(listed(files)).toEqual([
      'mc Monday 120 parameters/dev.json',
      'mc Friday 120 parameters/prod.json',
    ]);
  });
});

describe('a choice of inputs', () => {
  const layered = { ...two, 'windows.tfvars': 'length = "03:00"' };
  const prod = ['windows.tfvars', 'env/prod.tfvars'];

  it.each([
    [{ varFiles: ['env/prod.tfvars'] }, [both[1]]],
    [{ values: { env: 'prod', length: '03:00' } }, ['mc-prod Saturday 180 env/prod.tfvars']],
    [{ values: { length: '03:00' } }, both.map((line) => line.replace('120', '180'))],
    [{ values: { env: 'new', length: '03:00' } }, ['mc-new ? 180']],
    [{ settings: { roots: { '.': { varFiles: prod } } } }, ['mc-prod Saturday 180 env/prod.tfvars']],
    [
      { settings: { roots: { '.': { environments: { live: { varFiles: prod } } } } } },
      ['mc-prod Saturday 180 live', 'mc-dev Wednesday ? env/dev.tfvars'],
    ],
    [
      {
        settings: { roots: { '.': { environments: { live: { varFiles: prod } } } } },
        varFiles: ['env/prod.tfvars'],
      },
      ['mc-prod Saturday 180 live'],
    ],
  ])('%j', (options, lines) => expect(listed(layered, options)).toEqual(lines));

  it('keeps the key, and leaves the other environments to the guard', () => {
    const workspace = loaded(two, { varFiles: ['env/prod.tfvars'] });
    expect(workspace.inCode.schedules[0].key).toBe(loaded(two).inCode.schedules[1].key);
    expect(workspace.everyEnvironment().inCode.schedules.map(lineOf).sort()).toEqual(both);
  });
});

describe('a schedule that reads the same in every environment', () => {
  const same = {
    'main.tf': code('"mc"'),
    'dev.tfvars': vars('dev', 'Monday'),
    'prod.tfvars': vars('prod', 'Monday'),
  };

  it('is listed once, and does not overlap itself', () => {
    expect(listed(same)).toEqual(['mc Monday 120']);
    expect(check(loaded(same), now)).toEqual([]);
  });

  it.each([
    ['"vm-${var.env}"', ['vm-dev', 'vm-prod']],
    ['"vm"', ['vm']],
  ])('takes the machines named %s', (name, names) => {
    const workspace = loaded({ ...same, 'vm.tf': machine.replace('NAME', name) + assignment });
    const [member, other] = workspace.programme.members;
    const coverage = workspace.coverage();
    expect([other, problemsOf(workspace.inCode)]).toEqual([undefined, []]);
    expect(coverage.machines.map((each) => each.name)).toEqual(names);
    expect(coverage.machinesOf(member).map((each) => each.name)).toEqual(names);
  });

  it('is edited in each, and stays one', () => {
    const { after, moved } = rewritten(same, 'recurrence.weekdays=Friday');
    expect([listed(after), moved]).toEqual([['mc Friday 120'], []]);
  });

  it('is paused in each, and comes back', () => {
    const files = {
      'main.tf': `variable "start" {}\n${maintenanceBlock({ start_date_time: 'var.start' })}`,
      'dev.tfvars': 'start = "2026-06-01 22:00"\n',
      'prod.tfvars': 'start = "2026-06-01 22:00"\n',
    };
    const { after, moved } = rewritten(files, 'skipRuns+=2027-01-03');
    const paused = 'start = "2027-01-10 22:00"\n';
    expect([after['dev.tfvars'], after['prod.tfvars'], moved]).toEqual([paused, paused, []]);
    expect(rewritten(after, 'skipRuns-=2027-01-03').after).toMatchObject(files);
  });
});

describe('an edit for dev', () => {
  const choices = [{}, { varFiles: ['env/dev.tfvars'] }, { values: { env: 'dev' } }];

  it.each(choices)('goes to the file of dev: %j', (inputs) => {
    const { changes, moved } = rewritten(
      two,
      ['recurrence.weekdays=Monday', 'durationMinutes=180'],
      'mc-dev',
      inputs,
    );
    expect([changes.map(({ path }) => path), moved]).toEqual([['env/dev.tfvars'], []]);
  });

  it.each(choices)('names prod where the value is shared: %j', (inputs) => {
    expect(rewritten(two, 'reboot=Always', 'mc-dev', inputs).moved).toEqual(['mc-prod']);
  });
});

it('tells namesakes apart by environment, and keeps their identity through an edit', () => {
  const files = { ...two, 'main.tf': code('"mc"') };
  const named = (each) => namedSchedulesIn(loaded(each).programme);
  expect(named(files).map(({ qualifier }) => qualifier)).toEqual(['env/dev.tfvars', 'env/prod.tfvars']);
  const identities = named(files).map(({ identity }) => identity);
  expect(new Set(identities).size).toBe(2);
  expect(
    named({ ...files, 'env/dev.tfvars': vars('dev', 'Friday') }).map(({ identity }) => identity),
  ).toEqual(identities);
});

it('gives a ring to one of two namesakes, which keeps it under a new name', () => {
  const settings = { ...emptyProject('repo'), rings: ['early', 'late'], ringOf: { mc: 'late' } };
  const files = { ...two, 'main.tf': code('"mc"'), 'patchwindow.json': JSON.stringify(settings) };
  const { file, after } = rewritten(files, 'ring=early');
  const workspace = loaded({ ...two, 'main.tf': code('"mc"') }, { settings: file });
  expect(codeIn(after).schedules.map(({ schedule }) => schedule.ring)).toEqual(['early', 'late']);
  expect(check(workspace, now).filter(({ code }) => code === 'ring-unknown')).toEqual([]);
  expect(rewritten(after, 'name=new').file.ringOf).toEqual({ new: 'late', 'env/dev.tfvars:new': 'early' });
});

describe('an import of several environments', () => {
  const imported = (files, adopt = null) =>
    importProject('new', loaded(files).inCode.schedules, { adopt, source: sourceOf(files) }, now);

  it('renames a namesake, and says which', () => {
    const { file, notCarried } = imported({ ...two, 'main.tf': code('"mc"') });
    expect(file.schedules.map(({ name }) => name)).toEqual(['mc', 'mc-2']);
    expect(notCarried).toContainEqual(
      expect.objectContaining({ message: expect.stringContaining('with env/prod.tfvars, is renamed') }),
    );
  });

  it('is refused where the export would give each environment the schedules of all', () => {
    const machines = { 'vm.tf': machine.replace('NAME', '"vm-${var.env}"') + assignment };
    expect(() => imported({ ...two, ...machines })).toThrow('only one of its environments');
    expect(() => imported(two, 'moved')).toThrow('Choose env/dev.tfvars or env/prod.tfvars with --var-file');
  });
});
