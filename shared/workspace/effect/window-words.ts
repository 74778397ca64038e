import type { Window } from '../../programme/windows';
import { capitalised, counted, listInWords } from '../../support/words';
import { dayMs, minuteMs } from '../../time/calendar';
import { formatDuration, formatInZone } from '../../time/format';
import type { WindowChange } from './windows';

const verbs = { moved: 'move', appeared: 'appear', vanished: 'vanish' } as const;
const thirdPerson = { moved: 'moves', appeared: 'appears', vanished: 'vanishes' } as const;

/** "12 windows move and 1 vanishes", or nothing. */
export function tallyOf(changes: readonly WindowChange[]): string {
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

/** A cell for each of `changeHeadings`. */
export function describeWindowChange({ kind, before, after }: WindowChange): string[] {
  return [
    capitalised(thirdPerson[kind]),
    describeWindow(before),
    describeWindow(after),
    before && after ? describeMove(before, after) : '',
  ];
}
