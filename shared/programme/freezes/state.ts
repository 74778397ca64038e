import { describeUnread } from '../../code/unread';
import { freezeAppliesTo, isWindow } from '../../schedule/exceptions';
import { isKnown, valueOf } from '../../schedule/field';
import { eveOf, type Freeze, type Stretch } from '../../schedule/freeze';
import { whatAPauseRestsOn } from '../../schedule/pause-words';
import { unmoved, withoutExceptions } from '../../schedule/timing';
import { groupBy, take, unique } from '../../support/collections';
import { rememberingEach, rememberingLastOfEach } from '../../support/remember';
import { counted, someInWords } from '../../support/words';
import type { Instant } from '../../time/calendar';
import { formatDay } from '../../time/format';
import { appliesFor, canBeCarriedOut, pausesToApply, type Apply, type MemberPause } from '../applies';
import type { Member, Programme } from '../programme';
import { conflictOf, runsTouching, stretchesAround, type Conflict } from './conflicts';

/**
 * `enforced` is about the files: they leave out every window, and Azure does once their applies have run.
 * `clear` is not enforced, but no window touches it. `outside` has no day in the time asked about.
 * `unknown` would be `enforced` or `clear`, but for code that was not read.
 */
export type Enforcement = 'enforced' | 'partly' | 'drawn' | 'clear' | 'outside' | 'unknown';

export interface StretchState extends Stretch {
  /** The schedules pause for this occurrence. Windows in `conflicts` run even so. */
  readonly isEnforced: boolean;
}

export interface FreezeState {
  readonly freeze: Freeze;
  readonly stretches: readonly StretchState[];
  readonly enforcement: Enforcement;
  /** The fewest that serve all its schedules, for each occurrence, in order. */
  readonly applies: readonly Apply[];
  readonly conflicts: readonly Conflict[];
  /** The schedules that may run in it, for all that can be worked out. */
  readonly leftOut: readonly Member[];
  /** Whole sentences, on what the label alone would leave unsaid. */
  readonly notes: readonly string[];
}

const labels: Readonly<Record<Enforcement, string>> = {
  enforced: 'Enforced once you apply',
  partly: 'Only partly enforced',
  drawn: 'Not enforced',
  clear: 'No window falls in it',
  outside: 'Not in the next 36 months',
  unknown: 'Unknown',
};

/** We cannot see whether an apply has run, so no label says that a freeze is in force. */
export function labelOfState({ enforcement, applies }: FreezeState): string {
  return labels[enforcement === 'enforced' && applies.length === 0 ? 'clear' : enforcement];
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
  return stretches.some((stretch) => take(runsTouching(timing, eveOf(stretch), from, to), 1).length > 0);
}

/** It has a run in the freeze that a pause leaves out. */
function isPausedIn(member: Member, { stretches, from, to }: Survey): boolean {
  const { timing } = member;
  if (!timing?.exceptions) return false;
  const rule = withoutExceptions(unmoved(timing));
  return pausesToApply([member], from, to).some(({ pause: { first, last } }) =>
    stretches.some(
      (days) => !runsTouching(rule, days, Math.max(from, first.start), last.start + 1).next().done,
    ),
  );
}

const namesOf = (members: readonly Member[]): string =>
  someInWords(unique(members.map(({ schedule }) => schedule.name)));

/** Where a freeze that is set to be enforced does not hold. */
function holesIn(
  stretches: readonly StretchState[],
  conflicts: readonly Conflict[],
  stuck: readonly Member[],
): string[] {
  const beyond = stretches.find(({ isEnforced }) => !isEnforced);
  const extras = conflicts.flatMap(({ windows }) => windows.filter(({ isExtra }) => isExtra));
  return [
    beyond &&
      `It is not enforced from ${formatDay(beyond.from)} on. To enforce it for longer, choose a later date for "Enforce yearly freezes until" (pausesUntil).`,
    stuck.length > 0 &&
      `The pause of ${namesOf(stuck)} cannot be carried out. The pause-invalid or pause-due finding says why.`,
    extras.length > 0 && `It does not stop ${counted(extras.length, 'extra run')}.`,
  ].filter((note) => typeof note === 'string');
}

/** A freeze may have been read twice, for the project and for the code beside it. */
const keyOf = rememberingEach(({ origin }: Freeze) => JSON.stringify(origin));

/** What the enforced freezes ask of the schedules, by the key of each freeze. */
interface Demands {
  readonly applies: ReadonlyMap<string | null, readonly Apply[]>;
  readonly stuck: readonly MemberPause[];
}

function stateOf(
  survey: Survey,
  freeze: Freeze,
  { project, members, inCode }: Programme,
  demands: Demands,
): FreezeState {
  if (survey.stretches.length === 0)
    return {
      freeze,
      stretches: [],
      enforcement: 'outside',
      applies: [],
      conflicts: [],
      leftOut: [],
      notes: [],
    };
  const held = members.filter(({ schedule }) => freezeAppliesTo(freeze, schedule));
  const paused = held.length > 0 ? (project?.enforced ?? []) : [];
  const pausedDays = new Set(paused.filter((each) => each.freeze === freeze).map((each) => each.from));
  const stretches = survey.stretches.map((stretch) => ({
    ...stretch,
    isEnforced: pausedDays.has(stretch.from),
  }));
  const applies = demands.applies.get(keyOf(freeze)) ?? [];
  const stuck = demands.stuck
    .filter(({ pause }) =>
      pause.causes.some((cause) => 'freeze' in cause && keyOf(cause.freeze) === keyOf(freeze)),
    )
    .map(({ member }) => member);
  const conflicts = held.flatMap((member) => survey.conflictOf(member) ?? []);
  const leftOut = held.filter((member) => isUnsure(member, survey));
  const isQuiet = conflicts.length + leftOut.length + stuck.length === 0;
  const ifPaused = isQuiet && stretches.every(({ isEnforced }) => isEnforced) ? 'enforced' : 'partly';
  const otherwise = isQuiet ? 'clear' : 'drawn';
  const ofRead = stretches.some(({ isEnforced }) => isEnforced) ? ifPaused : otherwise;
  const unread = describeUnread(inCode.roots);
  const enforcement = unread && (ofRead === 'enforced' || ofRead === 'clear') ? 'unknown' : ofRead;
  const notes = freeze.isEnforced ? holesIn(pausedDays.size > 0 ? stretches : [], conflicts, stuck) : [];
  const until = project && valueOf(project.pausesUntil);
  if (freeze.isYearly && ofRead === 'enforced')
    notes.push(
      `Its yearly repeats after ${formatDay(Math.max(until ?? freeze.to, freeze.to))} are not enforced.`,
    );
  const pausedOtherwise =
    isQuiet && applies.length === 0 ? held.filter((member) => isPausedIn(member, survey)) : [];
  if (pausedOtherwise.length > 0)
    notes.push(
      `This is true only once the pause of ${namesOf(pausedOtherwise)} is applied. Until then, runs fall in the freeze.`,
    );
  if (unread) notes.push(unread);
  else if (held.length === 0) notes.push('It applies to no schedule.');
  const timers = members.filter(
    (member) => !isWindow(member.schedule) && freeze.rings.length === 0 && survey.conflictOf(member),
  );
  if (timers.length > 0)
    notes.push(
      `Freezes ignore runbook schedules that have no ring and no length, so this one does not stop ${namesOf(timers)}. To freeze one, put it in a ring.`,
    );
  if (leftOut.length > 0)
    notes.push(
      `These schedules may run in it, because their windows cannot be worked out: ${namesOf(leftOut)}.`,
    );
  return { freeze, stretches, enforcement, applies, conflicts, leftOut, notes };
}

/** For each freeze that can be read, how it stands with the windows that start at or after `from` and before `to`. */
export function freezeStates(programme: Programme, from: Instant, to: Instant): FreezeState[] {
  const members = programme.members.filter(({ schedule }) => schedule.frozen);
  const demands = {
    applies: groupBy(appliesFor(members, from, to), ({ stretch }) => stretch && keyOf(stretch.freeze)),
    stuck: pausesToApply(members, from, to).filter((each) => !canBeCarriedOut(each)),
  };
  return programme.freezes.map((freeze) => stateOf(surveyOf(freeze, from, to), freeze, programme, demands));
}

/** No state can be more than a statement about the files. */
export const whatEnforcingMeans = `Azure has no exclusion dates, so a freeze is enforced by moving each schedule's start date past it. You must apply that change after the last window before the freeze, or the windows still run. ${whatAPauseRestsOn}`;
