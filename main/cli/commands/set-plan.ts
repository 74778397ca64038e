import type { CodeSchedule } from '../../../shared/code/code-schedule';
import { describeRefusal, type Refusal } from '../../../shared/support/user-error';
import { counted, listInWords } from '../../../shared/support/words';
import { plainestName, type Candidate } from '../../../shared/workspace/edit/choose';
import type { RewritePlan } from '../../../shared/workspace/edit/plan';
import type { Writings } from '../../../shared/workspace/edit/writings';
import { writeUnlessChanged } from '../../files/write-changes';
import type { ClockOptions, SourceOptions } from '../options';
import { pathFrom } from '../read-source';
import { environmentsShown, shownPath, type LoadedSource } from '../source';
import { print, refuse } from '../terminal';
import { allChangesOf, diffOf } from '../writings';

// Showing what `set` has worked out, and writing it.

export interface SetFlags extends ClockOptions, SourceOptions {
  readonly remove?: boolean;
  readonly copyAs?: string;
  readonly ring?: string;
  readonly all?: boolean;
  readonly dryRun?: boolean;
}

export function candidateOf(loaded: LoadedSource, code: CodeSchedule): Candidate {
  const { schedule, root, resource } = code;
  const environments = environmentsShown(loaded, code);
  return {
    name: schedule.name,
    root: pathFrom(loaded.base, root.path),
    address: resource.address,
    environments,
  };
}

/** The line of code is shown below the reason, so that the user need not open the file. */
export function explain({ reason, place }: Refusal, { source, folder, argument }: LoadedSource): string {
  const text = place && source.files.get(place.file)?.split('\n')[place.line - 1];
  if (!place || text === undefined) return describeRefusal({ reason, place });
  const shown = { ...place, file: shownPath(folder, place.file, argument) };
  return `${describeRefusal({ reason, place: shown })}\n  ${place.line} | ${text.trim()}`;
}

export async function conclude(
  plan: RewritePlan,
  { file }: Writings,
  loaded: LoadedSource,
  flags: SetFlags,
): Promise<void> {
  const { alsoMoves, notes } = plan;
  const changes = allChangesOf(plan, file, loaded);
  if (changes.length === 0) return print('Nothing to change.');
  const { folder, argument, inCode } = loaded;
  const shown = (path: string): string => shownPath(folder, path, argument);
  const others = alsoMoves.map((code) => candidateOf(loaded, code));
  const known = inCode.schedules.filter(({ key }) => !alsoMoves.some((code) => code.key === key));
  const all = [...others, ...known.map((code) => candidateOf(loaded, code))];
  const names = listInWords(others.map((each) => plainestName(each, all)));
  if (names) print(`This is shared, so it also changes ${names}.\n`);
  for (const change of changes) print(diffOf(change, loaded));
  print('');
  for (const note of notes) print(`Note: ${note}`);

  if (names && !flags.all)
    return refuse(`Nothing was written. Add --all to change ${others.length > 2 ? 'them' : names} too.`);
  if (flags.dryRun) return print('Nothing was written, because this is a dry run.');
  const stale = await writeUnlessChanged(folder, changes);
  if (stale.length > 0)
    return refuse(
      `${listInWords(stale.map(shown))} changed meanwhile. Nothing was written, so run it again.`,
    );
  print(`Changed ${counted(changes.length, 'file')}.`);
}
