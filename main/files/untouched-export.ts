import { manifestsIn } from '../../shared/code/read/exported';
import { snapshotOf } from '../../shared/code/read/files';
import type { UntouchedExport } from '../../shared/code/read/read-roots';
import { isCode } from '../../shared/modules/tree/file-names';
import { type Source } from '../../shared/modules/tree/tree';
import { unique } from '../../shared/support/collections';
import { folderOf } from '../../shared/support/paths';
import { hashOf } from './last-export';

/**
 * The folders that hold nothing but a project's Terraform export, as its record describes it. One hand edit
 * takes the whole export out, because an edited module would look like a root if its callers were not read.
 */
export function untouchedExportIn(source: Source, projectName: string): UntouchedExport {
  const { code } = snapshotOf(source).listing;
  const own = manifestsIn(source).filter((manifest) => manifest.export.startsWith(`${projectName} as `));
  const found = own.flatMap(({ hashes, modules: home }) => {
    const paths = [...hashes.keys()].filter(isCode);
    const isAsWritten = (path: string): boolean => hashOf(source.files.get(path) ?? '') === hashes.get(path);
    // The user's own files lie beside an embedded export, and may refer to it.
    const hasNoOther = (folder: string): boolean =>
      (code.get(folder) ?? []).every((path) => hashes.has(path));
    const folders = unique(paths.map(folderOf));
    const modules = folders.filter((folder) => folder.startsWith(`${home}/`));
    if (!modules.every(hasNoOther) || !paths.every(isAsWritten)) return [];
    return { modules, roots: folders.filter((folder) => !modules.includes(folder) && hasNoOther(folder)) };
  });
  return { roots: found.flatMap(({ roots }) => roots), modules: found.flatMap(({ modules }) => modules) };
}
