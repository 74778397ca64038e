import { checkEstate } from '../checks/check';
import { isError } from '../diagnostics/finding';
import type { CodeSchedule } from '../import/code-schedule';
import { readEstate, type Estate } from '../import/estate';
import type { RootInputs } from '../import/found';
import { changesBetween, type TextChange } from '../module/draft';
import type { Source } from '../module/tree';
import { unique } from '../support/collections';
import { UserError } from '../support/user-error';
import { quoted } from '../support/words';
import type { Instant } from '../time/calendar';
import { ignoreStartChanges } from './blocks';
import { firstOfSubstance, otherResourcesChanged, schedulesMoved } from './effects';
import { findingsAdded, refuseFor } from './entry';
import { noteOnRemoval, notesOnApply, notesOnOthers } from './notes';
import { refusal, Revision, Subject } from './revision';
import { valueGiven, type FieldValue, type Rewrite } from './rewrite';
import { requireNoGaps, requireResult } from './verify';
import { wantedOf } from './wanted';
import { copyAttached, duplicateSchedule, removeSchedule } from './whole';
import { writeSchedule } from './write';
import { DateWriter } from './write-dates';

export { whyNotEditable } from './editable';
export type { FieldValue, Rewrite } from './rewrite';

export interface RewritePlan {
  readonly changes: readonly TextChange[];
  /** The other schedules, in any root, that would change, appear or go. */
  readonly alsoMoves: readonly CodeSchedule[];
  /** What else the user should know before the changes are written. A sentence or two each. */
  readonly notes: readonly string[];
}

/** `result` is the schedule that was edited or made. */
interface Outcome {
  readonly result?: CodeSchedule;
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
    throw refusal(other.found.placeOf([]), `Another schedule is named ${quoted(name)}. Choose another name.`);
}

function set(revision: Revision, values: readonly FieldValue[], now: Instant): Outcome {
  const subject = new Subject(revision, revision.original);
  let wanted = wantedOf(subject.current, values, now);
  if (wanted.name !== revision.original.schedule.name)
    requireFreeName(revision, wanted.name, revision.original.key);
  if (valueGiven(values, 'ignoreStartChanges')) ignoreStartChanges(subject);
  if (valueGiven(values, 'replaceStart')) new DateWriter(subject, wanted, now).replaceStart();
  if (valueGiven(values, 'startOffset')) {
    new DateWriter(subject, subject.current.schedule, now).startOffset();
    // The time as it is written is now the schedule's.
    wanted = wantedOf(subject.current, values, now);
  }
  writeSchedule(subject, wanted, now);
  const result = subject.current;
  requireResult(revision.original, result, wanted);
  return { result, notes: notesOnApply(revision, result, now) };
}

function duplicate(revision: Revision, name: string, now: Instant): Outcome {
  const { original } = revision;
  const wanted = wantedOf(original, [{ field: ['name'], value: name }], now);
  requireFreeName(revision, name);
  const copy = duplicateSchedule(revision, name);
  const failure = revision.attempt(() => {
    copyAttached(copy, wanted, now);
    requireResult(original, copy.current, wanted);
  });
  const { machines, scopes, runbook } = copy.current.schedule;
  requireResult(original, copy.current, { ...wanted, machines, scopes, runbook });
  const notes = failure
    ? [`The copy lacks the original's machines, scopes or runbook. ${failure.message}`]
    : [];
  return { result: copy.current, notes };
}

function carryOut(revision: Revision, rewrite: Rewrite, now: Instant): Outcome {
  if (rewrite.kind === 'set') return set(revision, rewrite.values, now);
  if (rewrite.kind === 'duplicate') return duplicate(revision, rewrite.name, now);
  removeSchedule(revision);
  return { notes: [noteOnRemoval(revision.original)] };
}

/** Works out the changes to the files, and writes nothing. What cannot be done exactly is refused with a UserError. */
export function planRewrite(
  source: Source,
  inputsOf: (root: string) => RootInputs,
  estate: Estate,
  key: string,
  rewrite: Rewrite,
  now: Instant,
): RewritePlan {
  const original = estate.schedules.find((code) => code.key === key);
  if (!original) throw new UserError('The schedule is no longer in the code.');
  const { root } = original;
  const readRoot = (each: Source): Estate => readEstate(each, inputsOf, root.path);
  const readAll = (each: Source): Estate => readEstate(each, inputsOf);
  const isSelfContained = original.attached.every(({ found }) => root.found.includes(found));
  const revision = new Revision(source, original, isSelfContained ? readRoot : readAll);
  const before = revision.schedules;
  const { result, notes } = carryOut(revision, rewrite, now);
  const edited = revision.tree.source;
  const changes = changesBetween(source.files, edited.files);
  requireNoGaps(original, changes);
  if (changes.length === 0) return { changes, alsoMoves: [], notes: [] };

  // The caller's estate may be a part of the whole. A module that loses its last call is no new root.
  const whole = readAll(source);
  const otherRoots = new Set(whole.roots.map(({ path }) => path).filter((path) => path !== root.path));
  const elsewhere = ({ schedules }: Estate): CodeSchedule[] =>
    schedules.filter((code) => otherRoots.has(code.root.path));
  const old = [...before, ...elsewhere(whole)];
  const moved = schedulesMoved(old, [
    ...revision.schedules,
    ...(otherRoots.size > 0 ? elsewhere(readAll(edited)) : []),
  ]);
  const ownKeys = new Set([rewrite.kind === 'duplicate' ? undefined : key, result?.key]);
  const alsoMoves = moved.filter((code) => !ownKeys.has(code.key));

  const keys = new Set([key, ...moved.map((code) => code.key)]);
  const were = old.filter((code) => keys.has(code.key));
  const are = moved.filter((code) => !old.includes(code));
  const added = findingsAdded(
    checkEstate({ ...estate, schedules: were }, now),
    checkEstate({ ...estate, schedules: are }, now),
  );
  refuseFor(added.filter(isError));
  const warnings = added.map(({ schedule, message }) => `${schedule}: ${message}`);
  const others = otherResourcesChanged([source, edited], inputsOf, root, [...were, ...are]);
  const bystander = rewrite.kind === 'remove' && firstOfSubstance(others.removed);
  if (bystander)
    throw refusal(
      (original.found.parent ?? original.found).placeOf([]),
      `This also makes ${bystander}, so the schedule cannot be removed alone. Change it in the code.`,
    );
  return { changes, alsoMoves, notes: unique([...notes, ...notesOnOthers(others), ...warnings]) };
}
