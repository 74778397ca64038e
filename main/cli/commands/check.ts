import { Option, type Command } from 'commander';
import { rules } from '../../../shared/checks/all-rules';
import { alike, fixForAll, grouped, mergedEdits } from '../../../shared/checks/groups';
import type { Finding } from '../../../shared/diagnostics/finding';
import { UserError } from '../../../shared/support/user-error';
import { quoted } from '../../../shared/support/words';
import type { Instant } from '../../../shared/time/calendar';
import { check } from '../../../shared/workspace/check';
import type { EditRequest } from '../../../shared/workspace/edit/edit';
import { finishInterrupted } from '../../files/stage';
import type { Fixed } from '../due-starts';
import { addReportOptions, placeProgrammeFindings, report, type ReportOptions } from '../findings';
import { addInventoryOption, withMachines, type InventoryOptions } from '../inventory';
import { addCommand, addSourceOptions, type SourceOptions } from '../options';
import { loadSource, type LoadedSource } from '../source';
import { print, printError } from '../terminal';

interface CheckFlags extends ReportOptions, SourceOptions, InventoryOptions {
  readonly fix?: boolean;
  readonly fixAll?: string;
}

/** The first fix of every finding of a code, as the Problems panel applies it to a group. */
async function fixingAll(
  code: string,
  source: LoadedSource,
  options: CheckFlags,
  now: Instant,
): Promise<EditRequest> {
  if (!rules.some((rule) => rule.code === code))
    throw new UserError(`There is no finding code ${quoted(code)}.`);
  const loaded = await withMachines(source, options);
  const findings = check(loaded, now).filter((finding) => finding.code === code);
  const fixes = alike(findings).flatMap((same) => fixForAll(same) ?? []);
  if (findings.length > 0 && fixes.length === 0)
    throw new UserError(
      `The ${code} findings have no fix in common, so nothing was written. Fix them one by one.`,
    );
  const { requestFor } = await import('../../../shared/workspace/edit/fix-request');
  return fixes.length > 0 ? requestFor(loaded, mergedEdits(fixes)) : { kind: 'schedules', each: [] };
}

function hintsOnFixingAll(findings: readonly Finding[]): string[] {
  return grouped(findings).flatMap((each) => {
    const fix = 'findings' in each && fixForAll(each.findings);
    return fix ? `To fix like findings together, add --fix-all ${each.findings[0].code}: ${fix.label}.` : [];
  });
}

/** With `--json` or `--sarif`, standard output holds nothing else. */
async function fix(path: string, options: CheckFlags, now: Instant): Promise<Fixed | undefined> {
  const loaded = await loadSource(path, options);
  if (await finishInterrupted(loaded.folder)) return fix(path, options, now);
  const { writeDueStarts } = await import('../due-starts');
  const request = options.fixAll
    ? await fixingAll(options.fixAll, loaded, options, now)
    : { kind: 'fixes' as const };
  const written = await writeDueStarts(loaded, request, options, now);
  if (!written) return undefined;
  const { said, ...fixed } = written;
  const text = said.length > 0 ? said.join('\n') : 'There is nothing to fix automatically.';
  if (options.sarif) printError(text);
  else if (!options.json) print(`${text}\n`);
  return fixed;
}

async function checkSource(path: string, { now = Date.now(), ...options }: CheckFlags): Promise<void> {
  const fixed = options.fix || options.fixAll ? await fix(path, options, now) : undefined;
  const loaded = await withMachines(await loadSource(path, options), options);
  const findings = check(loaded, now);
  report(placeProgrammeFindings(findings, loaded), rules, options, fixed && { fixed });
  if (!options.json && !options.sarif) hintsOnFixingAll(findings).forEach(print);
}

export function addCheck(program: Command): void {
  const command = addCommand(
    program,
    'check <source>',
    'report what is wrong with the schedules',
    'check . --strict',
  );
  addReportOptions(addInventoryOption(addSourceOptions(command)))
    .option('--fix', 'apply the fixes that need no choice, such as a pause that is due')
    .addOption(
      new Option('--fix-all <code>', 'apply the first fix of every finding with this code').conflicts('fix'),
    )
    .action(checkSource);
}
