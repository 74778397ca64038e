import type { Command } from 'commander';
import { rules } from '../../shared/checks/all-rules';
import { checkProject } from '../../shared/checks/check';
import { checkForExport, exportOptions } from '../../shared/emit/export';
import { addReportOptions, placeFindings, report, type ReportOptions } from './findings';
import { addCommand } from './options';
import { loadSource } from './source';

async function check(path: string, { now = Date.now(), ...options }: ReportOptions): Promise<void> {
  const source = await loadSource(path);
  const { project } = source;
  // A project that names no layout may get it from the export command's flags.
  const found = project.file.export?.layout
    ? checkForExport(project, exportOptions(project.file), now)
    : checkProject(project, now);
  report(placeFindings(found, source), rules, options);
}

export function addCheck(program: Command): void {
  addReportOptions(
    addCommand(program, 'check <source>', 'report what is wrong with the schedules', 'check . --strict'),
  ).action(check);
}
