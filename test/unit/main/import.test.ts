import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { patchwindow } from '../../support/cli';
import { readFiles } from '../../support/folders';
import { configuration, updateConfiguration } from '../../support/old-code';
import { automation, legacy, project, vmId } from '../../support/projects';
import { scratch } from '../../support/scratch';

const run = (folder, ...args) => patchwindow(folder, [...args, '--now', '2027-01-01T00:00:00Z']);
const written = (folder, path = 'out.json') => JSON.parse(readFileSync(join(folder, path), 'utf8'));

describe('import', () => {
  it('carries a landing zone of three roots and six subscriptions, with every machine on its schedule', () => {
    const folder = scratch(readFiles('test/fixtures/reading/landing-zone'));
    const machinesIn = (source) =>
      JSON.parse(
        run(folder, 'coverage', source, '--inventory', 'machines.csv', '--json').stdout,
      ).machines.map(({ name, state, schedules }) => [name, state, schedules]);
    const before = machinesIn('.');
    expect(before.filter(([, state]) => state === 'uncovered')).toHaveLength(12);
    expect(run(folder, 'import', '.', '--out', 'new/patchwindow.json').status).toBe(0);
    expect(run(folder, 'export', 'new', '--out', 'new/infra').status).toBe(0);
    expect(machinesIn('new/patchwindow.json')).toEqual(before);
    expect(machinesIn('new/infra')).toEqual(before);
  });

  it('takes inputs and one root, and overwrites only by force', () => {
    const code = `variable "ring" {}\n${configuration({ name: '"mc-${var.ring}"' })}`;
    const folder = scratch({ 'envs/dev/main.tf': code, 'envs/prod/main.tf': code });
    const args = ['import', '.', '--out', 'out.json', '--root', 'envs/prod'];
    expect(run(folder, ...args, '--var', 'ring=a')).toMatchObject({
      status: 0,
      stdout: 'Wrote 1 schedule to out.json.\n',
    });
    expect(run(folder, ...args, '--var', 'ring=b')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('--force'),
    });
    expect(written(folder).schedules).toMatchObject([{ name: 'mc-a' }]);
    expect(run(folder, ...args, '--var', 'ring=b', '--force').status).toBe(0);
    expect(written(folder).schedules).toMatchObject([{ name: 'mc-b' }]);
    expect(run(folder, 'import', '.', '--out', 'x.json', '--root', 'prod')).toMatchObject({
      status: 2,
      stderr: 'The source has no root module prod. It has envs/dev and envs/prod.\n',
    });
  });

  it('has export refuse to replace what it adopts, and warn when the blocks go', () => {
    const folder = scratch({ 'infra/main.tf': configuration() });
    run(folder, 'import', 'infra', '--out', 'patchwindow.json', '--adopt', 'moved');
    const file = written(folder, 'patchwindow.json');
    const save = (changes) =>
      writeFileSync(
        join(folder, 'patchwindow.json'),
        JSON.stringify({ ...file, schedules: [{ ...file.schedules[0], ...changes }] }),
      );
    save({ name: 'MC' });
    expect(run(folder, 'export', '.', '--out', 'infra')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('the letter case of its name'),
    });
    expect(existsSync(join(folder, 'infra/patching.tf'))).toBe(false);
    expect(run(folder, 'export', '.', '--out', 'infra', '--force').status).toBe(0);
    save({ adopt: undefined });
    expect(run(folder, 'export', '.', '--out', 'infra').stdout).toContain('patchwindow_adopt.tf goes');
  });
});

it.each([
  [
    'import',
    { 'main.tf': configuration().replace(/time_zone.*/, 'time_zone = data.a.b.zone') },
    'dates are not known',
  ],
  [
    'migrate',
    { 'patchwindow.json': JSON.stringify(project([legacy({ reboot: 'RebootOnly' })])) },
    'no RebootOnly',
  ],
])('%s writes nothing when every schedule is left out', (command, files, reason) => {
  const folder = scratch(files);
  const { status, stdout } = run(folder, command, '.', '--out', 'out.json');
  expect(status).toBe(1);
  expect(stdout).toContain(reason);
  expect(stdout).toContain('Nothing was written');
  expect(existsSync(join(folder, 'out.json'))).toBe(false);
});

describe('migrate', () => {
  it('lists every change and loss of a schedule in code', () => {
    const more = `duration = "PT5H"
      virtual_machine_ids = ["${vmId('db')}"]
      non_azure_computer_names = ["srv"]
      pre_task { source = "Stop-App" }
      target {
        non_azure_query { function_alias = "group" }
      }`;
    const folder = scratch({ 'main.tf': updateConfiguration({ more }) });
    const { status, stdout } = run(folder, 'migrate', '.', '--out', 'out.json', '--json', '--all');
    const [{ runs, ...migration }] = JSON.parse(stdout).migrations;
    expect(status).toBe(0);
    expect(migration).toMatchObject({
      name: 'weekly',
      sameDates: true,
      changes: [expect.stringContaining('300 to 235')],
      losses: ['task before', 'outside Azure', 'saved search'].map((words) => expect.stringContaining(words)),
    });
    expect(runs[0]).toEqual({
      before: '2027-01-09T22:00:00+01:00',
      after: '2027-01-09T22:00:00+01:00',
      differs: false,
    });
    expect(written(folder).schedules).toMatchObject([
      { kind: 'update-manager', durationMinutes: 235, machines: [vmId('db')] },
    ]);
  });

  it('keeps the written time of day, names the task, and says the second time that it is done', () => {
    const folder = scratch(readFiles('test/fixtures/reading/legacy-written-time'));
    const args = ['migrate', '.', '--out', 'patchwindow.json', '--force'];
    const { stdout } = run(folder, ...args);
    expect(stdout).toContain('Sat 9 Jan 2027 22:00 EST   Sat 9 Jan 2027 22:00 EST');
    expect(stdout).toMatch(/Lost: .* the runbook Stop-Services[^]*To do: .*Stop-Services a webhook/);
    const edited = JSON.stringify(written(folder, 'patchwindow.json')).replace('T22:00', 'T23:00');
    writeFileSync(join(folder, 'patchwindow.json'), edited);
    expect(run(folder, ...args)).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('old was migrated already'),
    });
    expect(readFileSync(join(folder, 'patchwindow.json'), 'utf8')).toBe(edited);
  });

  it('takes a namesake in another resource group for another schedule', () => {
    const code = updateConfiguration();
    const folder = scratch({ 'a/main.tf': code, 'b/main.tf': code.replace('/rg/', '/other/') });
    for (const root of ['a', 'b', 'b'])
      run(folder, 'migrate', '.', '--out', 'patchwindow.json', '--force', '--root', root);
    expect(written(folder, 'patchwindow.json').schedules.map(({ name }) => name)).toEqual([
      'weekly',
      'weekly-2',
    ]);
  });

  it('keeps the comments and the other schedules of a project file', () => {
    const schedules = [automation(), legacy(), legacy({ name: 'restart', reboot: 'RebootOnly' })];
    const folder = scratch({ 'patchwindow.json': `// Ours\n${JSON.stringify(project(schedules), null, 4)}` });
    const { stdout } = run(folder, 'migrate', 'patchwindow.json', '--out', 'new/out.json');
    expect(stdout).toContain('Tue 19 Jan 2027 22:00 CET   Tue 19 Jan 2027 22:00 CET');
    expect(stdout).toContain('restart: not migrated, and left out.\n  Update Manager has no RebootOnly');
    const text = readFileSync(join(folder, 'new/out.json'), 'utf8');
    expect(text).toMatch(/^\/\/ Ours\n\{\n {4}"/);
    expect(JSON.parse(text.slice(8)).schedules).toEqual([
      automation(),
      expect.objectContaining({ name: 'old', kind: 'update-manager' }),
    ]);
  });
});
