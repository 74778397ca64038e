import { Option, type Command } from 'commander';
import { checkProject } from '../../shared/checks/check';
import { checkForExport, exportOptions } from '../../shared/emit/export';
import { findingsAsSarif, findingsAsText, placeFindings } from './findings';
import { addCommand, exitStatus, type ClockOptions } from './options';
import { loadSource } from './source';
import { print, printJson } from './terminal';

interface CheckOptions extends ClockOptions {
  readonly json?: boolean;
  readonly sarif?: boolean;
  readonly strict?: boolean;
}

async function check(path: string, { now = Date.now(), json, sarif, strict }: CheckOptions): Promise<void> {
  const source = await loadSource(path);
  const { project } = source;
  // A project that names no layout may get it from the export command's flags.
  const found = project.file.export?.layout
    ? checkForExport(project, exportOptions(project.file), now)
    : checkProject(project, now);
  const findings = placeFindings(found, source);
  if (json) printJson({ findings });
  else if (sarif) printJson(findingsAsSarif(findings));
  else print(findingsAsText(findings));
  const fails = findings.some(({ severity }) => severity === 'error' || (strict && severity === 'warning'));
  process.exitCode = fails ? exitStatus.findings : exitStatus.fine;
}

export function addCheck(program: Command): void {
  addCommand(program, 'check <source>', 'report what is wrong with the schedules', 'check . --strict')
    .option('--json', 'print JSON')
    .addOption(new Option('--sarif', 'print SARIF, for pull requests').conflicts('json'))
    .option('--strict', 'exit 1 on warnings too')
    .action(check);
}
