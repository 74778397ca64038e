import { perform } from '../module/draft';
import type { ModuleTree } from '../module/tree';
import { UserError } from '../support/user-error';
import { lintModule, lintTree, type LintOptions } from './lint';
import type { CodeFinding, CodeFix } from './rule';

export const safeFixOf = ({ fixes }: CodeFinding): CodeFix | undefined => fixes.find(({ isSafe }) => isSafe);

/** A fix that refuses leaves its finding to be reported. */
function attempt(tree: ModuleTree, { apply }: CodeFix): ModuleTree {
  try {
    return perform(tree, apply);
  } catch (error) {
    if (error instanceof UserError) return tree;
    throw error;
  }
}

/** Makes the safe fixes until none is left. */
export function fixTree(start: ModuleTree, options: LintOptions): { tree: ModuleTree; fixed: CodeFinding[] } {
  const fixed: CodeFinding[] = [];
  let tree = start;
  let findings = lintTree(tree, options);
  // Each round mends a finding, and a fix may bring a few more to light. Only fixes that undo each other get this far.
  for (let rounds = 4 * findings.length; rounds > 0 && findings.length > 0; rounds--) {
    const linted = tree;
    const changed = new Set<string>();
    for (const finding of findings) {
      const { folder, path } = finding;
      const fix = safeFixOf(finding);
      // The ranges of a file that has changed are stale, so its other findings wait for the next round.
      if (!fix || tree.source.files.get(path) !== linted.source.files.get(path)) continue;
      const next = attempt(tree, fix);
      if (next.at(folder) === tree.at(folder)) continue;
      tree = next;
      changed.add(folder);
      fixed.push(finding);
    }
    findings = tree.modules.flatMap((module) =>
      changed.has(module.folder) ? lintModule(tree, module, options) : [],
    );
  }
  return { tree, fixed };
}
