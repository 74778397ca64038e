import { dirname, relative } from 'node:path';
import { Option, type Command } from 'commander';
import type { FileChange } from '../../../shared/api/operations';
import { exportProject, type Export } from '../../../shared/export/export';
import { exportOptions } from '../../../shared/export/options';
import { exportedBefore } from '../../../shared/export/record/exported-before';
import { replacementNotice } from '../../../shared/export/replacement';
import { isRebootOverride } from '../../../shared/export/terraform/reboot-override';
import { readMachineList } from '../../../shared/programme/coverage/list/read';
import { formatTraits, type Target } from '../../../shared/project/export-formats';
import { exportFormats, exportLayouts } from '../../../shared/project/schema';
import { UserError } from '../../../shared/support/user-error';
import { counted } from '../../../shared/support/words';
import { compareExport } from '../../../shared/workspace/effect/exported';
import { resolveInside } from '../../files/confine';
import { realDisk } from '../../files/disk';
import { prepareExport, type ExportPlan, writeExport } from '../../files/export-plan';
import { machineListOf, readInventory } from '../../files/inventory';
import { filesOfProject } from '../../files/overwrite';
import { finishInterrupted } from '../../files/stage';
import { effectAsJson, effectAsText, sizeForJson } from '../effect';
import { findingsAsText, placeFindings } from '../findings';
import { addInventoryOption, type InventoryOptions } from '../inventory';
import { addCommand, addReachOption, exitStatus, type ClockOptions, type ReachOptions } from '../options';
import { loadProject } from '../project-source';
import { print, printError, printJson, table } from '../terminal';

interface ExportCommandOptions extends ClockOptions, ReachOptions, InventoryOptions, Partial<Target> {
  readonly out?: string;
  readonly check?: boolean;
  readonly force?: boolean;
  readonly json?: boolean;
}

interface Result {
  readonly outcome: 'written' | 'current' | 'stale' | 'refused' | 'errors';
  readonly summary: string;
  readonly changes: readonly FileChange[];
}

async function carryOut(
  plan: ExportPlan,
  { notKept, stateMove }: Export,
  { check, force }: ExportCommandOptions,
): Promise<Result> {
  const { folder } = plan;
  // That file is left out until a changed reboot setting has been applied, which a check cannot know.
  const mayWait = ({ action, path }: FileChange): boolean => action === 'create' && isRebootOverride(path);
  const changes = plan.changes.filter((change) => change.action !== 'keep' && !(check && mayWait(change)));
  const edited = changes.filter(({ handEdited }) => handEdited);
  if (check && changes.length > 0) return { outcome: 'stale', changes, summary: `${folder} is out of date.` };
  if (edited.length > 0 && !force) {
    const summary = `Nothing was written: ${counted(edited.length, 'file')} in ${folder} would lose work done by hand. Use --force to overwrite or delete them.`;
    return { outcome: 'refused', changes: edited, summary };
  }
  if (notKept.length > 0 && changes.length > 0 && !force) {
    const summary = `Nothing was written: ${counted(notKept.length, 'adopted resource')} would not be kept as they are in Azure. Fix what the notes above name, or use --force to accept that.`;
    return { outcome: 'refused', changes: [], summary };
  }
  if (stateMove !== null && changes.length > 0 && !force) {
    const summary =
      'Nothing was written. Move the Terraform state as the note above says, then export with --force.';
    return { outcome: 'refused', changes: [], summary };
  }
  const replaced = replacementNotice(plan.changes);
  if (replaced && !force) {
    const summary = `Nothing was written. ${replaced} To delete them, use --force.`;
    return { outcome: 'refused', changes: [], summary };
  }
  if (!check) await writeExport(plan);
  return changes.length > 0
    ? { outcome: 'written', changes, summary: `Changed ${counted(changes.length, 'file')} in ${folder}.` }
    : { outcome: 'current', changes, summary: `${folder} is up to date.` };
}

/** A folder typed on the command line may be anywhere. One that came with the repository may not. */
async function defaultFolder(projectPath: string, out: string): Promise<string> {
  return relative('.', await resolveInside(dirname(projectPath), out, 'pass it with --out')) || '.';
}

async function exportCode(path: string, asked: ExportCommandOptions): Promise<void> {
  if (asked.format && asked.layout === 'embed' && !formatTraits[asked.format].canEmbed)
    throw new UserError(`--layout embed is for Terraform, not for --format ${asked.format}.`);
  const source = await loadProject(path, realDisk, asked.allow);
  const { project } = source;
  const options = exportOptions(project.file, asked);
  const folder = asked.out ?? (await defaultFolder(source.path, options.out));
  if (!asked.check) await finishInterrupted(folder);
  const list =
    asked.inventory === undefined
      ? await machineListOf(project.file, dirname(source.path))
      : { path: asked.inventory, saved: await readInventory(asked.inventory, asked.inventory) };
  const read = [...filesOfProject(project.file, source.path), ...(asked.inventory ? [asked.inventory] : [])];
  const [machines, now] = [list && readMachineList(list.saved, list.path), asked.now ?? Date.now()];
  const { exported, plan } = await prepareExport(folder, project.file, options, read, (last) =>
    exportProject(project, options, now, { last, machines }),
  );
  const findings = placeFindings(exported.findings, source);
  const { outcome, summary, changes }: Result = plan
    ? await carryOut(plan, exported, asked)
    : { outcome: 'errors', changes: [], summary: 'Nothing was written, because of the errors above.' };
  const succeeded = outcome === 'written' || outcome === 'current';
  process.exitCode = succeeded ? exitStatus.fine : exitStatus.findings;

  const last =
    plan && (outcome === 'written' || outcome === 'stale') ? exportedBefore(plan.changes) : undefined;
  const file = { ...project.file, export: { ...project.file.export, format: options.format } };
  const { report: effect, problem } = last?.files.length
    ? compareExport(last, { file, machines: machines ?? null }, now, asked.json ? sizeForJson : undefined)
    : {};
  const notices = [...(plan?.notices ?? []), ...(problem ? [problem] : [])];

  if (asked.json) {
    const files = changes.map((change) => ({
      path: change.path,
      action: change.action,
      handEdited: change.handEdited,
    }));
    return printJson({ outcome, files, notices, findings, ...(effect && { effect: effectAsJson(effect) }) });
  }
  if (findings.length > 0) printError(`${findingsAsText(findings)}\n`);
  const rows = changes.map((change) => [
    change.action,
    change.path,
    change.handEdited ? '(edited by hand)' : '',
  ]);
  const report = [
    effect && `${effectAsText(effect)}\n`,
    table(rows, '  '),
    ...notices.map((notice) => `Note: ${notice.replaceAll('\n', '\n  ')}`),
    summary,
  ]
    .filter(Boolean)
    .join('\n');
  (succeeded || outcome === 'stale' ? print : printError)(report);
}

export function addExport(program: Command): void {
  const command = addCommand(
    program,
    'export <project>',
    "write a project's schedules as Terraform or an ARM template",
    'export patchwindow.json --out infra --layout embed',
  );
  addInventoryOption(addReachOption(command))
    .option(
      '--out <dir>',
      "the folder to write to (default: the project's export.out, or else terraform/, arm/, or the project's folder for embed)",
    )
    .addOption(new Option('--format <format>', 'what to write (default: terraform)').choices(exportFormats))
    .addOption(
      new Option(
        '--layout <layout>',
        'root writes a new root module; embed adds files to yours (default: root)',
      ).choices(exportLayouts),
    )
    .option('--check', 'write nothing; exit 1 if the folder is out of date')
    .option(
      '--force',
      'write even if that loses edits made by hand, deletes an export in another language or replaces adopted resources; also confirms that you have moved the state',
    )
    .option('--json', 'print JSON')
    .action(exportCode);
}
