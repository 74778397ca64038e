import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { inFolder, readingCase } from '../../support/estate';
import { readFiles } from '../../support/folders';

it('reads a landing zone from YAML in three roots and six subscriptions, and edits one line of it', () => {
  const { firstRuns, states, run, folder } = readingCase('landing-zone');
  expect(Object.keys(firstRuns())).toHaveLength(11);
  const all = Object.values(states('--inventory', 'machines.csv'));
  const count = (state) => all.filter((each) => each === state).length;
  expect([count('covered'), count('misconfigured'), count('uncovered')]).toEqual([661, 7, 12]);

  const before = readFiles(folder);
  const path = 'envs/prod/schedules.yaml';
  expect(run('set', '.', 'mc-prod-weu', 'durationMinutes=180').status).toBe(0);
  expect(readFiles(folder)).toEqual({
    ...before,
    [path]: before[path].replace('[westeurope]\n', '$&    duration: "03:00"\n'),
  });
});

it.each([
  ['data-file-functions', { 'mc-dev': '2027-01-04T20:00:00+00:00', 'mc-prod': '2027-01-16T22:00:00+00:00' }],
  ['tofu-files', { 'mc-tofu': '2027-01-02T22:00:00+00:00' }],
  ['time-of-day-behind-conditional', { mc: '2027-01-02T22:00:00+00:00' }],
])('gives the dates of %s', (name, runs) => {
  expect(readingCase(name).firstRuns()).toEqual(runs);
});

it('reads the machines that a data file lists', () => {
  const { states } = inFolder({
    'main.tf':
      'resource "azurerm_linux_virtual_machine" "all" {\nfor_each = fileset("vms", "*.yaml")\nname = yamldecode(file("vms/${each.key}")).name\n}\n',
    'vms/a.yaml': 'name: web-1\n',
  });
  expect(states()).toEqual({ 'web-1': 'uncovered' });
});

it('says in diff which machines a provider block takes a scope away from', () => {
  const { run, folder } = readingCase('provider-subscription');
  const code = readFiles(folder)['main.tf'];
  const other = inFolder({ 'main.tf': code.replace('000001"', '000007"') });
  expect(run('diff', other.folder, '.', '--inventory', 'machines.csv').stdout).toContain(
    'This leaves 1 machine with no schedule: new-1.',
  );
});

it('names a module that could hold anything in each answer, and in diff only when its call changes', () => {
  const call = (ref) =>
    `module "platform" {\n  source = "git::https://example.com/platform.git?ref=${ref}"\n}\n`;
  const freezes = [{ name: 'Year end', from: '2027-12-18', to: '2027-12-31' }];
  const { run, folder, json } = inFolder({ 'a/main.tf': call('v1'), 'b/main.tf': call('v1') });
  expect(run('next', 'a')).toMatchObject({
    stdout: expect.stringContaining('It is not known whether there are schedules'),
    stderr: expect.stringMatching(/main.tf:1: module.platform .* terraform init/),
  });
  expect(run('check', 'a', '--strict')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('module.platform'),
  });
  expect(run('calendar', 'a', '--format=html').stdout).toContain('There may be more windows');
  expect(run('diff', 'a', 'b').status).toBe(0);
  writeFileSync(join(folder, 'b/main.tf'), call('v2'));
  expect(run('diff', 'a', 'b')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('module.platform changes.'),
  });
  writeFileSync(
    join(folder, 'patchwindow.json'),
    JSON.stringify({ formatVersion: 2, name: 'p', schedules: [], freezes }),
  );
  expect(json('freezes', '.').freezes).toMatchObject([
    { state: 'unknown', notes: [expect.stringContaining('module.platform')] },
  ]);
});

it("counts what the user's own code assigns to an exported schedule", () => {
  const schedule = {
    name: 'prod',
    timeZone: 'UTC',
    start: '2027-01-02T22:00',
    durationMinutes: 120,
    recurrence: { kind: 'daily' },
    windows: { classifications: ['Critical'] },
  };
  const { run, states } = inFolder({
    'patchwindow.json': JSON.stringify({
      formatVersion: 2,
      name: 'p',
      azure: { resourceGroup: 'rg-patch', location: 'westeurope' },
      schedules: [schedule],
    }),
    'app/main.tf': readFiles('test/fixtures/reading/assignment-by-data-source')['app/main.tf'].replace(
      'mc-central',
      'prod',
    ),
  });
  expect(states()).toEqual({ vm1: 'unknown' });
  expect(run('export', '.').status).toBe(0);
  expect(states()).toEqual({ vm1: 'covered' });
});
