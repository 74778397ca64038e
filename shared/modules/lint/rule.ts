import type { Severity } from '../../diagnostics/finding';
import { lastPartOf } from '../../support/paths';
import { blocksOf } from '../../syntax/hcl/query';
import type { HclFile, Range } from '../../syntax/hcl/syntax';
import type { TypeTable } from '../azapi/type-table';
import type { Operation } from '../tree/editor';
import type { Module, Placed } from '../tree/module';
import { fileNames } from '../tree/principles';
import type { ModuleTree, Role } from '../tree/tree';

export interface CodeFix {
  readonly label: string;
  /** Safe fixes change nothing for callers or in a plan that the finding does not ask for. `--fix` makes only those. */
  readonly isSafe: boolean;
  /** It may use ranges in the finding's own file. Anything else it looks up in the editor. */
  readonly apply: Operation;
}

/** What a rule has found. */
export interface LintReport {
  readonly file: HclFile;
  readonly range: Range;
  readonly message: string;
  /** Where it differs from the rule's. */
  readonly severity?: Severity;
  readonly fixes?: readonly CodeFix[];
}

export interface LintContext {
  readonly tree: ModuleTree;
  readonly module: Module;
  readonly role: Role;
  /** The user's own azapi types, besides the built-in ones. */
  readonly types: readonly TypeTable[];
}

export interface LintRule {
  readonly code: string;
  readonly severity: Severity;
  /** One sentence on what must hold. */
  readonly summary: string;
  readonly roles: readonly Role[];
  readonly check: (context: LintContext) => Iterable<LintReport>;
}

export interface CodeFinding {
  readonly code: string;
  readonly severity: Severity;
  readonly message: string;
  /** Of the module. */
  readonly folder: string;
  readonly path: string;
  readonly range: Range;
  readonly line: number;
  readonly column: number;
  readonly fixes: readonly CodeFix[];
}

export const moduleRoles: readonly Role[] = ['brick', 'wrapper'];
export const allRoles: readonly Role[] = [...moduleRoles, 'deployment'];

/** Where a finding about a whole block points: its type and labels. */
export function headOf({ file, block }: Placed): Pick<LintReport, 'file' | 'range'> {
  return {
    file,
    range: { start: block.start, end: block.labels.at(-1)?.end ?? block.start + block.type.length },
  };
}

/** Where a finding about something that the module lacks points: the terraform block, or the start of its code. */
export function startOf({ settings, files }: Module): Pick<LintReport, 'file' | 'range'> | undefined {
  const blocks = files.flatMap((file) =>
    blocksOf(file)
      .slice(0, 1)
      .map((block) => ({ file, block })),
  );
  const first =
    settings[0] ?? blocks.find(({ file }) => lastPartOf(file.path) === fileNames.main) ?? blocks[0];
  return first && headOf(first);
}
