import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { patchwindow } from '../../support/cli';
import { armMaintenance, maintenanceBlock, templateOf } from '../../support/code';
import { automation, project, schedule } from '../../support/projects';
import { scratch } from '../../support/scratch';

const run = (cwd, ...args) => patchwindow(cwd, [...args, '--now', '2027-01-01T00:00:00Z']);
const json = (cwd, ...args) => JSON.parse(run(cwd, ...args, '--json').stdout);
const times = (cwd, ...args) =>
  json(cwd, 'next', ...args).schedules.map(({ root, localTime }) => `${root} ${localTime}`);

describe('the sample repositories', () => {
  it('gets the findings of each fault, with its line', () => {
    const { findings } = json('test/fixtures', 'check', 'faults');
    expect(
      findings.map(({ schedule, code, file, line }) => `${schedule} ${code} ${file}:${line}`).sort(),
    ).toEqual([
      'bare-month recurrence-invalid faults/main.tf:12',
      'drifting offset-mismatch faults/main.tf:66',
      'drifting start-drifts faults/main.tf:66',
      'second-saturday before-patch-tuesday faults/main.tf:51',
      'stored-tomorrow start-goes-stale faults/main.tf:79',
      'wrong-formats date-invalid faults/main.tf:29',
      'wrong-formats duration-out-of-range faults/main.tf:30',
      'wrong-formats patch-mode-missing faults/main.tf:22',
      'wrong-formats time-zone-unknown faults/main.tf:20',
    ]);
    expect(findings.find(({ code }) => code === 'before-patch-tuesday').message).toContain(
      'January, April, May, July, September, October and December 2027',
    );
    const sarif = run('test/fixtures', 'check', 'faults/main.tf', '--sarif');
    expect(sarif.status).toBe(1);
    expect(JSON.parse(sarif.stdout).runs[0].results[0].locations[0].physicalLocation).toMatchObject({
      artifactLocation: { uri: 'faults/main.tf' },
      region: { startLine: 12 },
    });
  });

  it('shows what is known of a start that is tomorrow', () => {
    expect(json('test/fixtures/faults', 'next', '.', '--count', '1').schedules.slice(3)).toMatchObject([
      { name: 'drifting', localTime: '16:00', unknown: ['start'] },
      {
        name: 'stored-tomorrow',
        line: 73,
        unknown: ['start'],
        runs: [{ start: '2027-01-05T18:00:00+00:00', end: null, assumptions: ['start-unknown'] }],
      },
    ]);
  });

  it('finds both rings of the estate', () => {
    const { schedules } = json('test/fixtures', 'next', 'estate');
    expect(schedules.map((each) => [each.name, each.root, each.runs[0].start, each.durationMinutes])).toEqual(
      [
        ['mc-prod', '.', '2027-01-23T22:00:00+00:00', 210],
        ['mc-test', '.', '2027-01-14T20:00:00+00:00', 120],
      ],
    );
  });
});

describe('a repository with several roots', () => {
  const root =
    'variable "at" { default = "20:00" }\nmodule "w" {\nsource = "../../modules/w"\nat = var.at\n}';
  const files = {
    '.git/HEAD': '',
    'envs/dev/main.tf': root,
    'envs/prod/main.tf': root,
    'envs/prod/late.tfvars': 'at = "23:00"',
    'modules/w/main.tf': `variable "at" {}\n${maintenanceBlock({ start_date_time: '"2027-01-01 ${var.at}"' })}`,
  };

  it('labels schedules by root, and gives a var-file only to the root that holds it', () => {
    const folder = scratch(files);
    expect(run(folder, 'next', '.').stdout).toMatch(
      /^mc \(envs\/dev\): [^]*^mc \(envs\/prod, envs\/prod\/late.tfvars\): /m,
    );
    expect(times(folder, '.', '--var-file', 'envs/prod/late.tfvars')).toEqual([
      'envs/dev 20:00',
      'envs/prod 23:00',
    ]);
    expect(times(folder, 'envs/dev/main.tf', '--var-file', 'envs/prod/late.tfvars')).toEqual(['. 23:00']);
  });

  it('gives a var-file to every root when the one around it has no use for it', () => {
    const folder = scratch({ ...files, 'samples/main.tf': '', 'samples/early.tfvars': 'at = "05:00"' });
    expect(times(folder, '.', '--var-file', 'samples/early.tfvars')).toEqual([
      'envs/dev 05:00',
      'envs/prod 05:00',
    ]);
  });

  it('lets the last flag win, as Terraform does', () => {
    const folder = scratch(files);
    const [value, file] = [
      ['--var', 'at=01:00'],
      ['--var-file', 'envs/prod/late.tfvars'],
    ];
    expect(times(folder, '.', ...value, ...file)).toEqual(['envs/dev 01:00', 'envs/prod 23:00']);
    expect(times(folder, '.', ...file, ...value)).toEqual(['envs/dev 01:00', 'envs/prod 01:00']);
  });

  it('names a --var that nothing takes', () => {
    expect(run(scratch(files), 'next', '.', '--var', 'att=01:00', '--var', 'at=01:00').stderr).toMatch(
      /^--var att is not used.*\n$/,
    );
  });

  it('reads a var-file by itself when the defaults make no schedule', () => {
    const main = `variable "on" { default = 0 }\n${maintenanceBlock({}, { count: 'var.on' })}`;
    expect(run(scratch({ 'main.tf': main, 'on.tfvars': 'on = 1' }), 'next', '.').stdout).toContain(
      'mc (on.tfvars): ',
    );
  });

  it('takes inputs and rings from the project file, with flags on top', () => {
    const settings = project([], {
      ringOf: { mc: 'prod' },
      roots: { 'envs/prod': { varFiles: ['envs/prod/late.tfvars'] } },
    });
    const folder = scratch({ ...files, 'patchwindow.json': JSON.stringify(settings) });
    expect(times(folder, '.')).toEqual(['envs/dev 20:00', 'envs/prod 23:00']);
    expect(json(folder, 'next', 'envs/prod').schedules).toMatchObject([
      { ring: 'prod', localTime: '23:00', file: 'modules/w/main.tf' },
    ]);
    expect(times(folder, 'envs/prod', '--var', 'at=01:00')).toEqual(['. 01:00']);
  });

  it('reads a file above the root', () => {
    const main = 'module "w" {\nsource = "../../modules/w"\nat = file("../../at.txt")\n}';
    const folder = scratch({ ...files, 'envs/dev/main.tf': main, 'at.txt': '04:00' });
    expect(json(folder, 'next', 'envs/dev').schedules).toMatchObject([{ name: 'mc', localTime: '04:00' }]);
  });
});

describe('a folder', () => {
  it.each([
    [['--format', 'terraform'], 'terraform'],
    [['--format', 'arm'], 'arm'],
    [['--layout', 'embed'], 'patching.tf'],
  ])('lists an export with %j only as its project, and the code of the user too', (flags, out) => {
    const folder = scratch({
      'patchwindow.json': JSON.stringify(project([schedule({ assignedElsewhere: true }), automation()])),
      'own.tf': maintenanceBlock(),
    });
    const names = (source) => json(folder, 'next', source).schedules.map(({ name }) => name);
    expect(run(folder, 'export', '.', ...flags).status).toBe(0);
    expect(names('.')).toEqual(['prod', 'job', 'mc']);
    expect(names(out)).toEqual(expect.arrayContaining(['prod', 'job']));
    expect(json(folder, 'check', '.').findings).toEqual([]);
  });

  it('says so when a name is only an address', () => {
    const folder = scratch({ 'main.tf': `variable "n" {}${maintenanceBlock({}, { name: 'var.n' })}` });
    expect(json(folder, 'next', '.').schedules).toMatchObject([{ unknown: ['name'] }]);
  });

  it('names each file that cannot be read, and lists the rest', () => {
    const outside = scratch({ 'far.tf': maintenanceBlock({}, { name: '"far"' }, 'far') });
    const folder = scratch({
      'main.tf': maintenanceBlock(),
      'broken/main.tf': 'resource "a" {',
      ...templateOf([armMaintenance()]),
    });
    writeFileSync(join(folder, 'saved.json'), Buffer.from('["Müller"]', 'latin1'));
    writeFileSync(join(folder, 'unmarked.json'), Buffer.from('{}', 'utf16le'));
    symlinkSync(join(outside, 'far.tf'), join(folder, 'far.tf'));
    const { schedules, problems } = json(folder, 'next', '.');
    expect(schedules.map(({ file }) => file)).toEqual(['main.tf', 'azuredeploy.json']);
    expect(new Set(problems.map(({ file }) => file))).toEqual(
      new Set(['broken/main.tf', 'far.tf', 'saved.json', 'unmarked.json']),
    );
    expect(run(folder, 'next', '.').stderr).toContain('saved.json: it is not UTF-8 text');
  });

  it.each([
    [{ 'notes.txt': '' }, ['.'], '. holds no patchwindow.json, Terraform code or ARM template.'],
    [{ 'main.tf': 'resource "a" {' }, ['.'], 'main.tf:1: '],
    [{ 'a.tfvars': '' }, ['a.tfvars'], 'holds only inputs'],
    [{ 'main.tf': '' }, ['.', '--var-file', 'gone.tfvars'], 'Cannot read gone.tfvars'],
    [{ 'main.tf': '' }, ['.', '--var', 'at'], 'NAME=VALUE'],
  ])('with %j is refused for %j', (files, args, message) => {
    expect(run(scratch(files), 'check', ...args)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });
});

describe('environments', () => {
  const main = `variable "at" { default = "20:00" }\n${maintenanceBlock({ start_date_time: '"2027-01-01 ${var.at}"', duration: '"09:00"' })}`;
  const files = {
    '.git/HEAD': '',
    'patching/main.tf': main,
    'config/dev.tfvars': 'at = "21:00"\n',
    'config/prod.tfvars': 'at = "23:00"\n',
    'network/main.tf': 'variable "at" {}',
    'network/test.tfvars': 'at = "01:00"\n',
  };
  const names = ['../config/dev.tfvars', '../config/prod.tfvars'];

  it('are found beside a root that is given by itself, and label its runs and findings', () => {
    const folder = scratch(files);
    expect(json(folder, 'next', 'patching').schedules).toMatchObject([
      { environment: names[0], localTime: '21:00' },
      { environment: names[1], localTime: '23:00' },
    ]);
    expect(json(folder, 'check', 'patching').findings.map(({ environment }) => environment)).toEqual(names);
  });

  it('tell set which of two namesakes is meant', () => {
    const folder = scratch({ ...files, 'patching/main.tf': main.replace('09:00', '02:00') });
    expect(run(folder, 'set', '.', 'mc', 'localTime=22:00').stderr).toContain('config/prod.tfvars:mc');
    run(folder, 'set', '.', 'config/prod.tfvars:mc', 'localTime=22:00');
    expect(times(folder, '.')).toEqual(['patching 21:00', 'patching 22:00']);
  });
});
