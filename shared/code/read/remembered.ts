import type { ProjectFile } from '../../project/schema';
import { joinPath } from '../../support/paths';
import type { RootInputs } from '../resource-instance';

/** What a project file in the folder `home` remembers for each root. All paths are from the top of the source. */
export function rememberedInputs(roots: ProjectFile['roots'], home: string): Map<string, RootInputs> {
  return new Map(
    Object.entries(roots ?? {}).map(([root, { varFiles = [], values = {} }]) => [
      joinPath(home, root),
      { varFiles: varFiles.map((path) => joinPath(home, path)), values },
    ]),
  );
}
