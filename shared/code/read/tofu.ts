import { isExternal } from '../../modules/tree/tree';
import { folderOf } from '../../support/paths';
import type { Root } from '../resource-instance';

const message = 'Files that only OpenTofu reads are not read. Name it .tf to include it.';

/** They are named, so that a schedule in one is not passed over in silence. */
export function unreadTofuFiles(paths: readonly string[], only: string | undefined): Root[] {
  return paths
    .filter(
      (path) =>
        /\.tofu(\.json)?$/.test(path) && !isExternal(path) && (only ?? folderOf(path)) === folderOf(path),
    )
    .map((file) => ({
      path: file,
      language: 'terraform',
      varFiles: { used: [], offered: [] },
      takes: () => false,
      resources: [],
      problems: [{ message, place: { file, line: 1, column: 1 } }],
    }));
}
