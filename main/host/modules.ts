import type { Input, Output } from '../../shared/api/operations';
import { isBicepCode } from '../../shared/code/read/arm/file-kinds';
import { isCodePath } from '../../shared/code/read/files';
import { lintSettingsName } from '../../shared/modules/lint/settings-name';
import type { TextChange } from '../../shared/modules/tree/editor';
import { isModulePath } from '../../shared/modules/tree/tree';
import { unique } from '../../shared/support/collections';
import { requireBuildable } from '../bicep/build-all';
import { listCodeFiles } from '../files/code-files';
import { resolveInside } from '../files/confine';
import { realDisk } from '../files/disk';
import { existing, readText } from '../files/files';
import { stampOf } from '../files/folder';
import { readModuleSource } from '../files/module-source';
import { writeUnlessChanged } from '../files/write-changes';

/** The page asks often, so that it follows edits made elsewhere. The stamp spares it the files. */
export async function readModulesUnlessSame(
  folder: string,
  { stamp: known, alsoWanted }: Input<'modules.read'>,
): Promise<Output<'modules.read'>> {
  const listed = await listCodeFiles(folder, realDisk, (path) => isCodePath(path) || isModulePath(path));
  const inside = alsoWanted.filter((path) => !path.split(/[\\/]/).includes('..'));
  const paths = unique([...listed, lintSettingsName, ...inside]);
  const stamp = await stampOf(folder, paths);
  if (stamp === known) return null;
  const { files, unreadable } = await readModuleSource(folder, paths);
  return { stamp, files: [...files], unreadable: [...unreadable] };
}

export async function writeModules(folder: string, changes: readonly TextChange[]): Promise<boolean> {
  return (await writeUnlessChanged(folder, changes)).length === 0;
}

export async function readTypesText(folder: string, path: string): Promise<string> {
  return existing(await readText(await resolveInside(folder, path), path), path);
}

/** A change to Bicep code is checked by building it, which the user must have allowed. */
export async function checkBicepChanges(
  folder: string,
  changes: readonly TextChange[],
  requireTrust: () => Promise<void>,
): Promise<void> {
  if (!changes.some(({ path }) => isBicepCode(path))) return;
  await requireTrust();
  const source = await readModuleSource(folder, await listCodeFiles(folder));
  await requireBuildable(folder, source, changes);
}
