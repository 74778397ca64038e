import type { Command } from 'commander';
import { rules } from '../../shared/checks/all-rules';
import { checkEstate, checkProgramme, checkProject } from '../../shared/checks/check';
import { worstFirst } from '../../shared/diagnostics/finding';
import { exportOptions } from '../../shared/emit/options';
import { coverageOf } from '../../shared/programme/coverage/coverage';
import type { Instant } from '../../shared/time/calendar';
import {
  addReportOptions,
  placeFindings,
  placeProgrammeFindings,
  report,
  type PlacedFinding,
  type ReportOptions,
} from './findings';
import { addInventoryOption, loadInventory, type InventoryOptions } from './inventory';
import { addCommand, addSourceOptions, type SourceOptions } from './options';
import { loadEstate, programmeIn, type LoadedProject } from './source';

async function checkLoadedProject(source: LoadedProject, now: Instant): Promise<PlacedFinding[]> {
  const { project } = source;
  // A project that names no layout may get it from the export command's flags.
  if (!project.file.export?.layout) return placeFindings(checkProject(project, now), source);
  const { checkForExport } = await import('../../shared/emit/export');
  return placeFindings(checkForExport(project, exportOptions(project.file), now), source);
}

async function check(
  path: string,
  { now = Date.now(), ...options }: ReportOptions & SourceOptions & InventoryOptions,
): Promise<void> {
  const loaded = await loadEstate(path, options);
  const programme = programmeIn(loaded);
  const coverage = coverageOf(programme, await loadInventory(loaded, options));
  const [project] = loaded.projects;
  const findings = [
    ...(project ? await checkLoadedProject(project, now) : []),
    ...placeProgrammeFindings(checkEstate(loaded.estate, now), loaded),
    ...placeProgrammeFindings(checkProgramme(programme, coverage, now), loaded),
  ];
  report(worstFirst(findings), rules, options);
}

export function addCheck(program: Command): void {
  const command = addCommand(
    program,
    'check <source>',
    'report what is wrong with the schedules',
    'check . --strict',
  );
  addReportOptions(addInventoryOption(addSourceOptions(command))).action(check);
}
