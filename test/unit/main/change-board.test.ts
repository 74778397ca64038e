import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { configuration } from '../../support/board';
import { patchwindow } from '../../support/cli';
import { writeFiles } from '../../support/folders';
import { project, schedule } from '../../support/projects';
import { scratch } from '../../support/scratch';

const period = ['--now', '2027-01-01T00:00Z', '--to', '2027-02-01T00:00Z'];
const projectText = (changes = {}) => JSON.stringify(project([schedule(changes)]));

test('a report has the same bytes in any folder, zone and locale', () => {
  const files = { 'a/main.tf': configuration(), 'b/main.tf': configuration() };
  const [here, there] = [scratch(files), scratch(files)];
  const { stdout } = patchwindow(here, ['calendar', '.', '--format', 'html', ...period]);
  const elsewhere = { TZ: 'Pacific/Kiritimati', LC_ALL: 'tr_TR.UTF-8' };
  patchwindow(here, ['calendar', there, '--out', 'report.html', ...period], elsewhere);
  expect(stdout).toMatch(/prod \(a\)[^]*prod \(b\)/);
  expect(readFileSync(join(here, 'report.html'), 'utf8')).toBe(stdout);
});

test.each([
  [['calendar', '.', '--format', 'ics', '--out', 'patchwindow.json'], 'is a name for code'],
  [['calendar', '.', '--format', 'ics', '--ring', 'live'], 'There is no ring "live"'],
  [['diff', '.'], 'or one source and --rev with a Git revision.'],
])('%j is refused', (args, message) => {
  const result = patchwindow(scratch({ 'patchwindow.json': projectText() }), args);
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

describe('diff --rev', () => {
  function repository(files, links = {}) {
    const folder = scratch(files);
    for (const [path, target] of Object.entries<string>(links)) symlinkSync(target, join(folder, path));
    const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
    for (const args of [['init'], ['add', '.'], ['commit', '-m', 'First']])
      execFileSync('git', [...identity, ...args], { cwd: folder, stdio: 'pipe' });
    return folder;
  }
  const diff = (folder, source, rev = 'HEAD') =>
    patchwindow(folder, ['diff', source, '--rev', rev, '--json', ...period]);

  test('reads all that a folder is read with, as it was', () => {
    const inputs = {
      name: 'var.name',
      recur: 'trimspace(file("${path.module}/rule.txt"))',
      duration: 'var.length',
    };
    const folder = repository(
      {
        '.gitignore': 'secret.auto.tfvars\n',
        'patchwindow.json': JSON.stringify(project([], { ringOf: { prod: 'live' } })),
        'modules/m/main.tf': `variable "name" {}\nvariable "length" {}\n${configuration(inputs)}`,
        'modules/m/rule.txt': 'Month Second Tuesday\n',
        'env/main.tf':
          'variable "n" {}\nvariable "l" {}\nmodule "m" {\n source = "../modules/m"\n name = var.n\n length = var.l\n}\n',
        'env/secret.auto.tfvars': 'n = "prod"\n',
        'common.tfvars': 'l = "02:00"\n',
      },
      { 'env/terraform.tfvars': '../common.tfvars' },
    );
    expect(diff(folder, 'env')).toMatchObject({ status: 0, stderr: '' });
    writeFiles(folder, { 'modules/m/rule.txt': 'Month Third Tuesday\n', 'common.tfvars': 'l = "03:00"\n' });
    rmSync(join(folder, 'patchwindow.json'));
    const { status, stdout } = diff(folder, 'env');
    expect(status).toBe(1);
    expect(JSON.parse(stdout)).toMatchObject({
      moved: [
        {
          schedule: 'prod',
          before: { start: '2027-01-12T22:00:00+00:00', end: '2027-01-13T00:00:00+00:00' },
          after: { start: '2027-01-19T22:00:00+00:00', end: '2027-01-20T01:00:00+00:00' },
        },
      ],
      schedules: [
        { settings: expect.arrayContaining([expect.objectContaining({ field: 'ring', after: 'none' })]) },
      ],
    });
  });

  test('takes a source that was not there as empty, and refuses a revision that is not', () => {
    const folder = repository({ 'README.md': '' });
    writeFiles(folder, { 'patchwindow.json': projectText() });
    expect(JSON.parse(diff(folder, '.').stdout).appeared).toMatchObject([
      { start: '2027-01-16T22:00:00+01:00' },
    ]);
    expect(diff(folder, '.', '--output=x')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('There is no revision'),
    });
  });
});
