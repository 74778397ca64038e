import { Option, type Command } from 'commander';
import { adoptionWays, type AdoptionWay } from '../../shared/project/schema';
import { UserError } from '../../shared/support/user-error';
import {
  addNewProjectOptions,
  claimOutput,
  importFrom,
  narrowed,
  writeAndReport,
  type NewProjectOptions,
} from './new-project';
import { addCommand } from './options';
import { loadEstate } from './source';

async function importCode(
  argument: string,
  options: NewProjectOptions & { adopt?: AdoptionWay },
): Promise<void> {
  const { adopt = null, root, now = Date.now() } = options;
  const loaded = narrowed(await loadEstate(argument, options), root);
  const path = await claimOutput(options);
  if (path === null) return;
  if (loaded.estate.schedules.length === 0)
    throw new UserError(
      `No schedule was found in the code of ${root ?? argument}. patchwindow check names what could not be read.`,
    );
  await writeAndReport(loaded, { path, ...importFrom(loaded, path, { adopt }, now) }, options);
}

export function addImport(program: Command): void {
  const command = addCommand(
    program,
    'import <source>',
    'make a project from existing code',
    'import . --out patchwindow.json --adopt moved',
  );
  addNewProjectOptions(command)
    .addOption(
      new Option('--adopt <blocks>', 'let the export take over the deployed resources').choices(adoptionWays),
    )
    .action(importCode);
}
