import type { Window } from '../../programme/windows';
import { capitalised, counted, listInWords } from '../../support/words';
import { dayMs, dayOf, minuteMs } from '../../time/calendar';
import { formatDay, formatDuration, formatInZone } from '../../time/format';
import type { Diff, ScheduleChange } from './diff';
import type { WindowChange } from './windows';

const verbs = { moved: 'move', appeared: 'appear', vanished: 'vanish' } as const;
const thirdPerson = { moved: 'moves', appeared: 'appears', vanished: 'vanishes' } as const;

/** "12 windows move and 1 vanishes", or nothing. */
function tallyOf(changes: readonly WindowChange[]): string {
  const counts = (['moved', 'appeared', 'vanished'] as const)
    .map((kind) => ({ kind, count: changes.filter((change) => change.kind === kind).length }))
    .filter(({ count }) => count > 0);
  return listInWords(
    counts.map(
      ({ kind, count }, index) =>
        `${index === 0 ? counted(count, 'window') : count} ${(count === 1 ? thirdPerson : verbs)[kind]}`,
    ),
  );
}

export function describeDiff({ from, to, schedules }: Diff): string {
  const having = (wanted: ScheduleChange['status']): number =>
    schedules.filter(({ status }) => status === wanted).length;
  const [unknown, renamed] = [having('unknown'), having('renamed')];
  const tally =
    tallyOf(schedules.flatMap(({ windows }) => windows)) ||
    (unknown > 0 ? 'No known window changes' : 'No window changes');
  return [
    `${tally} from ${formatDay(dayOf(from))} to ${formatDay(dayOf(to - 1))}.`,
    renamed > 0 && `${counted(renamed, 'schedule')} renamed.`,
    unknown > 0 && `${counted(unknown, 'schedule')} cannot be compared.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** What follows a schedule's name: "new, 12 windows appear". */
export function describeScheduleChange({ status, formerName, windows }: ScheduleChange): string {
  const tally = tallyOf(windows);
  const phrases = {
    added: `new, ${tally || 'with no window in this time'}`,
    removed: `removed, ${tally || 'with no window in this time'}`,
    renamed: `renamed from ${formerName}, with the same windows`,
    changed: tally,
    unknown: 'dates unknown, so not compared',
    kept: 'no window moves',
  };
  return phrases[status];
}

const lengthOf = ({ start, end }: Window): number | null => (end === null ? null : (end - start) / minuteMs);

function describeWindow(window: Window | undefined): string {
  if (!window) return '';
  const length = lengthOf(window);
  return formatInZone(window.start, window.zone) + (length === null ? '' : `, ${formatDuration(length)}`);
}

function describeMove(before: Window, after: Window): string {
  const shift = Math.abs(after.start - before.start);
  // The same time of day is whole days away, even across a clock change.
  const byClock =
    before.zone.name === after.zone.name && shift >= dayMs - 60 * minuteMs
      ? Math.abs(after.nominal - before.nominal)
      : shift;
  const [days, minutes] = [Math.floor(byClock / dayMs), (byClock % dayMs) / minuteMs];
  const amount = [days > 0 && counted(days, 'day'), minutes > 0 && formatDuration(minutes)]
    .filter(Boolean)
    .join(' ');
  const [oldLength, newLength] = [lengthOf(before), lengthOf(after)];
  const growth = oldLength === null || newLength === null ? 0 : newLength - oldLength;
  const phrases = [
    shift > 0 && `${amount} ${after.start > before.start ? 'later' : 'earlier'}`,
    growth !== 0 && `${formatDuration(Math.abs(growth))} ${growth > 0 ? 'longer' : 'shorter'}`,
  ];
  return phrases.filter(Boolean).join(', ') || 'another length';
}

export const changeHeadings = ['Change', 'Before', 'After', 'By'] as const;

/** A cell for each of `changeHeadings`. */
export function describeWindowChange({ kind, before, after }: WindowChange): string[] {
  return [
    capitalised(thirdPerson[kind]),
    describeWindow(before),
    describeWindow(after),
    before && after ? describeMove(before, after) : '',
  ];
}
