import { resolve } from 'node:path';
import { rootKeyOf } from '../../shared/code/resource-instance';
import { treeFor, type TextChange } from '../../shared/modules/tree/editor';
import { folderOf } from '../../shared/support/paths';
import { messageOf } from '../../shared/support/user-error';
import type { Instant } from '../../shared/time/calendar';
import { edit, type Edited } from '../../shared/workspace/edit/edit';
import type { Objection } from '../../shared/workspace/effect/objection';
import { say, value } from '../../shared/workspace/effect/words';
import { reachOf } from '../files/allowed-folders';
import type { ReachOptions } from './options';
import { pathFrom } from './read-source';
import { loadSource, type LoadedSource } from './source';

export const giveAllRoots =
  'To pause only this schedule, run the command on the folder that holds all the root modules.';

/** No other root can use a file that lies in a deployment's own folder. */
function isOwn({ source, inCode }: LoadedSource, { path }: TextChange): boolean {
  const tree = treeFor(source);
  const module = tree.at(folderOf(path));
  return (
    !!module &&
    inCode.roots.some((root) => root.path === module.folder) &&
    tree.roleOf(module) === 'deployment'
  );
}

async function objectionsIn(
  top: string,
  loaded: LoadedSource,
  changes: readonly TextChange[],
  { allow = [] }: ReachOptions,
  now: Instant,
): Promise<readonly Objection[]> {
  const whole = await loadSource(top, {
    allow,
    mayBeEmpty: true,
    bicep: Boolean(loaded.contents.built?.size),
  });
  const rebased = (path: string): string => pathFrom(whole.folder, resolve(loaded.folder, path));
  const judged = new Set(loaded.inCode.everyRoot().map(({ path }) => rebased(path)));
  const asked = whole.inCode
    .everyRoot()
    .flatMap((root) => (judged.has(root.path) ? { root: rootKeyOf(root), action: 'anything' as const } : []));
  const inWhole = changes.map((change) => ({ ...change, path: rebased(change.path) }));
  return edit(whole, { kind: 'files', changes: inWhole, asked }, now).objections;
}

async function objectionsOfOtherRoots(
  loaded: LoadedSource,
  changes: readonly TextChange[],
  options: ReachOptions,
  now: Instant,
): Promise<Objection[]> {
  const place = resolve(loaded.folder, loaded.base);
  const around = reachOf(place, options.allow).filter((folder) => folder !== place);
  if (around.length === 0 || changes.every((change) => isOwn(loaded, change))) return [];
  const found: Objection[] = [];
  for (const top of around) {
    const unread = (error: unknown): Objection[] => [
      {
        kind: 'unread',
        schedule: null,
        sentence: say`Other root modules may use these files, and they cannot be read. ${value(messageOf(error))}`,
      },
    ];
    found.push(...(await objectionsIn(top, loaded, changes, options, now).catch(unread)));
  }
  return found;
}

export interface Judgement {
  readonly objections: readonly Objection[];
  /** Some are of roots outside SOURCE. */
  readonly reachesOutside: boolean;
}

/** SOURCE may be one root of several that share a module or a var-file, so a write is judged by the others too. */
export async function judgeWithOtherRoots(
  { changes, objections }: Edited,
  loaded: LoadedSource,
  options: ReachOptions,
  now: Instant,
): Promise<Judgement> {
  const elsewhere = await objectionsOfOtherRoots(loaded, changes, options, now);
  return { objections: [...objections, ...elsewhere], reachesOutside: elsewhere.length > 0 };
}
