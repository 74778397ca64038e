import { expect, it } from 'vitest';
import { compareModules } from '../../../../../shared/modules/bump/compare';
import { lintRules } from '../../../../../shared/modules/lint/all-rules';
import { fixTree } from '../../../../../shared/modules/lint/fix';
import { lintTree } from '../../../../../shared/modules/lint/lint';
import { perform } from '../../../../../shared/modules/tree/editor';
import { ModuleTree } from '../../../../../shared/modules/tree/tree';

export const brickName = 'terraform-azurerm-acme-storage-store';
export const wrapperName = 'terraform-azurerm-acme-wrapper-site';

export const allRules = { off: [], types: [] };
export const only = (code) => ({
  off: lintRules.map((rule) => rule.code).filter((each) => each !== code),
  types: [],
});

/** A lone text is the `main.tf` of the top folder. */
export function treeOf(files, name = brickName) {
  const entries = typeof files === 'string' ? [['main.tf', files]] : Object.entries<string>(files);
  return new ModuleTree({ name, files: new Map(entries) });
}

export const textsOf = (tree) => Object.fromEntries(tree.source.files);

interface Case {
  /** Of the top folder. */
  name?: string;
  files: string | Record<string, string>;
  /** Each as `path:line message`, or the start of that. The path is left out for `main.tf`. */
  found?: string[];
  /** The files that `--fix` changes. Without this, it must change none. */
  fixed?: Record<string, string | undefined>;
  /** The files that the first finding's first fix changes, where that fix is not safe. */
  offered?: Record<string, string | undefined>;
}

/** One test for each case of a rule. Each also runs with CRLF and a BOM. */
export function ruleTable(code: string, cases: Record<string, Case>) {
  const linesOf = (tree) =>
    lintTree(tree, only(code))
      .filter((finding) => finding.code === code)
      .map(({ path, line, message }) => `${path === 'main.tf' ? '' : `${path}:`}${line} ${message}`);

  it.each(Object.entries(cases))(`${code}: %s`, (_, { name, files, found = [], fixed, offered }) => {
    const tree = treeOf(files, name);
    const lines = linesOf(tree);
    expect(lines.map((line, index) => line.slice(0, found[index]?.length))).toEqual(found);

    const windows = Object.entries<string>(textsOf(tree)).map(([path, text]) => [
      path,
      `\ufeff${text.replaceAll('\n', '\r\n')}`,
    ]);
    expect(linesOf(treeOf(Object.fromEntries(windows), name))).toEqual(lines);

    const after = fixTree(tree, only(code)).tree;
    expect(textsOf(after)).toEqual({ ...textsOf(tree), ...fixed });
    expect(fixTree(after, only(code)).fixed).toEqual([]);
    // What the linter calls safe must not call for a major release.
    for (const { folder } of fixed ? tree.modules.filter(({ isComplete }) => isComplete) : [])
      expect(compareModules(tree, after, folder).reasons.filter(({ level }) => level === 'major')).toEqual(
        [],
      );
    if (!offered) return;
    const [fix] = lintTree(tree, only(code))[0].fixes;
    expect(fix.isSafe).toBe(false);
    expect(textsOf(perform(tree, fix.apply))).toEqual({ ...textsOf(tree), ...offered });
  });
}
