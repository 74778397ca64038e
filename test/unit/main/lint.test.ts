import { join } from 'node:path';
import { expect, it } from 'vitest';
import { patchwindow } from '../../support/cli';
import { readFiles, writeFiles } from '../../support/folders';
import { scratch } from '../../support/scratch';

const floor = 'terraform {\n  required_version = ">= 1.3.0"\n}\n';
const brick = (main, folder = 'my store') => ({
  [`${folder}/main.tf`]: main,
  [`${folder}/terraform.tf`]: floor,
});
const warning = 'locals {\n  fullName = 1\n}\n';
const error = 'output "a" {\n  value = sensitive("a")\n}\n';
const codes = (cwd, ...args) =>
  JSON.parse(patchwindow(cwd, ['lint', ...args, '--json']).stdout).findings.map(({ code }) => code);

it.each([
  ['a clean module', '', ['--strict'], 0],
  ['a warning', warning, ['--now', '2027-01-01T00:00:00Z'], 0],
  ['a warning, strictly', warning, ['--strict'], 1],
  ['an error', error, [], 1],
])('exits as it should for %s', (_, main, flags, status) => {
  expect(patchwindow(scratch(brick(main)), ['lint', '.', ...flags])).toMatchObject({ status, stderr: '' });
});

it.each([
  ['nowhere', 'Cannot read nowhere: no such file or directory.\n'],
  ['docs', 'There is no Terraform file in or below docs.\n'],
  ['docs/README.md', 'docs/README.md is a file. Give the folder of a module.\n'],
])('refuses %s', (dir, stderr) => {
  expect(patchwindow(scratch({ 'docs/README.md': '' }), ['lint', dir])).toEqual({
    status: 2,
    stdout: '',
    stderr,
  });
});

it('prints errors first, with paths from the working folder, as text, JSON and SARIF', () => {
  const cwd = scratch(brick(warning + error));
  const run = (...flags) => patchwindow(cwd, ['lint', 'my store', ...flags]).stdout;
  expect(run()).toMatch(
    /^my store\/main.tf:4:1 {2}error {2}output-sensitive\n[^]*1 error and 1 warning.\nAdd --fix to fix 2 of these automatically.\n$/,
  );
  expect(JSON.parse(run('--json')).findings[1]).toEqual({
    code: 'local-snake-case',
    severity: 'warning',
    message: 'Write the local fullName in snake_case.',
    file: 'my store/main.tf',
    line: 2,
    column: 3,
    fixes: ['Rename to full_name'],
  });
  const [{ tool, results }] = JSON.parse(run('--sarif')).runs;
  expect(tool.driver.rules.map(({ id }) => id)).toContain('local-snake-case');
  expect(results[1]).toMatchObject({
    ruleId: 'local-snake-case',
    level: 'warning',
    locations: [
      { physicalLocation: { artifactLocation: { uri: 'my%20store/main.tf' }, region: { startLine: 2 } } },
    ],
  });
});

it('fixes, says what it fixed, and reports what is left', () => {
  const cwd = scratch(brick(`${warning}provider "a" { b = 1 }\n`, 'terraform-a'));
  const { fixed, findings } = JSON.parse(patchwindow(cwd, ['lint', '.', '--fix', '--json']).stdout);
  expect(fixed).toMatchObject([
    { code: 'local-snake-case', file: 'terraform-a/main.tf', fixes: ['Rename to full_name'] },
  ]);
  expect(findings).toMatchObject([{ code: 'no-provider-block' }]);
  expect(readFiles(cwd)).toEqual(
    brick('locals {\n  full_name = 1\n}\nprovider "a" { b = 1 }\n', 'terraform-a'),
  );
  expect(patchwindow(cwd, ['lint', '.', '--fix']).stdout).toMatch(/^Nothing was fixed/);
});

it('writes nothing when one of the files cannot be written', () => {
  const files = { ...brick(warning, 'a'), 'b/main.tf': warning, 'b/terraform.tf/in-the-way': '' };
  const cwd = scratch(files);
  expect(patchwindow(cwd, ['lint', '.', '--fix'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('b/terraform.tf'),
  });
  expect(readFiles(cwd)).toEqual(files);
});

it('takes settings from above the folder, but only within its repository', () => {
  const cwd = scratch({
    ...brick(warning, 'top/repo/a'),
    'top/.patchwindow-lint.json': '{ "off": ["local-snake-case"] }',
  });
  writeFiles(cwd, { 'top/.git/HEAD': '' });
  expect(codes(join(cwd, 'top/repo/a'), '.')).toEqual([]);
  writeFiles(cwd, { 'top/repo/.git': 'gitdir: elsewhere' });
  expect(codes(cwd, 'top/repo/a')).toEqual(['local-snake-case']);
});

it('reads azapi types from the settings and from --types', () => {
  const types = JSON.stringify([
    { $type: 'StringType' },
    { $type: 'ObjectType', name: 'Site', properties: { state: { type: { $ref: '#/0' }, flags: 2 } } },
    { $type: 'ResourceType', name: 'Acme.Web/sites@2024-01-01', body: { $ref: '#/1' } },
  ]);
  const site =
    'provider "azapi" {}\nresource "azapi_resource" "a" {\n  type = "Acme.Web/sites@2024-01-01"\n  body = { state = "on" }\n}\n';
  const cwd = scratch({ 'site/main.tf': site, 'site/web.json': types, 'outside.json': types });
  const naming = (path) =>
    writeFiles(cwd, { 'site/.patchwindow-lint.json': JSON.stringify({ azapiTypes: [path] }) });
  expect(codes(cwd, 'site', '--types', 'outside.json')).toEqual(['azapi-read-only']);
  naming('web.json');
  expect(codes(cwd, 'site')).toEqual(['azapi-read-only']);
  naming('../outside.json');
  expect(patchwindow(cwd, ['lint', 'site'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('leads outside'),
  });
});
