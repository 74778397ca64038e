import type { ProjectFile } from '../../project/schema';
import { joinPath } from '../../support/paths';
import type { RootChoices, RootInputs } from '../resource-instance';

/** What a project file in the folder `home` remembers for each root. All paths are from the top of the source. */
export function rememberedInputs(roots: ProjectFile['roots'], home: string): Map<string, RootChoices> {
  const placed = (paths: readonly string[] = []): string[] => paths.map((path) => joinPath(home, path));
  return new Map(
    Object.entries(roots ?? {}).map(
      ([root, { varFiles, values = {}, environments = {} }]): [string, RootChoices] => {
        const named = Object.entries(environments).map(([name, own]): [string, RootInputs] => [
          name,
          { varFiles: [...placed(varFiles), ...placed(own.varFiles)], values: { ...values, ...own.values } },
        ]);
        // Beside named environments, the root's own files and values are common to all of them.
        const choices =
          named.length > 0
            ? { varFiles: [], values: {}, environments: new Map(named) }
            : { varFiles: placed(varFiles), values };
        return [joinPath(home, root), choices];
      },
    ),
  );
}
