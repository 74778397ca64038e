import { UserError } from '../../support/user-error';
import { perform } from '../tree/editor';
import type { Module } from '../tree/module';
import type { ModuleTree } from '../tree/tree';
import { findingsOf, type LintOptions } from './lint';
import type { CodeFinding, CodeFix } from './rule';

export const safeFixOf = ({ fixes }: CodeFinding): CodeFix | undefined => fixes.find(({ isSafe }) => isSafe);

/** A fix that refuses leaves its finding to be reported. */
function attempt(tree: ModuleTree, finding: CodeFinding): ModuleTree {
  const fix = safeFixOf(finding);
  try {
    return fix ? perform(tree, fix.apply) : tree;
  } catch (error) {
    if (error instanceof UserError) return tree;
    throw error;
  }
}

/** One fix at a time, because each moves the text and may change whether the next is safe. */
function fixModule(
  start: ModuleTree,
  folder: string,
  options: LintOptions,
  fixed: CodeFinding[],
): ModuleTree {
  let tree = start;
  let budget: number | undefined;
  for (let module: Module | undefined = tree.at(folder); module; module = tree.at(folder)) {
    const findings = findingsOf(tree, module, options);
    // A fix may bring a few more findings to light. Only fixes that undo each other use this up.
    budget ??= 4 * findings.length;
    const made =
      budget-- > 0 && findings.find((finding) => (tree = attempt(tree, finding)).at(folder) !== module);
    if (!made) break;
    fixed.push(made);
  }
  return tree;
}

export interface Fixing {
  readonly tree: ModuleTree;
  readonly fixed: CodeFinding[];
}

/** Makes the safe fixes, and pauses after each module with all that is done so far. To stop there is safe. */
export function* fixByModule(start: ModuleTree, options: LintOptions, only?: string): Generator<Fixing> {
  const fixed: CodeFinding[] = [];
  let tree = start;
  // A fix in a Brick can make one safe in its callers, one level in each pass.
  for (let passes = start.modules.length; passes > 0; passes--) {
    const before = tree;
    for (const folder of only === undefined ? before.modules.map((each) => each.folder) : [only]) {
      tree = fixModule(tree, folder, options, fixed);
      yield { tree, fixed };
    }
    if (tree === before) return;
  }
}

/** Makes the safe fixes until none is left, in every module or `only` in the one in that folder. */
export function fixTree(start: ModuleTree, options: LintOptions, only?: string): Fixing {
  let last: Fixing = { tree: start, fixed: [] };
  for (const step of fixByModule(start, options, only)) last = step;
  return last;
}
