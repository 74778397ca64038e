import { freezeAppliesTo, isWindow } from '../../schedule/exceptions';
import { isKnown, valueOf } from '../../schedule/field';
import type { Freeze, Stretch } from '../../schedule/freeze';
import { take, unique } from '../../support/collections';
import { rememberingEach, rememberingLastOfEach } from '../../support/remember';
import { counted, someInWords } from '../../support/words';
import type { Instant } from '../../time/calendar';
import { formatDay } from '../../time/format';
import type { Member, Programme } from '../programme';
import { conflictOf, runsTouching, stretchesAround, type Conflict } from './conflicts';

/** `clear` is not enforced either, but no window touches it. `outside` has no day in the time asked about. */
export type Enforcement = 'enforced' | 'partly' | 'drawn' | 'clear' | 'outside';

export const enforcementLabels: Readonly<Record<Enforcement, string>> = {
  enforced: 'Enforced',
  partly: 'Enforced in part',
  drawn: 'Only drawn',
  clear: 'No window touches it',
  outside: 'Outside the time checked',
};

export interface StretchState extends Stretch {
  /** Export splits the project's schedules around this occurrence. Windows in `conflicts` run even so. */
  readonly isSplit: boolean;
}

export interface FreezeState {
  readonly freeze: Freeze;
  readonly stretches: readonly StretchState[];
  readonly enforcement: Enforcement;
  readonly conflicts: readonly Conflict[];
  /** The schedules that may run in it, for all that can be worked out. */
  readonly leftOut: readonly Member[];
  /** Whole sentences, on what the label alone would leave unsaid. */
  readonly notes: readonly string[];
}

interface Survey {
  readonly from: Instant;
  readonly to: Instant;
  readonly stretches: readonly Stretch[];
  readonly conflictOf: (member: Member) => Conflict | null;
}

// Unchanged freezes and members keep their identity, so a keystroke looks at one schedule again.
const surveyOf = rememberingLastOfEach((freeze: Freeze, from: Instant, to: Instant): Survey => {
  const stretches = stretchesAround(freeze, from, to);
  return {
    from,
    to,
    stretches,
    conflictOf: rememberingEach((member) => conflictOf(member, stretches, from, to)),
  };
});

/** Its dates are unknown, or a window of unknown length starts on the eve of the freeze. */
function isUnsure({ schedule, timing }: Member, { stretches, from, to }: Survey): boolean {
  if (!timing) return !schedule.isDisabled;
  if (isKnown(schedule.durationMinutes)) return false;
  return stretches.some(
    ({ from: first }) =>
      take(runsTouching(timing, { from: first - 1, to: first - 1 }, from, to), 1).length > 0,
  );
}

const namesOf = (members: readonly Member[]): string =>
  someInWords(unique(members.map(({ schedule }) => schedule.name)));

/** Where a freeze that is set to be enforced does not hold. */
function holesIn(stretches: readonly StretchState[], conflicts: readonly Conflict[]): string[] {
  const unsplit = stretches.find(({ isSplit }) => !isSplit);
  const inCode = conflicts.map(({ member }) => member).filter(({ code }) => code);
  const extras = conflicts.flatMap(({ windows }) => windows.filter(({ isExtra }) => isExtra));
  return [
    unsplit && `It is not enforced from ${formatDay(unsplit.from)} on, which is past pausesUntil.`,
    inCode.length > 0 && `Export does not split schedules in code: ${namesOf(inCode)}.`,
    extras.length > 0 && `It does not stop ${counted(extras.length, 'extra run')}.`,
  ].filter((note) => typeof note === 'string');
}

function stateOf(freeze: Freeze, { project, members }: Programme, from: Instant, to: Instant): FreezeState {
  const survey = surveyOf(freeze, from, to);
  if (survey.stretches.length === 0)
    return { freeze, stretches: [], enforcement: 'outside', conflicts: [], leftOut: [], notes: [] };
  const held = members.filter(({ schedule }) => freezeAppliesTo(freeze, schedule));
  const splits = held.some(({ code }) => !code) ? (project?.enforced ?? []) : [];
  const splitDays = new Set(splits.filter((each) => each.freeze === freeze).map((each) => each.from));
  const stretches = survey.stretches.map((stretch) => ({ ...stretch, isSplit: splitDays.has(stretch.from) }));
  const conflicts = held.flatMap((member) => survey.conflictOf(member) ?? []);
  const leftOut = held.filter((member) => isUnsure(member, survey));
  const isQuiet = conflicts.length + leftOut.length === 0;
  const ifSplit = isQuiet && stretches.every(({ isSplit }) => isSplit) ? 'enforced' : 'partly';
  const ifUnsplit = isQuiet ? 'clear' : 'drawn';
  const enforcement = stretches.some(({ isSplit }) => isSplit) ? ifSplit : ifUnsplit;
  const notes = freeze.isEnforced ? holesIn(splitDays.size > 0 ? stretches : [], conflicts) : [];
  const until = project && valueOf(project.pausesUntil);
  if (freeze.isYearly && enforcement === 'enforced')
    notes.push(`Its repeats after ${formatDay(Math.max(until ?? freeze.to, freeze.to))} are not enforced.`);
  if (held.length === 0) notes.push('It holds for no schedule.');
  const timers = members.filter(
    (member) => !isWindow(member.schedule) && freeze.rings.length === 0 && survey.conflictOf(member),
  );
  if (timers.length > 0)
    notes.push(
      `It does not hold for runbook schedules with neither a ring nor a length, so it lets ${namesOf(timers)} run. Give a ring to each that patches.`,
    );
  if (leftOut.length > 0) notes.push(`Left out, as their windows cannot be worked out: ${namesOf(leftOut)}.`);
  return { freeze, stretches, enforcement, conflicts, leftOut, notes };
}

/** For each freeze that can be read, how it stands with the windows that start at or after `from` and before `to`. */
export function freezeStates(programme: Programme, from: Instant, to: Instant): FreezeState[] {
  return programme.freezes.map((freeze) => stateOf(freeze, programme, from, to));
}

/** No state can be more than a statement about the files. */
export const whatEnforcingMeans =
  'Azure has no exclusion dates. Enforcing a freeze makes the export split each schedule around it, and holds in Azure only once that export is applied.';
