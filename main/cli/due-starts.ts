import { UserError } from '../../shared/support/user-error';
import type { Instant } from '../../shared/time/calendar';
import { edit, type EditRequest } from '../../shared/workspace/edit/edit';
import { withState } from '../../shared/workspace/edit/verdict';
import { writeChanges } from '../files/write-changes';
import { explain } from './commands/set-plan';
import { objectionsAsText } from './guard';
import { shownPath, type LoadedSource } from './source';
import { allChangesOf, diffOf } from './writings';

/** What was done, also as `--json` prints it. */
export interface Fixed {
  /** The files that were written. */
  readonly files: readonly string[];
  /** The schedules whose starts were moved. */
  readonly moved: readonly string[];
  readonly refused: readonly { readonly schedule: string; readonly reason: string }[];
  readonly notes: readonly string[];
}

export interface Written extends Fixed {
  /** The same for people, with the diffs. */
  readonly said: readonly string[];
}

/** For the edits that move the starts which are due. No flag lets one do more than that. */
export async function writeDueStarts(
  loaded: LoadedSource,
  request: EditRequest,
  now: Instant,
): Promise<Written> {
  const plan = edit(loaded, request, now);
  if (plan.objections.length > 0)
    throw new UserError(
      `${objectionsAsText(plan.objections)}\nNothing was written. Move each start with set, which takes --all.`,
    );
  const changes = allChangesOf(plan, loaded);
  await writeChanges(loaded.folder, changes);
  const refused = withState('refused', plan).map((each) => ({
    schedule: each.member.schedule.name,
    reason: explain(each, loaded),
  }));
  const said = [
    ...plan.changes.map((change) => `${diffOf(change, loaded)}\n`),
    ...plan.notes.map((note) => `Note: ${note}`),
    ...refused.map(({ schedule, reason }) => `${schedule} was not changed. ${reason}`),
  ];
  const files = changes.map(({ path }) => shownPath(loaded.folder, path, loaded.argument));
  const outcome = changes.map(
    ({ before }, index) => `${before === null ? 'Created' : 'Changed'} ${files[index]}.`,
  );
  return {
    files,
    moved: withState('changed', plan).map(({ member }) => member.schedule.name),
    refused,
    notes: plan.notes,
    said: [...said, ...outcome],
  };
}
