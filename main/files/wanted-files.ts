import { limits, pastLimit } from '../../shared/support/limits';
import type { Contents } from '../../shared/workspace/contents';
import { load } from '../../shared/workspace/load';
import type { Workspace } from '../../shared/workspace/workspace';
import type { Texts } from './module-source';

/** Loads again with the files that the code asks for, until it asks for no more. `fetch` adds those that it may. */
export async function loadInFull(
  contents: Contents,
  fetch: (into: Texts, paths: readonly string[]) => Promise<void>,
): Promise<Workspace> {
  const tried = new Set<string>();
  let workspace = load(contents);
  for (let round = 1; round <= limits.chain + 1; round++) {
    const { inCode } = workspace;
    const isNew = (path: string): boolean => !tried.has(path);
    const wanted = (inCode.wanted.some(isNew) ? inCode.wanted : (inCode.wantedForMachines?.() ?? [])).filter(
      isNew,
    );
    if (wanted.length === 0) break;
    for (const path of wanted) tried.add(path);
    const { name, files, unreadable } = workspace.contents.source;
    const source = { name, files: new Map(files), unreadable: new Map(unreadable) };
    if (round <= limits.chain) await fetch(source, wanted);
    else
      for (const path of wanted)
        source.unreadable.set(path, pastLimit(limits.chain, 'files that each name the next'));
    if (!wanted.some((path) => source.files.has(path) || source.unreadable.has(path))) break;
    workspace = load({ ...contents, source });
  }
  return workspace;
}
