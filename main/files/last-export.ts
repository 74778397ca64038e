import { createHash } from 'node:crypto';
import { readdir } from 'node:fs/promises';
import { hasBanner } from '../../shared/code/read/exported';
import { manifestName } from '../../shared/code/read/files';
import type { LastExport } from '../../shared/export/record/recall';
import { parseRecord, type ExportRecord } from '../../shared/export/record/record';
import { topFolder } from '../../shared/project/export-roots';
import { unique } from '../../shared/support/collections';
import { folderOf, joinPath, lastPartOf } from '../../shared/support/paths';
import { UserError } from '../../shared/support/user-error';
import { resolveInside } from './confine';
import { contentOf } from './stage';

// Git and editors on Windows change line ends and add a byte order mark without anyone editing.
export const normalised = (text: string): string => text.replace(/^\ufeff/, '').replaceAll('\r\n', '\n');
export const hashOf = (text: string): string =>
  createHash('sha256').update(normalised(text)).digest('hex').slice(0, 32);

export const recordIn = (text: string | null): ExportRecord | null =>
  text === null ? null : parseRecord(normalised(text));

const template = 'azuredeploy.json';

async function unrecordedIn(
  folder: string,
  root: string,
  record: ExportRecord | null,
): Promise<[string, string][]> {
  const names = await readdir(await resolveInside(folder, root)).catch((): string[] => []);
  if (root !== topFolder && names.includes(manifestName))
    throw new UserError(
      `${root} holds an export of its own. To make it a root of this one, delete its ${manifestName} and its modules folder, and let export overwrite its files.`,
    );
  const hashes = new Map(Object.entries(record?.files ?? {}));
  const found: [string, string][] = [];
  for (const name of names.filter((each) => each.endsWith('.tf') || each === template)) {
    const path = joinPath(root, name);
    const isListed = hashes.has(path);
    // The user's own files may be links to anywhere, and are none of an export's business.
    const text = await contentOf(folder, path).catch((error: unknown) => {
      if (isListed) throw error;
      return null;
    });
    if (text === null || (record?.remembers && hashes.get(path) === hashOf(text))) continue;
    if (isListed || hasBanner(text) || name === template) found.push([path, normalised(text)]);
  }
  return found;
}

/** Without the old code, an upgrade would write no moved block, and the next apply would destroy every schedule. */
function requireOldCode({ files }: ExportRecord, found: ReadonlyMap<string, string>): void {
  const missing = ['main.tf', 'patching.tf', template].find((path) => path in files && !found.has(path));
  if (missing)
    throw new UserError(
      `An earlier Patchwindow exported ${missing}, which is gone from the export folder. Restore it, so that what it deployed can be carried over. If nothing is deployed, delete ${manifestName}.`,
    );
}

/** `roots` are the folders that the project has now. */
export async function readLastExport(folder: string, roots: readonly string[]): Promise<LastExport> {
  const record = recordIn(await contentOf(folder, manifestName));
  const folders = unique([topFolder, ...Object.keys(record?.roots ?? {}), ...roots]);
  const found = await Promise.all(folders.map((root) => unrecordedIn(folder, root, record)));
  const unrecorded = new Map(found.flat());
  if (record && !record.remembers) requireOldCode(record, unrecorded);
  const templates = await Promise.all(
    Object.keys(record?.files ?? {})
      .filter((path) => lastPartOf(path) === template)
      .map(async (path) => [folderOf(path), normalised((await contentOf(folder, path)) ?? '')] as const),
  );
  return { record, unrecorded, templates: new Map(templates) };
}
