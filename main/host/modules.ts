import { createHash } from 'node:crypto';
import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Output } from '../../shared/api/operations';
import { lintSettingsName } from '../../shared/lint/settings';
import type { TextChange } from '../../shared/module/draft';
import { UserError } from '../../shared/support/user-error';
import { resolveInside } from '../workspace/confine';
import { readText } from '../workspace/files';
import { listModuleFiles, readModuleSource } from '../workspace/module-source';
import { changedOnDisk, writeChanges } from '../workspace/write-changes';

async function stampOf(folder: string, paths: readonly string[]): Promise<string> {
  const stats = await Promise.all(paths.map((path) => stat(join(folder, path)).catch(() => null)));
  const facts = stats.map((each, index) => [paths[index], each?.size, each?.mtimeMs, each?.ctimeMs]);
  return createHash('sha256').update(JSON.stringify(facts)).digest('hex');
}

/** The page asks often, so that it follows edits made elsewhere. The stamp spares it the files. */
export async function readModulesUnlessSame(
  folder: string,
  known: string | null,
): Promise<Output<'modules.read'>> {
  const paths = [...(await listModuleFiles(folder)), lintSettingsName];
  const stamp = await stampOf(folder, paths);
  if (stamp === known) return null;
  const { files, unreadable } = await readModuleSource(folder, paths);
  return { stamp, files: [...files], unreadable: [...unreadable] };
}

export async function writeModules(folder: string, changes: readonly TextChange[]): Promise<boolean> {
  if ((await changedOnDisk(folder, changes)).length > 0) return false;
  await writeChanges(folder, changes);
  return true;
}

export async function readTypesText(folder: string, path: string): Promise<string> {
  const text = await readText(await resolveInside(folder, path), path);
  if (text === null) throw new UserError(`Cannot read ${path}: there is no such file.`);
  return text;
}
