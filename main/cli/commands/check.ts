import type { Command } from 'commander';
import { rules } from '../../../shared/checks/all-rules';
import type { Instant } from '../../../shared/time/calendar';
import { check } from '../../../shared/workspace/check';
import { finishInterrupted } from '../../files/stage';
import type { Fixed } from '../due-starts';
import { addReportOptions, placeProgrammeFindings, report, type ReportOptions } from '../findings';
import { addInventoryOption, withMachines, type InventoryOptions } from '../inventory';
import { addCommand, addSourceOptions, type SourceOptions } from '../options';
import { loadSource } from '../source';
import { print, printError } from '../terminal';

interface CheckFlags extends ReportOptions, SourceOptions, InventoryOptions {
  readonly fix?: boolean;
}

/** With `--json` or `--sarif`, standard output holds nothing else. */
async function fix(path: string, options: CheckFlags, now: Instant): Promise<Fixed | undefined> {
  const loaded = await loadSource(path, options);
  if (await finishInterrupted(loaded.folder)) return fix(path, options, now);
  const { writeDueStarts } = await import('../due-starts');
  const written = await writeDueStarts(loaded, { kind: 'fixes' }, options, now);
  if (!written) return undefined;
  const { said, ...fixed } = written;
  const text = said.length > 0 ? said.join('\n') : 'No finding has a fix that needs no choice.';
  if (options.sarif) printError(text);
  else if (!options.json) print(`${text}\n`);
  return fixed;
}

async function checkSource(path: string, { now = Date.now(), ...options }: CheckFlags): Promise<void> {
  const fixed = options.fix ? await fix(path, options, now) : undefined;
  const loaded = await withMachines(await loadSource(path, options), options);
  report(placeProgrammeFindings(check(loaded, now), loaded), rules, options, fixed && { fixed });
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
    .action(checkSource);
}
