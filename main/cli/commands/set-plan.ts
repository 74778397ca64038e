import { withSecretsMasked } from '../../../shared/code/mask/mask';
import { describeRefusal, type Refusal } from '../../../shared/support/user-error';
import { counted, listInWords } from '../../../shared/support/words';
import type { Edited } from '../../../shared/workspace/edit/edit';
import { writeUnlessChanged } from '../../files/write-changes';
import { machinesAsText, nothingWritten, objectionsAsText } from '../guard';
import type { InventoryOptions } from '../inventory';
import type { ClockOptions, SourceOptions } from '../options';
import { giveAllRoots, judgeWithOtherRoots } from '../other-roots';
import { shownPath, type LoadedSource } from '../source';
import { print, refuse } from '../terminal';
import { allChangesOf, diffOf, whyNotBuilt } from '../writings';

// Showing what `set` has worked out, and writing it.

export interface SetFlags extends ClockOptions, SourceOptions, InventoryOptions {
  readonly remove?: boolean;
  readonly copyAs?: string;
  readonly ring?: string;
  readonly all?: boolean;
  readonly dryRun?: boolean;
}

/** The line of code is shown below the reason, so that the user need not open the file. */
export function explain({ reason, place }: Refusal, { source, folder, argument }: LoadedSource): string {
  const code = place && source.files.get(place.file);
  const text = place && code && withSecretsMasked(place.file, code, source).split('\n')[place.line - 1];
  if (!place || text === undefined) return describeRefusal({ reason, place });
  const shown = { ...place, file: shownPath(folder, place.file, argument) };
  return `${describeRefusal({ reason, place: shown })}\n  ${place.line} | ${text.trim()}`;
}

export async function conclude(edited: Edited, loaded: LoadedSource, flags: SetFlags): Promise<void> {
  const { notes } = edited;
  const changes = allChangesOf(edited, loaded);
  if (changes.length === 0) return print('Nothing to change.');
  const broken = await whyNotBuilt(edited, loaded);
  if (broken) return refuse(`${explain(broken, loaded)}\nNothing was changed.`);
  const { objections, reachesOutside } = await judgeWithOtherRoots(
    edited,
    loaded,
    flags,
    flags.now ?? Date.now(),
  );
  if (objections.length > 0) print(`${objectionsAsText(objections)}\n`);
  const ofMachines = machinesAsText(edited.effect(), objections).map((line) => `Note: ${line}`);
  print(
    [
      ...changes.map((change) => diffOf(change, loaded)),
      '',
      ...ofMachines,
      ...notes.map((note) => `Note: ${note}`),
    ].join('\n'),
  );

  const advice = reachesOutside && edited.file ? ` ${giveAllRoots}` : '';
  if (objections.length > 0 && !flags.all) return refuse(nothingWritten(objections) + advice);
  if (flags.dryRun) return print('Nothing was written, because this is a dry run.');
  const { folder, argument } = loaded;
  const stale = (await writeUnlessChanged(folder, changes)).map((path) => shownPath(folder, path, argument));
  if (stale.length > 0)
    return refuse(
      `${listInWords(stale)} changed on disk while this command ran. Nothing was written, so run it again.`,
    );
  print(`Changed ${counted(changes.length, 'file')}.`);
}
