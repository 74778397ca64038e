import type { CodeSchedules } from '../../shared/code/code-schedules';
import { readCode } from '../../shared/code/read/read-code';
import type { CodeFiles, RootInputs } from '../../shared/code/resource-instance';
import type { Source } from '../../shared/modules/tree/tree';
import { pastLimit } from '../../shared/support/limit';
import { sourceLimits, type Texts } from './module-source';

/** Adds the files that the code asks for to `source`, until it asks for no more. `fetch` adds those that it may. */
export async function readCodeInFull(
  source: Source & Texts,
  fetch: (paths: readonly string[]) => Promise<void>,
  inputsOf: (root: string) => RootInputs,
  only?: string,
  projectName?: string,
  refuse?: CodeFiles['refuse'],
): Promise<CodeSchedules> {
  const tried = new Set<string>();
  for (let round = 1; ; round++) {
    const inCode = readCode(source, inputsOf, only, projectName, refuse);
    const wanted = inCode.wanted.filter((path) => !tried.has(path));
    for (const path of wanted) tried.add(path);
    if (round <= sourceLimits.rounds) await fetch(wanted);
    else if (round > sourceLimits.rounds + 1) return inCode;
    else
      for (const path of wanted)
        source.unreadable.set(path, pastLimit(sourceLimits.rounds, 'files that each name the next'));
    if (!wanted.some((path) => source.files.has(path) || source.unreadable.has(path))) return inCode;
  }
}
