import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { patchwindow } from '../../support/cli';
import { readFiles } from '../../support/folders';
import { automation, project, schedule } from '../../support/projects';
import { scratch } from '../../support/scratch';

const at = ['--now', '2027-01-01T00:00:00Z'];
const folderWith = (file) => scratch({ 'patchwindow.json': JSON.stringify(file, null, 2) });
const json = (...args) => JSON.parse(patchwindow(...args).stdout);

describe('next', () => {
  it.each(['UTC', 'Pacific/Kiritimati', 'America/Los_Angeles'])(
    'gives all 3,600 reference runs on a machine in %s',
    (TZ) => {
      const cases = JSON.parse(readFileSync('test/fixtures/next-runs.json', 'utf8'));
      const { schedules } = json(
        folderWith(cases.project),
        ['next', '.', '--json', '--count', '24', '--now', cases.from],
        { TZ },
      );
      const runs = Object.fromEntries(
        schedules.map((each) => [each.name, each.runs.map(({ start, end }) => [start, end])]),
      );
      expect(Object.values(runs).flat()).toHaveLength(3600);
      expect(runs).toEqual(cases.runs);
    },
  );

  it('prints the fixed JSON, with null and a name for what cannot be worked out', () => {
    const folder = folderWith(
      project([schedule(), automation(), schedule({ name: 'lost', timeZone: 'Mars/Olympus' })]),
    );
    expect(json(folder, ['next', 'patchwindow.json', '--json', '--count', '1', ...at]).schedules).toEqual([
      {
        name: 'prod',
        kind: 'update-manager',
        timeZone: 'Europe/Berlin',
        localTime: '22:00',
        durationMinutes: 235,
        unknown: [],
        runs: [{ start: '2027-01-16T22:00:00+01:00', end: '2027-01-17T01:55:00+01:00', assumptions: [] }],
      },
      expect.objectContaining({
        durationMinutes: null,
        unknown: [],
        runs: [{ start: '2027-01-01T22:00:00+01:00', end: null, assumptions: [] }],
      }),
      expect.objectContaining({
        timeZone: null,
        unknown: ['timeZone'],
        errors: ['time-zone-unknown'],
        runs: [],
      }),
    ]);
  });

  it('lists ten runs, or all before --to', () => {
    const folder = folderWith(project([schedule()]));
    const count = (...args) => json(folder, ['next', '.', '--json', ...at, ...args]).schedules[0].runs.length;
    expect([count(), count('--to', '2029-01-01'), count('--to', '2029-01-01', '--count', '3')]).toEqual([
      10, 24, 3,
    ]);
  });

  it('prints a table, and lets no escape sequence through', () => {
    const { stdout } = patchwindow(folderWith(project([schedule({ name: 'a\u001b[2J' })])), [
      'next',
      '.',
      ...at,
    ]);
    expect(stdout).toContain('Sat 16 Jan 2027 22:00 CET   Sun 01:55 CET   2027-01-16 21:00');
    expect(stdout).not.toContain('\u001b');
  });

  it('refuses more runs than its limit', () => {
    const folder = folderWith(project([automation({ recurrence: { kind: 'hourly' } })]));
    expect(patchwindow(folder, ['next', '.', '--to', '2099-01-01', ...at])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('limit of 500,000 runs'),
    });
  });
});

describe('check', () => {
  it.each([
    [235, [], 0],
    [240, [], 0],
    [240, ['--strict'], 1],
    [300, [], 1],
  ])('for %i minutes with %j exits %i', (durationMinutes, flags, status) => {
    expect(
      patchwindow(folderWith(project([schedule({ durationMinutes })])), ['check', '.', ...flags]).status,
    ).toBe(status);
  });

  it('gives the file and line as text, JSON and SARIF', () => {
    const folder = folderWith(
      project([schedule({ durationMinutes: 300, assignedElsewhere: true })], { azure: undefined }),
    );
    expect(patchwindow(folder, ['check', '.']).stdout).toContain(
      'patchwindow.json:9:26  error  duration-out-of-range  prod',
    );
    expect(json(folder, ['check', '.', '--json']).findings).toMatchObject([
      {
        code: 'duration-out-of-range',
        severity: 'error',
        schedule: 'prod',
        file: 'patchwindow.json',
        line: 9,
      },
    ]);
    expect(json(folder, ['check', '.', '--sarif']).runs[0].results).toMatchObject([
      {
        ruleId: 'duration-out-of-range',
        level: 'error',
        locations: [
          { physicalLocation: { artifactLocation: { uri: 'patchwindow.json' }, region: { startLine: 9 } } },
        ],
      },
    ]);
  });
});

describe('export', () => {
  it('writes, reports when the code is stale, and keeps a hand edit unless forced', () => {
    const folder = folderWith(project([schedule()]));
    const { 'patchwindow.json': before } = readFiles(folder);
    const status = (...flags) => patchwindow(folder, ['export', '.', '--out', 'infra', ...flags]).status;
    expect(status('--check')).toBe(1);
    expect(Object.keys(readFiles(folder))).toEqual(['patchwindow.json']);
    expect([status(), status('--check')]).toEqual([0, 0]);

    writeFileSync(join(folder, 'infra/main.tf'), '# mine');
    expect([status('--check'), status()]).toEqual([1, 1]);
    expect(readFiles(folder)['infra/main.tf']).toBe('# mine');
    expect([status('--force'), status('--check')]).toEqual([0, 0]);
    expect(readFiles(folder)['patchwindow.json']).toBe(before);
  });

  it('is stopped by an error, even with --force', () => {
    const folder = folderWith(project([schedule({ durationMinutes: 300 })]));
    expect(patchwindow(folder, ['export', '.', '--force'])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('duration-out-of-range'),
    });
    expect(Object.keys(readFiles(folder))).toEqual(['patchwindow.json']);
  });

  it("takes the project's defaults, but not a folder outside the project's own", () => {
    const folder = folderWith(project([schedule()], { export: { format: 'arm', out: 'deploy' } }));
    expect(json(folder, ['export', '.', '--json'])).toMatchObject({
      outcome: 'written',
      files: [{ path: 'azuredeploy.json', action: 'create' }],
    });
    expect(readFiles(folder)).toHaveProperty(['deploy/azuredeploy.json']);
    patchwindow(folder, ['export', '.', '--format', 'terraform']);
    expect(Object.keys(readFiles(folder))).toEqual(
      expect.arrayContaining(['deploy/azuredeploy.json', 'terraform/main.tf']),
    );
    const leaving = folderWith(project([schedule()], { export: { out: '../elsewhere' } }));
    expect(patchwindow(leaving, ['export', '.'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('leads outside'),
    });
  });
});

it.each([
  ['{ "formatVersion": 1,\n  "name": }', 'patchwindow.json:2:11: a value is missing'],
  ['{ "formatVersion": 9 }', 'is newer than this Patchwindow'],
  [Buffer.alloc(65 * 2 ** 20, ' '), 'limit of 64 MB'],
  [Buffer.from('{ "name": "Müller" }', 'latin1'), 'not UTF-8 text'],
])('exits 2 on an unusable project, and leaves it alone: %#', (content, message) => {
  const folder = scratch({ 'patchwindow.json': content });
  for (const command of ['next', 'check', 'export']) {
    expect(patchwindow(folder, [command, '.'])).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
  }
  expect(readFileSync(join(folder, 'patchwindow.json')).equals(Buffer.from(content))).toBe(true);
});

it.each([
  '',
  'frobnicate',
  'next',
  'next missing.json',
  'next . --count many',
  'next . --now soon',
  'export . --format bicep',
  'open nowhere',
])('exits 2 with no stack trace for "%s"', (line) => {
  const { status, stderr } = patchwindow(folderWith(project([])), line.split(' ').filter(Boolean));
  expect(status).toBe(2);
  expect(stderr).toMatch(/\w/);
  expect(stderr).not.toMatch(/^\s+at /m);
});

it.each(['open', 'next', 'check', 'export'])('%s --help shows --now and an example', (command) => {
  expect(patchwindow('.', [command, '--help'])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(new RegExp(`--now[^]*Example:\\s+patchwindow ${command}`)),
  });
});
