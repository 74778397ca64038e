import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { patchwindow } from '../../support/cli';
import { readFiles } from '../../support/folders';
import { events, legacy, project, schedule, vmId } from '../../support/projects';
import { scoped } from '../../support/scoped';
import { scratch } from '../../support/scratch';

function folderWith(files) {
  const folder = scratch(files);
  const run = (...args) => patchwindow(folder, [...args, '--now=2027-01-01T00:00Z']);
  const runsOf = (...flags) =>
    JSON.parse(run('next', '.', '--json', '--count=2', ...flags).stdout).schedules.map(({ name, runs }) => [
      name,
      ...runs.map(({ start }) => start.slice(5, 10)),
    ]);
  return { folder, run, runsOf, isUnchanged: () => expect(readFiles(folder)).toEqual(files) };
}
const example = (name) => folderWith(readFiles(`test/fixtures/changes/${name}`));

const legacyCode = `resource "azurerm_automation_software_update_configuration" "a" {
  name                     = "mc-a"
  non_azure_computer_names = ["plant-1"]
  windows { classifications_included = ["Critical"] }
  schedule {
    frequency  = "Day"
    interval   = 1
    start_time = "2027-02-01T22:00:00Z"
    time_zone  = "Etc/UTC"
  }
}
`;

describe('set', () => {
  it('skips a run without a second resource or an end, so an assignment from elsewhere holds', () => {
    const { folder, run } = example('assigned-elsewhere');
    const before = readFiles(folder)['sched/main.tf'];
    expect(run('set', '.', 'mc-prod', 'skipRuns+=2027-01-02').status).toBe(0);
    expect(readFiles(folder)['sched/main.tf']).toBe(
      before.replace(/\d{4}-\d\d-\d\d 22:00/, '2027-01-09 22:00'),
    );
  });

  it("leaves prod's runs alone when a run of dev is skipped", () => {
    const { run, runsOf } = example('two-environments');
    run('set', '.', 'mc-dev', '--var-file', 'env/dev.tfvars', 'skipRuns+=2027-01-06');
    expect(runsOf('--var-file', 'env/prod.tfvars')).toEqual([['mc-prod', '01-02', '01-09']]);
  });

  it('changes prod with dev only when it is told to', () => {
    const { run, isUnchanged } = example('two-environments');
    const args = ['set', '.', 'mc-dev', '--var-file', 'env/dev.tfvars', 'reboot=Always'];
    expect(run(...args)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining(
        'With env/prod.tfvars, mc-prod would change: Reboot setting from IfRequired to Always.',
      ),
      stderr: 'Nothing was written. Add --all to change mc-prod too.\n',
    });
    isUnchanged();
    expect(run(...args, '--all').status).toBe(0);
  });

  it.each([
    ['set', 'envs/dev', 'mc-dev', 'timeZone=Asia/Tokyo'],
    ['set', 'envs/dev', 'mc-dev', 'skipRuns+=2027-01-02'],
    ['freezes', 'envs/dev', '--add', 'Audit', '--from', '2027-01-02'],
  ])('protects a root that was not given, from %s %s %s %s', (...args) => {
    const call = (name) => `module "window" {\n  source = "../../window"\n  name   = "${name}"\n}\n`;
    const { run, isUnchanged } = folderWith({
      '.git/HEAD': '',
      'envs/dev/main.tf': call('mc-dev'),
      'envs/prod/main.tf': call('mc-prod'),
      'window/main.tf': `variable "name" {}\n${scoped('a', { name: 'var.name' })}`,
    });
    const { status, stdout, stderr } = run(...args);
    expect([status, stdout + stderr]).toEqual([1, expect.stringContaining('this also changes mc-prod')]);
    isUnchanged();
  });

  it('names the machines that a schedule gains and loses', () => {
    const list = ['dev-1', 'prod-1'].map((name) => ({
      id: vmId(name),
      location: 'westeurope',
      osType: 'Windows',
      tags: { ring: name.split('-')[0] },
    }));
    const { run } = folderWith({ 'main.tf': scoped('dev'), 'list.json': JSON.stringify(list) });
    const { status, stdout } = run(
      'set',
      '.',
      'mc-dev',
      'scopes.0.tags.ring=prod',
      '--inventory',
      'list.json',
    );
    expect(status).toBe(0);
    expect(stdout).toContain(
      'Note: This leaves 1 machine with no schedule: dev-1.\nNote: mc-dev: It gains 1 machine: prod-1.',
    );
  });
});

it('states no default as fact where a var-file overrides it', () => {
  const { folder, run, runsOf } = example('unread-var-file');
  expect(runsOf()).toEqual([['mc-prod', '01-04', '01-11']]);
  run('import', '.', '--out', 'imported.json');
  expect(JSON.parse(readFiles(folder)['imported.json']).schedules[0].recurrence.weekdays).toEqual(['Monday']);
  run('set', '.', 'mc-prod', 'recurrence.weekdays=Friday');
  expect(readFiles(folder)['env/prod.tfvars']).toBe('rule = "1Week Friday"\n');
});

it('compares with a copy of the project that lacks its machine list', () => {
  const text = (ring) =>
    JSON.stringify(
      project([schedule({ scopes: [{ name: 'own', tags: { ring: [ring] } }] })], { inventory: 'list.json' }),
    );
  const list = [{ id: vmId('a'), location: 'westeurope', osType: 'Windows', tags: { ring: 'dev' } }];
  const { run } = folderWith({
    'patchwindow.json': text('dev'),
    'list.json': JSON.stringify(list),
    'copy/patchwindow.json': text('prod'),
  });
  expect(run('diff', 'patchwindow.json', 'copy/patchwindow.json')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('This leaves 1 machine with no schedule: a.'),
  });
});

it('finds what was edited in the portal', () => {
  const { status, stdout } = example('portal-edit').run('diff', 'code', 'saved-from-azure.json', '--json');
  const { differs, schedules } = JSON.parse(stdout);
  expect([status, differs]).toEqual([1, true]);
  expect(schedules[0].settings.map(({ field, before, after }) => [field, before, after])).toEqual([
    ['reboot', 'IfRequired', 'Never'],
    ['windows.classifications', 'Critical and Security', 'Critical'],
    ['windows.exclude', 'none', 'KB5034439'],
  ]);
});

it('exports what the project says without a flag, and says what that does', () => {
  const { folder, run } = example('moved-scope');
  expect(run('export', '.').stdout).not.toContain('schedule changes');
  const file = JSON.parse(readFiles(folder)['patchwindow.json']);
  file.schedules[1].scopes = [file.schedules[0].scopes.shift()];
  writeFileSync(join(folder, 'patchwindow.json'), JSON.stringify(file));
  const { status, stdout } = run('export', '.');
  expect(status).toBe(0);
  expect(stdout).toMatch(/^prod: may lose machines[^]*\nlate: may gain machines/);
  // A scope that stays has one name on both sides.
  expect(stdout).toMatch(/After +web-servers \(tag role = web\) and app-servers /);
  expect(run('diff', '.', 'terraform').status).toBe(0);
});

it('finds no difference between a project with events and its export, until they go', () => {
  const text = (changes) =>
    JSON.stringify(
      project([schedule({ machines: [vmId('a')], extraRuns: ['2027-02-06T22:00'], ...changes })]),
    );
  const { folder, run } = folderWith({ 'patchwindow.json': text({ events }) });
  run('export', '.');
  expect(run('diff', 'terraform', '.').status).toBe(0);
  writeFileSync(join(folder, 'patchwindow.json'), text({}));
  expect(run('diff', 'terraform', '.')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('Pre or post events are removed.'),
  });
  expect(run('export', '.').stdout).toContain('is removed. It carries pre or post events.');
  writeFileSync(join(folder, 'patchwindow.json'), text({ name: 'live' }));
  expect(run('export', '.').stdout).toMatch(/^live: renamed from prod/);
});

describe('a new project', () => {
  it.each([
    [
      'would lack a scope that cannot be worked out',
      `variable "ring" {}\n${scoped('a', { ring: 'var.ring' })}`,
      'machine-lost',
    ],
    ['would lack the machines outside Azure', legacyCode, 'machine-lost'],
  ])('is written only with --all if it %s', (_, code, kind) => {
    const { folder, run, isUnchanged } = folderWith({ 'main.tf': code });
    for (const command of ['import', 'migrate']) {
      const { status, stdout } = run(command, '.', '--out', 'new.json', '--json');
      expect([status, JSON.parse(stdout)]).toMatchObject([
        1,
        { out: null, objections: [{ kind, schedule: 'mc-a' }] },
      ]);
    }
    isUnchanged();
    expect(run('import', '.', '--out', 'new.json', '--all').status).toBe(0);
    expect(readFiles(folder)).toHaveProperty(['new.json']);
  });

  it('does not drop a schedule of its own that cannot be migrated', () => {
    const file = project([schedule(), legacy({ reboot: 'RebootOnly', windows: {} })]);
    const { run, isUnchanged } = folderWith({ 'patchwindow.json': JSON.stringify(file) });
    expect(run('migrate', '.', '--out', 'patchwindow.json', '--force')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('old would be dropped from the project'),
    });
    isUnchanged();
  });
});
