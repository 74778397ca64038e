import { stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { Command } from 'commander';
import { severities } from '../../../shared/diagnostics/finding';
import { lintRules } from '../../../shared/modules/lint/all-rules';
import { fixTree, safeFixOf } from '../../../shared/modules/lint/fix';
import { lintModule, lintTree } from '../../../shared/modules/lint/lint';
import type { CodeFinding } from '../../../shared/modules/lint/rule';
import { changesBetween, type TextChange } from '../../../shared/modules/tree/editor';
import type { ModuleTree } from '../../../shared/modules/tree/tree';
import { joinPath } from '../../../shared/support/paths';
import { UserError } from '../../../shared/support/user-error';
import { counted } from '../../../shared/support/words';
import { edit } from '../../../shared/workspace/edit/edit';
import type { Objection } from '../../../shared/workspace/effect/objection';
import { readModuleTree } from '../../files/called-modules';
import { withForwardSlashes } from '../../files/confine';
import { causeOf } from '../../files/files';
import { readLintOptions, readTypesFile } from '../../files/lint-settings';
import { finishInterrupted } from '../../files/stage';
import { writeChanges } from '../../files/write-changes';
import { addReportOptions, report, type PlacedFinding, type ReportOptions } from '../findings';
import { objectionsAsText } from '../guard';
import { addCommand, addReachOption, collect, type ReachOptions } from '../options';
import { judgeWithOtherRoots } from '../other-roots';
import { loadSource } from '../source';
import { print, printError, refuse } from '../terminal';

interface LintFlags extends ReportOptions, ReachOptions {
  readonly fix?: boolean;
  readonly all?: boolean;
  readonly types?: readonly string[];
}

async function loadTree(dir: string, { allow }: ReachOptions): Promise<ModuleTree> {
  const stats = await stat(dir).catch((error: unknown) => {
    throw new UserError(`Cannot read ${dir}: ${causeOf(error)}.`);
  });
  if (!stats.isDirectory()) throw new UserError(`${dir} is a file. Give the folder of a module.`);
  const tree = await readModuleTree(resolve(dir), allow, printError);
  if (tree.modules.length === 0) throw new UserError(`There is no Terraform file in or below ${dir}.`);
  return tree;
}

function placed(
  dir: string,
  { code, severity, message, path, line, column, fixes }: CodeFinding,
): PlacedFinding {
  const file = withForwardSlashes(join(dir, path));
  return { code, severity, message, file, line, column, fixes: fixes.map(({ label }) => label) };
}

function fixedAsText(fixed: readonly PlacedFinding[]): string {
  const lines = fixed.map(({ file, line, code, fixes }) => `  ${file}:${line}  ${code}  ${fixes.join('')}\n`);
  return fixed.length > 0
    ? `Fixed ${counted(fixed.length, 'finding')}:\n${lines.join('')}`
    : 'Nothing was fixed, because no finding can be fixed automatically.\n';
}

/** A fix is meant to change nothing in Azure. The schedules are read as `check` reads them, in every environment. */
async function objectionsToFixes(
  dir: string,
  fixes: readonly TextChange[],
  { allow = [], now = Date.now() }: LintFlags,
): Promise<readonly Objection[]> {
  const loaded = await loadSource(dir, { allow, mayBeEmpty: true });
  const changes = fixes.map((change) => ({ ...change, path: joinPath(loaded.base, change.path) }));
  const edited = edit(loaded, { kind: 'files', changes, asked: [] }, now);
  return (await judgeWithOtherRoots(edited, loaded, { allow }, now)).objections;
}

async function lint(dir: string, flags: LintFlags): Promise<void> {
  if (flags.fix) await finishInterrupted(dir);
  const before = await loadTree(dir, flags);
  const settings = await readLintOptions(dir);
  const given = await Promise.all((flags.types ?? []).map((path) => readTypesFile(path, path)));
  const options = { off: settings.off, types: [...given, ...settings.types] };
  const mended = flags.fix ? fixTree(before, options) : undefined;
  const changes = mended ? changesBetween(before.source.files, mended.tree.source.files) : [];
  const unasked = changes.length > 0 && !flags.all ? await objectionsToFixes(dir, changes, flags) : [];
  if (unasked.length > 0)
    return refuse(
      `${objectionsAsText(unasked, 'The fixes would change patch schedules.')}\nNothing was written. Add --all to accept this.`,
    );
  if (mended) await writeChanges(dir, changes);
  const fixed = mended?.fixed.map((finding) => ({
    ...placed(dir, finding),
    fixes: [safeFixOf(finding)?.label ?? ''],
  }));
  if (fixed && !flags.json) (flags.sarif ? printError : print)(fixedAsText(fixed));

  // Remembering findings takes a walk over all that each module calls, and pays only after a fix.
  const found = mended
    ? lintTree(mended.tree, options)
    : before.modules.flatMap((module) => lintModule(before, module, options));
  const findings = severities.flatMap((severity) => found.filter((finding) => finding.severity === severity));
  report(
    findings.map((finding) => placed(dir, finding)),
    lintRules,
    flags,
    { fixed },
  );
  const fixable = flags.fix || flags.json || flags.sarif ? 0 : found.filter(safeFixOf).length;
  if (fixable > 0) print(`Add --fix to fix ${fixable} of these automatically.`);
}

export function addLint(program: Command): void {
  addReportOptions(
    addReachOption(
      addCommand(
        program,
        'lint <dir>',
        'check Terraform modules for errors and for departures from the module rules',
        'lint modules --fix',
      ),
    ),
  )
    .option('--fix', 'apply the fixes that keep existing module calls working')
    .option('--all', 'with --fix, write the files even if a patch schedule would change')
    .option(
      '--types <file>',
      'a types.json from Azure/bicep-types-az, to check more azapi resource types (may be repeated)',
      collect,
    )
    .action(lint);
}
