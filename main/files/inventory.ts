import { resolve } from 'node:path';
import type { Input } from '../../shared/api/operations';
import { projectFileName, type ProjectFile } from '../../shared/project/schema';
import { joinPath } from '../../shared/support/paths';
import { readSavedList, type SavedList } from '../../shared/support/saved-list';
import { UserError } from '../../shared/support/user-error';
import { isInside, resolveInside } from './confine';
import { readBytes, writeText } from './files';
import { refuseToOverwrite } from './overwrite';

export async function readInventory(path: string, label: string, advice = ''): Promise<SavedList> {
  const name = `the machine list ${label}`;
  const bytes = await readBytes(path, name);
  if (bytes === null) throw new UserError(`Cannot read ${name}: there is no such file.${advice}`);
  return readSavedList(bytes, name);
}

/** The list that a project in `folder` names. It must lie inside that folder. */
export async function readProjectInventory(folder: string, path: string): Promise<SavedList> {
  const advice = ' Put it back, or change "inventory" in patchwindow.json.';
  return readInventory(await resolveInside(folder, joinPath(path), 'pass it with --inventory'), path, advice);
}

/** Null if the project names none. */
export async function machineListOf(
  { inventory }: ProjectFile,
  folder: string,
): Promise<{ path: string; saved: SavedList } | null> {
  const path = inventory?.trim();
  return path ? { path, saved: await readProjectInventory(folder, path) } : null;
}

/** False, with nothing written, if another file is there and `overwrite` is off. */
export async function writeInventory(
  folder: string,
  { path, text, overwrite, read = [] }: Input<'inventory.write'>,
): Promise<boolean> {
  const place = await resolveInside(folder, joinPath(path));
  const spared = [projectFileName, ...read].map((each) => resolve(folder, each));
  await refuseToOverwrite(
    [place],
    spared.filter((each) => isInside(folder, each)),
  );
  const existing = overwrite ? null : await readBytes(place, path);
  if (existing && existing.toString() !== text) return false;
  await writeText(place, text, path);
  return true;
}
