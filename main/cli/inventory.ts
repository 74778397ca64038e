import { dirname, resolve } from 'node:path';
import type { Command } from 'commander';
import { readMachineList } from '../../shared/programme/coverage/list/read';
import { describeNamed, namedSubscriptions } from '../../shared/programme/coverage/list/subscriptions';
import type { ListedMachine } from '../../shared/programme/coverage/machine';
import { joinPath } from '../../shared/support/paths';
import type { SavedList } from '../../shared/support/saved-list';
import { UserError } from '../../shared/support/user-error';
import { workspaceOf } from '../../shared/workspace/workspace';
import { readInventory, readProjectInventory } from '../files/inventory';
import { pathFrom } from './read-source';
import type { LoadedSource } from './source';
import { printError } from './terminal';

export interface InventoryOptions {
  readonly inventory?: string;
}

export function addInventoryOption(command: Command): Command {
  return command.option(
    '--inventory <file>',
    "a machine list, as JSON, CSV or .xlsx (default: the project's)",
  );
}

/** The list that `--inventory` names, else the project's, else null. */
async function listOf(
  { folder, projects: [source] }: LoadedSource,
  { inventory }: InventoryOptions,
): Promise<ListedMachine[] | null> {
  const read = (list: SavedList, place: string, label: string): ListedMachine[] =>
    readMachineList(list, pathFrom(folder, place), label, (note) => printError(`${label}: ${note}`));
  if (inventory !== undefined) return read(await readInventory(inventory, inventory), inventory, inventory);
  // A project above SOURCE lends it no list: the schedules of most machines would be out of sight.
  const path = source?.project.file.inventory?.trim();
  if (!source || !path) return null;
  const home = dirname(source.path);
  return read(await readProjectInventory(home, path), resolve(home, joinPath(path)), path);
}

/** Only the commands that ask about machines read the list. */
export async function withMachines(loaded: LoadedSource, options: InventoryOptions): Promise<LoadedSource> {
  const machines = await listOf(loaded, options);
  const onNames = describeNamed(namedSubscriptions(loaded.programme, machines));
  if (onNames)
    printError(
      `${onNames} Give each name its ID in patchwindow.json: "subscriptionNames": { "NAME": "ID" }.`,
    );
  return { ...loaded, ...workspaceOf({ ...loaded.contents, machines }, loaded) };
}

/** A change is judged without a list too, so the project's missing list does not stop it. */
export async function withMachinesIfReadable(
  loaded: LoadedSource,
  options: InventoryOptions,
): Promise<LoadedSource> {
  return withMachines(loaded, options).catch((error: unknown) => {
    if (options.inventory !== undefined || !(error instanceof UserError)) throw error;
    printError(`Going on without this list. ${error.message}`);
    return loaded;
  });
}
