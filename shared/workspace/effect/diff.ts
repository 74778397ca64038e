import { problemsOf } from '../../code/code-schedules';
import type { MemberPause } from '../../programme/applies';
import { labelOf, namedSchedulesIn, whyUndated, type NamedSchedule } from '../../programme/named';
import type { Programme } from '../../programme/programme';
import { slottedWindows, type SlottedWindow } from '../../programme/slots';
import { refuseTooManyWindows } from '../../programme/windows';
import { describeSchedule } from '../../schedule/sentence';
import { sortedBy, unique } from '../../support/collections';
import { lastPartOf } from '../../support/paths';
import { fileAndLine } from '../../support/place';
import { dayMs, type Instant } from '../../time/calendar';
import { pairBy } from './pair';
import { comparePauses } from './pauses';
import { describeOtherChanges } from './settings';
import { changesBetween, type WindowChange } from './windows';

export interface ScheduleChange {
  readonly name: string;
  /** `unknown`: its windows cannot be compared. `kept`: they stay, and `notes` says what does not. */
  readonly status: 'added' | 'removed' | 'renamed' | 'changed' | 'unknown' | 'kept';
  readonly formerName?: string;
  readonly ring: string | null;
  readonly windows: readonly WindowChange[];
  /** Those that the newer side still needs an apply for. `notes` has them in words. */
  readonly pauses: readonly MemberPause[];
  readonly notes: readonly string[];
  /** For unknown dates, whether what is known of them differs. */
  readonly differs: boolean;
}

export interface Diff {
  readonly from: Instant;
  readonly to: Instant;
  /** In order of name, without those that stay as they are. */
  readonly schedules: readonly ScheduleChange[];
}

interface Entry extends NamedSchedule {
  readonly windows: readonly SlottedWindow[];
}

/** Far enough past the end to find where a monthly window has gone. */
const lookPast = 62 * dayMs;

function entriesOf(programme: Programme, from: Instant, to: Instant): Entry[] {
  let count = 0;
  return namedSchedulesIn(programme).map((named) => {
    const windows = slottedWindows(named, from, to + lookPast);
    count += windows.length;
    refuseTooManyWindows(count);
    return { ...named, windows };
  });
}

const rootOf = ({ member: { code } }: Entry): string | undefined => code?.root.path;
const timesOf = (entry: Entry): string | undefined =>
  whyUndated(entry) === null
    ? entry.windows.map(({ start, end }) => `${start}-${end}`).join() || undefined
    : undefined;
const named =
  (keyOf: (entry: Entry) => string | undefined) =>
  (entry: Entry): string | undefined => {
    const key = keyOf(entry);
    return key ? `${entry.name}\n${key}` : undefined;
  };

/** From the surest sign that two schedules are one to the least. The last two find a rename. */
const signs: readonly ((entry: Entry) => string | undefined)[] = [
  named((entry) => `${entry.group}\n${entry.qualifier}\n${rootOf(entry)}`),
  named((entry) => `${entry.group}\n${lastPartOf(rootOf(entry) ?? '')}`),
  named(({ qualifier }) => qualifier),
  named(({ group }) => group),
  named(timesOf),
  ({ name }) => name,
  (entry) =>
    timesOf(entry) && JSON.stringify([entry.member.schedule.ring, entry.member.systems, timesOf(entry)]),
  timesOf,
];

const ruleOf = ({ member }: Entry): string => describeSchedule(member.schedule);

/** What every window rests on where the code does not say. */
function doubtsAbout({ member }: Entry): string[] {
  const { durationMinutes, startDate, end } = member.schedule;
  const fields = Object.entries({ length: durationMinutes, 'start date': startDate, end });
  return fields.flatMap(([name, { state }]) => (state === 'known' ? [] : name));
}

function compare(
  before: Entry | undefined,
  after: Entry | undefined,
  shown: Entry,
  { from, to }: Pick<Diff, 'from' | 'to'>,
): ScheduleChange {
  const ring = shown.member.schedule.ring;
  const common = { name: labelOf(shown), ring, pauses: [] };
  const others = before && after && describeOtherChanges(before.member, after.member);
  const [whyBefore, whyAfter] = [before && whyUndated(before), after && whyUndated(after)];
  if (whyBefore || whyAfter) {
    const reasons =
      whyBefore === whyAfter
        ? [whyAfter]
        : [whyBefore && `Before: ${whyBefore}`, whyAfter && `After: ${whyAfter}`];
    const notes = [!before && 'It is new.', !after && 'It is removed.', ...reasons, others];
    const differs = !before || !after || ruleOf(before) !== ruleOf(after);
    return { ...common, status: 'unknown', windows: [], notes: notes.flatMap((note) => note || []), differs };
  }
  const windows = changesBetween(before?.windows ?? [], after?.windows ?? [], to);
  const paused = after && comparePauses(before?.member, after.member, from, to);
  // A schedule that stays as it is gets no line for a pause that it had before.
  const { pauses, notes: pauseNotes } =
    paused && (paused.differs || windows.length > 0) ? paused : { pauses: [], notes: [] };
  if (!before || !after)
    return {
      ...common,
      status: after ? 'added' : 'removed',
      windows,
      pauses,
      notes: pauseNotes,
      differs: windows.length > 0,
    };
  const doubts = unique([before, after].flatMap(doubtsAbout));
  const notes = [
    others,
    doubts.length > 0 && `Not compared, as it is unknown: ${doubts.join(', ')}.`,
    ...pauseNotes,
  ].flatMap((note) => note || []);
  if (before.name !== after.name)
    return {
      ...common,
      status: 'renamed',
      formerName: labelOf(before),
      windows,
      pauses,
      notes,
      differs: true,
    };
  return {
    ...common,
    status: windows.length > 0 ? 'changed' : 'kept',
    windows,
    pauses,
    notes,
    differs: windows.length > 0,
  };
}

/** What keeps code of one side from being read, and not of the other. A schedule that seems missing may be in there. */
function unreadOnlyIn(side: Programme, other: Programme): string[] {
  const shared = new Set(problemsOf(other.inCode).map(({ message }) => message));
  return problemsOf(side.inCode).flatMap(({ message, place }) =>
    shared.has(message) ? [] : `${fileAndLine(place)}: ${message}`,
  );
}

/** How the windows that start at or after `from` and before `to` differ. */
export function diffOf(older: Programme, newer: Programme, from: Instant, to: Instant): Diff {
  const { pairs, onlyBefore, onlyAfter } = pairBy(
    entriesOf(older, from, to),
    entriesOf(newer, from, to),
    signs,
  );
  const unlessUnread = (
    change: ScheduleChange,
    { member }: Entry,
    [problem]: readonly string[],
  ): ScheduleChange =>
    problem === undefined || !member.code
      ? change
      : {
          ...change,
          status: 'unknown',
          windows: [],
          differs: true,
          notes: [
            `It is found on one side only, and may be in code of the other that cannot be read. ${problem}`,
          ],
        };
  const [unreadBefore, unreadAfter] = [unreadOnlyIn(older, newer), unreadOnlyIn(newer, older)];
  const period = { from, to };
  const schedules = [
    ...pairs.map(([before, after]) => compare(before, after, after, period)),
    ...onlyBefore.map((before) =>
      unlessUnread(compare(before, undefined, before, period), before, unreadAfter),
    ),
    ...onlyAfter.map((after) => unlessUnread(compare(undefined, after, after, period), after, unreadBefore)),
  ].filter(({ status, notes }) => status !== 'kept' || notes.length > 0);
  return { from, to, schedules: sortedBy(schedules, ({ name }) => name) };
}
