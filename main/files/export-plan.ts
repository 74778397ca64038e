import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { FileChange } from '../../shared/api/operations';
import { hasBanner } from '../../shared/code/read/exported';
import { manifestName } from '../../shared/code/read/files';
import { adoptionFiles } from '../../shared/export/adoption/blocks';
import type { ExportedFiles } from '../../shared/export/deployment';
import type { Export } from '../../shared/export/export';
import { describeExport } from '../../shared/export/options';
import type { LastExport } from '../../shared/export/record/recall';
import { noMemory, printRecord, type Memory } from '../../shared/export/record/record';
import { isHclCode, tofuTwinOf } from '../../shared/modules/tree/file-names';
import type { Target } from '../../shared/project/export-formats';
import { modulesFolder, rootFolders } from '../../shared/project/export-roots';
import type { ProjectFile } from '../../shared/project/schema';
import { sortedBy, unique } from '../../shared/support/collections';
import { folderOf, joinPath, lastPartOf } from '../../shared/support/paths';
import { UserError } from '../../shared/support/user-error';
import { hashOf, normalised, readLastExport, recordIn } from './last-export';
import { refuseToOverwrite } from './overwrite';
import { contentOf } from './stage';
import { writeChanges } from './write-changes';

export { manifestName };

export interface ExportPlan {
  readonly folder: string;
  readonly changes: readonly FileChange[];
  /** Kept apart from the changes, because it is bookkeeping and nobody's to review. */
  readonly manifest: FileChange;
  readonly notices: readonly string[];
  readonly fingerprint: string;
}

function changeOf(
  path: string,
  before: string | null,
  after: string | null,
  lastExported?: string,
): FileChange {
  const isSame = before !== null && after !== null && normalised(before) === after;
  const action = isSame ? 'keep' : after === null ? 'delete' : before === null ? 'create' : 'update';
  return {
    path,
    action,
    before,
    after,
    handEdited: !isSame && before !== null && hashOf(before) !== lastExported,
  };
}

async function foreignRootNotices(
  folder: string,
  files: ExportedFiles,
  ours: ReadonlyMap<string, string>,
  { roots }: Memory,
): Promise<string[]> {
  const notices: string[] = [];
  for (const root of Object.keys(roots)) {
    const setup = joinPath(root, 'terraform.tf');
    if (!files.has(setup) || ours.has(setup)) continue;
    const entries = await readdir(join(folder, root)).catch(() => []);
    // A new root is given its backend first, so that a state can be moved to it.
    const isForeign = (name: string): boolean =>
      isHclCode(name) && name !== 'backend.tf' && !ours.has(joinPath(root, name));
    if (entries.some(isForeign))
      notices.push(
        `${root === '.' ? 'This folder' : root} holds Terraform code already. To add to that root module, use the embed layout.`,
      );
  }
  return notices;
}

/** Without this, the user's own outputs.tf would look like an exported file that someone had edited. */
function takenNameNotices(changes: readonly FileChange[], ours: ReadonlyMap<string, string>): string[] {
  if (ours.size === 0) return [];
  return changes
    .filter(({ path, action, before }) => action === 'update' && !ours.has(path) && !hasBanner(before ?? ''))
    .map(({ path }) => `${path} is your own file, and the export needs that name. Rename yours to keep it.`);
}

function lostAdoptionNotices(changes: readonly FileChange[]): string[] {
  const names: readonly string[] = Object.values(adoptionFiles);
  return changes
    .filter(({ path, action }) => action === 'delete' && names.includes(lastPartOf(path)))
    .map(({ path }) => `${path} goes. Unless it has been applied, the next plan destroys what it adopts.`);
}

/** OpenTofu would pass over the exported file, and destroy what that declares. */
async function refuseShadowed(folder: string, files: ExportedFiles): Promise<void> {
  for (const path of files.keys()) {
    const twin = tofuTwinOf(path);
    if (twin !== path && (await contentOf(folder, twin)) !== null)
      throw new UserError(
        `The export needs the name ${path}, and OpenTofu would read your ${twin} in its place. Rename your file, and export again.`,
      );
  }
}

/** Root by root, and then the modules. */
const readingOrder = (path: string): string =>
  `${path.startsWith(`${modulesFolder}/`)} ${folderOf(path)} ${lastPartOf(path)}`;

/** Compares the files with what is on disk. It writes nothing. */
export async function planExport(
  folder: string,
  files: ExportedFiles,
  description: string,
  memory: Memory = noMemory,
): Promise<ExportPlan> {
  await refuseShadowed(folder, files);
  const manifestText = await contentOf(folder, manifestName);
  const last = recordIn(manifestText);
  const lastExport = new Map(Object.entries(last?.files ?? {}));
  const paths = sortedBy(unique([...files.keys(), ...lastExport.keys()]), readingOrder);
  const found = await Promise.all(
    paths.map(async (path) =>
      changeOf(path, await contentOf(folder, path), files.get(path) ?? null, lastExport.get(path)),
    ),
  );
  const changes = found.filter(({ before, after }) => before !== null || after !== null);
  const hashes = changes.flatMap(({ path, after }) =>
    after === null ? [] : [[path, hashOf(after)] as const],
  );
  const manifest = printRecord({ ...memory, export: description, files: Object.fromEntries(hashes) });
  return {
    folder,
    changes,
    manifest: changeOf(manifestName, manifestText, manifest),
    notices: [
      ...(!last || last.export === description
        ? []
        : [
            `This replaces another export, ${last.export}. If that is deployed, read the next plan for what it destroys.`,
          ]),
      ...(await foreignRootNotices(folder, files, lastExport, memory)),
      ...takenNameNotices(changes, lastExport),
      ...lostAdoptionNotices(changes),
    ],
    fingerprint: hashOf(JSON.stringify([folder, changes])),
  };
}

/** From what the folder holds to the plan. `read` are the files that the export is made from. The window has `emit` run on a thread of its own. */
export async function prepareExport(
  folder: string,
  file: ProjectFile,
  target: Target,
  read: readonly string[],
  emit: (last: LastExport) => Export | Promise<Export>,
): Promise<{ exported: Export; plan: ExportPlan | null }> {
  const exported = await emit(await readLastExport(folder, rootFolders(file)));
  if (!exported.files) return { exported, plan: null };
  const plan = await planExport(folder, exported.files, describeExport(file, target), exported.memory);
  const written = [...plan.changes, plan.manifest].filter(({ action }) => action !== 'keep');
  await refuseToOverwrite(
    written.map(({ path }) => join(folder, path)),
    read,
  );
  return { exported, plan: { ...plan, notices: [...plan.notices, ...exported.notices] } };
}

/** The caller has settled whether hand edits may be lost. */
export function writeExport({ folder, changes, manifest }: ExportPlan): Promise<void> {
  return writeChanges(
    folder,
    [...changes, manifest].filter(({ action }) => action !== 'keep'),
  );
}
