import { useEffect, useMemo, useState } from 'react';
import { filesToCompare } from '../../../../shared/modules/bump/compare';
import {
  digestOf,
  isNamedBy,
  type Digests,
  type FilePattern,
  type ReadFiles,
} from '../../../../shared/modules/bump/read-files';
import { isModulePath } from '../../../../shared/modules/tree/tree';
import { changedKeys } from '../../../../shared/support/collections';
import { joinPath } from '../../../../shared/support/paths';
import { bytesOfFile, textOfFile } from '../../../components/picked-file';
import { ask } from '../../../store/host';
import { attempt } from '../../../store/ui';
import { useWorkingCopy } from '../../../store/workspace/working-copy';
import type { TabProps } from '../props';

/** What the module is compared with. */
export interface Baseline {
  readonly label: string;
  readonly tag?: string;
  /** Its Terraform files, unless they are the saved ones. */
  readonly files?: ReadonlyMap<string, string>;
  readonly digestsOf: (patterns: readonly FilePattern[]) => Promise<Digests>;
}

const digestsAt =
  (tag: string | null) =>
  async (patterns: readonly FilePattern[]): Promise<Map<string, string | null>> =>
    new Map(await ask('modules.readDigests', { tag, patterns: [...patterns] }));

export const savedFiles: Baseline = { label: 'The saved files', digestsOf: digestsAt(null) };

export async function baselineAt(tag: string): Promise<Baseline> {
  return { label: tag, tag, files: new Map(await ask('modules.readAtTag', tag)), digestsOf: digestsAt(tag) };
}

/** The tree with a picked folder in the module's place, so that the Bricks beside it are still found. */
export async function baselineFrom(
  { tree, module: { folder } }: TabProps,
  picked: readonly File[],
): Promise<Baseline> {
  const isBeside = ([path]: readonly [string, unknown]): boolean =>
    folder !== '.' && !path.startsWith(`${folder}/`);
  const placed = picked.map(
    (file) => [joinPath(folder, file.webkitRelativePath.replace(/^[^/]*\//, '')), file] as const,
  );
  const files = new Map([...tree.source.files].filter(isBeside));
  for (const [path, file] of placed) if (isModulePath(path)) files.set(path, await textOfFile(file));
  const digestsOf = async (patterns: readonly FilePattern[]): Promise<Digests> => {
    const digests = new Map([...(await savedFiles.digestsOf(patterns))].filter(isBeside));
    for (const [path, file] of placed)
      if (isNamedBy(patterns, path)) digests.set(path, digestOf(await bytesOfFile(file)));
    return digests;
  };
  return { label: `The folder ${picked[0]?.webkitRelativePath.split('/')[0] ?? ''}`, files, digestsOf };
}

/** The templates and scripts of both versions. Undefined until they have been read for this baseline. */
export function useReadFiles(
  { tree, module }: TabProps,
  baseline: Baseline | undefined,
): ReadFiles | undefined {
  const stored = useWorkingCopy((state) => state.storedCode);
  const patterns = useMemo(() => filesToCompare(tree, module), [tree, module]);
  const [read, setRead] = useState<{ baseline: Baseline; files: ReadFiles }>();
  useEffect(() => {
    if (!baseline) return undefined;
    let isWanted = true;
    const load = async (): Promise<void> => {
      const [before, after] = await Promise.all([baseline.digestsOf(patterns), digestsAt(null)(patterns)]);
      // A schedule's YAML or template may have been edited in another view, and not saved yet.
      for (const path of changedKeys(stored, tree.source.files).filter((each) => after.has(each)))
        after.set(path, digestOf(new TextEncoder().encode(tree.source.files.get(path))));
      if (isWanted) setRead({ baseline, files: { before, after } });
    };
    // A script is changed in another program, so coming back to the window is the time to look again.
    const reload = (): void => attempt(load());
    reload();
    window.addEventListener('focus', reload);
    return () => {
      isWanted = false;
      window.removeEventListener('focus', reload);
    };
  }, [baseline, patterns, stored, tree]);
  return read?.baseline === baseline ? read?.files : undefined;
}
