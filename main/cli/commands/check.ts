import type { Command } from 'commander';
import { rules } from '../../../shared/checks/all-rules';
import { checkCodeSchedules, checkProgramme, checkProject } from '../../../shared/checks/check';
import { worstFirst } from '../../../shared/diagnostics/finding';
import { exportOptions } from '../../../shared/export/options';
import { coverageOf } from '../../../shared/programme/coverage/coverage';
import type { Instant } from '../../../shared/time/calendar';
import { finishInterrupted } from '../../files/stage';
import type { Fixed } from '../due-starts';
import {
  addReportOptions,
  placeFindings,
  placeProgrammeFindings,
  report,
  type PlacedFinding,
  type ReportOptions,
} from '../findings';
import { addInventoryOption, loadInventory, type InventoryOptions } from '../inventory';
import { addCommand, addSourceOptions, type SourceOptions } from '../options';
import { loadSource, programmeIn, type LoadedProject } from '../source';
import { print, printError } from '../terminal';

async function checkLoadedProject(source: LoadedProject, now: Instant): Promise<PlacedFinding[]> {
  const { project } = source;
  // A project that names no layout may get it from the export command's flags.
  if (!project.file.export?.layout) return placeFindings(checkProject(project, now), source);
  const { checkForExport } = await import('../../../shared/export/export');
  return placeFindings(checkForExport(project, exportOptions(project.file), now), source);
}

interface CheckFlags extends ReportOptions, SourceOptions, InventoryOptions {
  readonly fix?: boolean;
}

/** With `--json` or `--sarif`, standard output holds nothing else. */
async function fix(path: string, options: CheckFlags, now: Instant): Promise<Fixed> {
  const loaded = await loadSource(path, options);
  if (await finishInterrupted(loaded.folder)) return fix(path, options, now);
  const { writeFixes } = await import('../due-starts');
  const { said, ...fixed } = await writeFixes(loaded, now);
  const text = said.length > 0 ? said.join('\n') : 'No finding has a fix that needs no choice.';
  if (options.sarif) printError(text);
  else if (!options.json) print(`${text}\n`);
  return fixed;
}

async function check(path: string, { now = Date.now(), ...options }: CheckFlags): Promise<void> {
  const fixed = options.fix ? await fix(path, options, now) : undefined;
  const loaded = await loadSource(path, options);
  const programme = programmeIn(loaded);
  const coverage = coverageOf(programme, await loadInventory(loaded, options));
  const [project] = loaded.projects;
  const findings = [
    ...(project ? await checkLoadedProject(project, now) : []),
    ...placeProgrammeFindings(checkCodeSchedules(loaded.inCode, now), loaded),
    ...placeProgrammeFindings(checkProgramme(programme, coverage, now), loaded),
  ];
  report(worstFirst(findings), rules, options, fixed && { fixed });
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
    .action(check);
}
