import { sortedBy } from '../../support/collections';
import { positionOf } from '../../syntax/hcl/query';
import type { TypeTable } from '../azapi/type-table';
import type { Module } from '../tree/module';
import type { ModuleTree } from '../tree/tree';
import { lintRules, optionalCodes } from './all-rules';
import { isAlwaysOn } from './codes';
import { directivesOf } from './directives';
import type { CodeFinding, LintRule, LintReport } from './rule';
import { faultOf } from './rules/suppression';

export interface LintOptions {
  /** Codes of the rules that are turned off. */
  readonly off: readonly string[];
  readonly types: readonly TypeTable[];
}

function toFinding({ code, severity }: LintRule, folder: string, report: LintReport): CodeFinding {
  const { file, range, message, fixes = [] } = report;
  return {
    code,
    severity: report.severity ?? severity,
    message,
    folder,
    path: file.path,
    range: { start: range.start, end: range.end },
    ...positionOf(file, range.start),
    fixes,
  };
}

/** In the order of the files, and of the text in each. */
export function lintModule(tree: ModuleTree, module: Module, { off, types }: LintOptions): CodeFinding[] {
  const role = tree.roleOf(module);
  const directives = new Map(
    module.files.map((file) => [
      file.path,
      directivesOf(file).filter((each) => !faultOf(each, optionalCodes)),
    ]),
  );
  const isSuppressed = ({ code, path, range: { start } }: CodeFinding): boolean =>
    (directives.get(path) ?? []).some(
      ({ codes, reach }) => reach.start <= start && start < reach.end && codes.includes(code),
    );
  const findings = lintRules
    .filter(({ code, roles }) => roles.includes(role) && (isAlwaysOn(code) || !off.includes(code)))
    .flatMap((rule) =>
      Array.from(rule.check({ tree, module, role, types }), (report) =>
        toFinding(rule, module.folder, report),
      ),
    )
    .filter((finding) => !isSuppressed(finding))
    .sort((a, b) => a.range.start - b.range.start);
  return sortedBy(findings, ({ path }) => path);
}

const known = new WeakMap<
  Module,
  { readonly inputs: readonly unknown[]; readonly findings: readonly CodeFinding[] }
>();

/**
 * As `lintModule`, but the same list again until something that it depends on changes: the module, its role,
 * its callers, what it calls, or the options.
 */
export function findingsOf(tree: ModuleTree, module: Module, options: LintOptions): readonly CodeFinding[] {
  const inputs = [options, tree.roleOf(module), ...tree.above(module), ...tree.below(module)];
  const last = known.get(module);
  if (last?.inputs.length === inputs.length && last.inputs.every((each, index) => each === inputs[index]))
    return last.findings;
  const findings = lintModule(tree, module, options);
  known.set(module, { inputs, findings });
  return findings;
}

export function lintTree(tree: ModuleTree, options: LintOptions): CodeFinding[] {
  return tree.modules.flatMap((module) => findingsOf(tree, module, options));
}
