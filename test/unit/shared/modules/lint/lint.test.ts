import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { lintRules } from '../../../../../shared/modules/lint/all-rules';
import { fixByModule, fixTree } from '../../../../../shared/modules/lint/fix';
import { findingsOf, lintTree } from '../../../../../shared/modules/lint/lint';
import { perform } from '../../../../../shared/modules/tree/editor';
import { ModuleTree } from '../../../../../shared/modules/tree/tree';
import { readFiles } from '../../../../support/folders';
import { allRules, brickName, only, textsOf, treeOf } from './linting';

const unprincipled = readFiles('test/fixtures/unprincipled');

it('finds what is wrong with the unprincipled Brick', () => {
  const findings = lintTree(treeOf(unprincipled, 'unprincipled'), allRules);
  const codesOf = (severity) =>
    new Set(findings.filter((each) => each.severity === severity).map(({ code }) => code));
  expect(codesOf('error')).toEqual(new Set(['output-sensitive', 'azapi-read-only']));
  expect(codesOf('info')).toEqual(new Set(['variable-validation']));
  expect(codesOf('warning')).toEqual(
    new Set(
      `variable-snake-case variable-prefix variable-description variable-validation common-variables names-from-caller
      output-whole-object tags-local no-provider-block terraform-version provider-version lifecycle-ignore
      timeouts-variables`.split(/\s+/),
    ),
  );
});

it('has an entry in the manual for each rule, and no other', () => {
  const entries = Array.from(
    readFileSync('docs/reference/lint-rules.md', 'utf8').matchAll(/^### `(.+)`$/gm),
    ([, code]) => code,
  );
  expect(entries.toSorted()).toEqual(lintRules.map(({ code }) => code).toSorted());
});

it('survives a Brick that is only partly typed', () => {
  const [text] = Object.values<string>(unprincipled);
  for (let end = 0; end < text.length; end += 13) {
    const tree = treeOf(text.slice(0, end));
    for (const { range } of lintTree(tree, allRules)) expect(range.end).toBeLessThanOrEqual(end);
  }
});

it('follows long and branching chains of locals', () => {
  const chain = Array.from(
    { length: 3000 },
    (_, n) => `l${n} = { a = local.l${n + 1}, b = local.l${n + 1} }`,
  );
  const uses =
    'resource "azurerm_lb" "a" { name = local.l0 }\noutput "a" { value = local.l0 }\noutput "b" { value = local.l2950 }\n';
  const tree = treeOf(`${uses}locals {\n${chain.join('\n')}\nl3000 = sensitive("x")\n}\n`);
  expect(lintTree(tree, only('names-from-caller'))).toMatchObject([{ line: 1 }]);
  expect(lintTree(tree, only('output-sensitive')).at(-1)).toMatchObject({ line: 3 });
});

describe('linting again', () => {
  const call = 'module "a" {\n  source = "../brick"\n}\n';
  const files = {
    'brick/main.tf': 'variable "a" {}\n',
    'site/main.tf': call,
    'other/main.tf': 'variable "b" {}\n',
  };

  it.each([
    ['brick/main.tf', ['brick', 'site']],
    ['site/more.tf', ['brick', 'site']],
    ['other/main.tf', ['other']],
    ['other/terraform.tfvars', ['other']],
    ['other/README.md', []],
  ])('after an edit of %s, takes only %j', (path, folders) => {
    const before = treeOf(files);
    const known = before.modules.map((module) => findingsOf(before, module, allRules));
    const after = perform(before, (editor) => editor.write(path, '# New\n'));
    const again = after.modules.filter((module) => !known.includes(findingsOf(after, module, allRules)));
    expect(again.map(({ folder }) => folder)).toEqual(folders);
  });
});

describe('syntax', () => {
  it('gives the place of an error, and reports nothing as missing beside it', () => {
    const tree = treeOf({
      'main.tf': 'resource "azurerm_lb" "a" {\n  tags = var.tags\n}\n',
      'terraform.tf': 'terraform {\n  a = = 1\n}\n',
    });
    expect(lintTree(tree, { ...allRules, off: ['syntax'] })).toMatchObject([
      { code: 'syntax', severity: 'error', path: 'terraform.tf', line: 2, column: 7 },
    ]);
  });

  it('reports a file that cannot be read', () => {
    const unreadable = new Map([
      ['a/main.tf', 'Cannot read it.'],
      ['a/README.md', 'Nor this.'],
    ]);
    expect(
      lintTree(new ModuleTree({ name: brickName, files: new Map(), unreadable }), allRules),
    ).toMatchObject([{ code: 'syntax', path: 'a/main.tf', line: 1, column: 1, message: 'Cannot read it.' }]);
  });
});

describe('fixing', () => {
  it('makes the safe fixes, keeps the names that callers use, and has nothing to do a second time', () => {
    const { tree, fixed } = fixTree(treeOf(unprincipled, 'unprincipled'), allRules);
    expect(fixed.map(({ code }) => code).toSorted()).toEqual([
      'azapi-read-only',
      'common-variables',
      'output-sensitive',
      'terraform-version',
      'timeouts-variables',
    ]);
    const [module] = tree.modules;
    expect(module.variables.map(({ name }) => name).toSorted()).toEqual([
      'blob_store_tier',
      'blob_store_timeout_create',
      'replicationType',
      'tags',
    ]);
    expect(module.outputs.map(({ name }) => name)).toEqual(['key', 'tier']);
    expect(fixTree(tree, allRules)).toEqual({ tree, fixed: [] });
  });

  it('can stop after any module', () => {
    const text = 'locals {\n  aB = 1\n}\n';
    const [{ tree }] = fixByModule(
      treeOf({ 'a/main.tf': text, 'b/main.tf': text }),
      only('local-snake-case'),
    );
    expect(textsOf(tree)).toEqual({ 'a/main.tf': 'locals {\n  a_b = 1\n}\n', 'b/main.tf': text });
  });

  it('leaves what is suppressed or turned off', () => {
    const tree = treeOf('locals {\n  aB = 1 # patchwindow-ignore: local-snake-case -- read by a script\n}\n');
    expect(fixTree(tree, { ...allRules, off: ['terraform-version'] }).fixed).toEqual([]);
  });

  it('keeps CRLF and a BOM, and writes new files with the same line ends', () => {
    const { tree } = fixTree(treeOf('\ufefflocals {\r\n  aB = 1\r\n}\r\n'), allRules);
    expect(textsOf(tree)).toEqual({
      'main.tf': '\ufefflocals {\r\n  a_b = 1\r\n}\r\n',
      'terraform.tf': 'terraform {\r\n  required_version = ">= 1.3.0"\r\n}\r\n',
    });
  });
});
