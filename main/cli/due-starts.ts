import type { Instant } from '../../shared/time/calendar';
import { edit, type EditRequest } from '../../shared/workspace/edit/edit';
import { withState } from '../../shared/workspace/edit/verdict';
import { writeChanges } from '../files/write-changes';
import { explain } from './commands/set-plan';
import { objectionsAsText } from './guard';
import type { ReachOptions } from './options';
import { giveAllRoots, judgeWithOtherRoots } from './other-roots';
import { shownPath, type LoadedSource } from './source';
import { refuse } from './terminal';
import { allChangesOf, diffOf, whyNotBuilt } from './writings';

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

/** For the edits that move the starts which are due. One that would do more is refused, and gives undefined. */
export async function writeDueStarts(
  loaded: LoadedSource,
  request: EditRequest,
  options: ReachOptions,
  now: Instant,
): Promise<Written | undefined> {
  const plan = edit(loaded, request, now);
  const { objections, reachesOutside } = await judgeWithOtherRoots(plan, loaded, options, now);
  if (objections.length > 0) {
    const advice = reachesOutside ? giveAllRoots : 'Move each start with set, which takes --all.';
    refuse(`${objectionsAsText(objections)}\nNothing was written. ${advice}`);
    return undefined;
  }
  const broken = await whyNotBuilt(plan, loaded);
  if (broken) {
    refuse(`${explain(broken, loaded)}\nNothing was written.`);
    return undefined;
  }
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
