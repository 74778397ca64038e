import type { CodeSchedule } from '../../code/code-schedule';
import { unseenLinksOf } from '../../code/unseen-links';
import { ignoreStartChanges } from '../../code/write/blocks';
import { whyLacking } from '../../code/write/editable';
import { DateWriter } from '../../code/write/fields/dates';
import { withTwinsFollowing } from '../../code/write/fields/scopes';
import { removeSchedule } from '../../code/write/remove';
import { EditedSchedule, type Revision } from '../../code/write/revision';
import { requireResult } from '../../code/write/verify';
import { copyAttached, duplicateSchedule } from '../../code/write/whole';
import { writeSchedule } from '../../code/write/write';
import { differences } from '../../schedule/fields/compare';
import { rememberingLastOfEach } from '../../support/remember';
import { refusal, type UserError } from '../../support/user-error';
import { quoted } from '../../support/words';
import type { Instant } from '../../time/calendar';
import { noteOnRemoval, notesOnApply } from './notes';
import type { Rewrite, ScheduleEdit } from './rewrite';
import { wantedOf } from './wanted';

/** `result` is the schedule that was edited or made. */
export interface RewriteOutcome {
  readonly result?: CodeSchedule;
  /** Why a copy lacks the original's machines, scopes or runbook. */
  readonly lack?: UserError | undefined;
  readonly notes: readonly string[];
}

function requireFreeName({ original, schedules }: Revision, name: string, ownKey?: string): void {
  const homeOf = ({ schedule, azure }: CodeSchedule): string => JSON.stringify([schedule.kind, azure]);
  const other = schedules.find(
    (code) =>
      code.key !== ownKey &&
      code.schedule.name.toLowerCase() === name.toLowerCase() &&
      homeOf(code) === homeOf(original),
  );
  if (other)
    throw refusal(
      other.resource.placeOf([]),
      `Another schedule is named ${quoted(name)}. Choose another name.`,
    );
}

function requireOffset({ current, layout }: EditedSchedule): void {
  const { resource } = current;
  const reason =
    layout.family === 'automation'
      ? whyLacking(current, ['start'])
      : `The start of ${resource.type} has no UTC offset.`;
  if (reason) throw refusal(resource.placeOf([]), reason);
}

/** Among several schedules, the steps of each are gone through again in every round. */
const wantedOnce = rememberingLastOfEach(wantedOf);

function set(revision: Revision, { values, actions = [] }: ScheduleEdit, now: Instant): RewriteOutcome {
  const subject = new EditedSchedule(revision, revision.original);
  let wanted = wantedOnce(subject.current, values, now);
  if (wanted.name !== revision.original.schedule.name)
    requireFreeName(revision, wanted.name, revision.original.key);
  if (actions.includes('ignoreStartChanges')) ignoreStartChanges(subject);
  if (actions.includes('replaceStart')) new DateWriter(subject, wanted, now).replaceStart();
  if (actions.includes('startOffset')) {
    requireOffset(subject);
    new DateWriter(subject, subject.current.schedule, now).startOffset();
    // The time as it is written is now the schedule's.
    wanted = wantedOf(subject.current, values, now);
  }
  writeSchedule(subject, wanted, now);
  const result = subject.current;
  const scopes = withTwinsFollowing(revision.original.schedule, wanted, result.schedule);
  requireResult(revision.original, result, { ...wanted, scopes });
  const isShared = scopes.some((scope, index) => scope !== wanted.scopes[index]);
  const onTwins = isShared
    ? ['The code has one filter for this scope in several subscriptions, so it changes in each.']
    : [];
  return { result, notes: [...notesOnApply(revision, result, now), ...onTwins] };
}

/** Where assignments are keyed by names in the entry, a copy of the entry would claim the same ones. */
function requireOwnAssignments({ original, schedules }: Revision): void {
  const left = schedules.find(({ key }) => key === original.key)?.attached ?? original.attached;
  if (left.length < original.attached.length)
    throw refusal(
      original.resource.placeOf([]),
      "A copy would repeat the names of this schedule's assignments. Copy it by hand, and give those new names.",
    );
}

const scopesFollowKey =
  "The code works out a schedule's scopes from its key or name, so those of a copy differ.";

function duplicate(revision: Revision, name: string, now: Instant): RewriteOutcome {
  const { original } = revision;
  const wanted = wantedOf(original, [{ field: ['name'], value: name }], now);
  requireFreeName(revision, name);
  const copy = duplicateSchedule(revision, name);
  requireOwnAssignments(revision);
  const failure = revision.attempt(() => {
    copyAttached(copy, wanted, now);
    requireResult(original, copy.current, wanted);
  });
  const { machines, scopes, runbook } = copy.current.schedule;
  requireResult(original, copy.current, { ...wanted, machines, scopes, runbook });
  const hasOtherScopes =
    scopes.length === wanted.scopes.length && differences(copy.current.schedule, wanted).join() === 'scopes';
  const unseen = unseenLinksOf(original).map(({ address }) => `${address} assigns no machines to the copy.`);
  if (!failure) return { result: copy.current, notes: unseen };
  const [lack, note] = hasOtherScopes
    ? [
        refusal(original.resource.placeOf([]), `${scopesFollowKey} Give their filters inputs of their own.`),
        `${scopesFollowKey} Check which machines they take in.`,
      ]
    : [failure, `The copy lacks the original's machines, scopes or runbook. ${failure.message}`];
  return { result: copy.current, lack, notes: [note, ...unseen] };
}

export function carryOut(revision: Revision, rewrite: Rewrite, now: Instant): RewriteOutcome {
  if (rewrite.kind === 'set') return set(revision, rewrite, now);
  if (rewrite.kind === 'duplicate') return duplicate(revision, rewrite.name, now);
  removeSchedule(revision);
  return { notes: [noteOnRemoval(revision.original)] };
}
