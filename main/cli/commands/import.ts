import { basename, resolve } from 'node:path';
import { Option, type Command } from 'commander';
import { describeUnread } from '../../../shared/code/unread';
import { adoptionWays, type AdoptionWay, type ProjectFile } from '../../../shared/project/schema';
import { emptyProject } from '../../../shared/project/templates';
import { UserError } from '../../../shared/support/user-error';
import { quoted } from '../../../shared/support/words';
import {
  addNewProjectOptions,
  claimOutput,
  importFrom,
  narrowed,
  writeAndReport,
  type NewProjectOptions,
} from '../new-project';
import { addCommand } from '../options';
import { loadSource, type LoadedSource } from '../source';

/**
 * The schedules come with the starts that they had before a pause, so the freezes must come too. A file that is
 * overwritten also keeps what it holds for the code, since some of that may be left out.
 */
function startingPoint(loaded: LoadedSource, path: string): ProjectFile | undefined {
  const { settings, folder, base } = loaded;
  if (!settings) return undefined;
  const { rings, freezes, pausesUntil, soakHours, maxGapDays, subscriptionNames } = settings.project.file;
  const { ringOf, schedulesInCode, roots, inventory } = settings.project.file;
  const forCode =
    resolve(path) === resolve(settings.path) ? { ringOf, schedulesInCode, roots, inventory } : {};
  const programme = { rings, freezes, pausesUntil, soakHours, maxGapDays, subscriptionNames };
  return { ...emptyProject(basename(resolve(folder, base))), ...programme, ...forCode };
}

async function importCode(
  argument: string,
  options: NewProjectOptions & { adopt?: AdoptionWay },
): Promise<void> {
  const { adopt = null, root, now = Date.now() } = options;
  const loaded = narrowed(await loadSource(argument, options), root);
  const path = await claimOutput(loaded, options);
  if (path === null) return;
  if (loaded.inCode.schedules.length === 0)
    throw new UserError(
      describeUnread(loaded.inCode.roots) ??
        `No schedule was found in the code of ${quoted(root ?? argument)}.`,
    );
  await writeAndReport(
    loaded,
    { path, ...importFrom(loaded, path, { adopt, into: startingPoint(loaded, path) }, now) },
    options,
  );
}

export function addImport(program: Command): void {
  const command = addCommand(
    program,
    'import <source>',
    'create a project file from the schedules in existing Terraform, ARM or Bicep',
    'import . --out patchwindow.json --adopt moved',
  );
  addNewProjectOptions(command)
    .addOption(
      new Option(
        '--adopt <blocks>',
        'make the export take over the deployed resources with Terraform moved or import blocks, instead of creating new ones',
      ).choices(adoptionWays),
    )
    .action(importCode);
}
