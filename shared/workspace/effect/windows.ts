import { timingAsRun } from '../../programme/applies';
import type { NamedSchedule } from '../../programme/named';
import type { Member } from '../../programme/programme';
import { slottedWindows, type SlottedWindow } from '../../programme/slots';
import { countedMonthOf, type Recurrence } from '../../schedule/recurrence';
import { rememberingEach } from '../../support/remember';
import { dayMs, dayOf, hourMs, type Instant } from '../../time/calendar';
import { pairBy, type Pairing } from './pair';

export type WindowChange =
  | { readonly kind: 'moved'; readonly before: SlottedWindow; readonly after: SlottedWindow }
  | { readonly kind: 'appeared'; readonly before?: undefined; readonly after: SlottedWindow }
  | { readonly kind: 'vanished'; readonly before: SlottedWindow; readonly after?: undefined };

/** A window that goes and one that comes are one that moves, if they are closer than this. */
const longestMove: Readonly<Record<Recurrence['kind'], number>> = {
  once: Infinity,
  hourly: hourMs,
  daily: dayMs,
  weekly: 7 * dayMs,
  monthDays: 28 * dayMs,
  monthWeekday: 28 * dayMs,
};

const longestMoveOf = ({ owner }: SlottedWindow): number =>
  longestMove[owner.member.timing?.recurrence.kind ?? 'once'];

/** Patch Tuesday + 20 is January's window even when it falls in February. */
function monthOfWindow({ member, nominal, isExtra }: SlottedWindow): number | undefined {
  const rule = member.timing?.recurrence;
  return rule?.kind === 'monthWeekday' && !isExtra ? countedMonthOf(rule, dayOf(nominal)) : undefined;
}

/** Of the windows that are still alone, pairs neighbours in time, the closest first. */
function withNeighbours({ pairs, onlyBefore, onlyAfter }: Pairing<SlottedWindow>): Pairing<SlottedWindow> {
  const isOld = new Set(onlyBefore);
  const alone = [...onlyBefore, ...onlyAfter].sort((a, b) => a.start - b.start);
  const neighbours = alone.flatMap((first, index) => {
    const second = alone[index + 1];
    if (!second || isOld.has(first) === isOld.has(second)) return [];
    const gap = second.start - first.start;
    return gap < Math.min(longestMoveOf(first), longestMoveOf(second)) ? { first, second, gap } : [];
  });
  const pairOf = new Map<SlottedWindow, number>();
  for (const [index, { first, second }] of neighbours.sort((a, b) => a.gap - b.gap).entries())
    if (!pairOf.has(first) && !pairOf.has(second)) pairOf.set(first, index).set(second, index);
  const near = pairBy(onlyBefore, onlyAfter, [(window) => pairOf.get(window)]);
  return { ...near, pairs: [...pairs, ...near.pairs] };
}

/** Code has no place for the length of a runbook's run, or may hide a length. That is no change of it. */
const hidesLength = ({ end, member }: SlottedWindow): boolean => end === null && member.code !== null;

function hasMoved(before: SlottedWindow, after: SlottedWindow): boolean {
  return before.start !== after.start || (before.end !== after.end && ![before, after].some(hidesLength));
}

const startOf = ({ before, after }: WindowChange): Instant =>
  Math.min(before?.start ?? Infinity, after?.start ?? Infinity);

/** The lists may reach past `to`, so that a window which moves across it is still seen to move. */
function changesBetween(
  older: readonly SlottedWindow[],
  newer: readonly SlottedWindow[],
  to: Instant,
): WindowChange[] {
  const { pairs, onlyBefore, onlyAfter } = withNeighbours(
    pairBy(older, newer, [({ start }) => start, monthOfWindow, ({ slot }) => slot]),
  );
  const changes: WindowChange[] = [
    ...pairs
      .filter((pair) => hasMoved(...pair))
      .map(([before, after]) => ({ kind: 'moved' as const, before, after })),
    ...onlyBefore.map((before) => ({ kind: 'vanished' as const, before })),
    ...onlyAfter.map((after) => ({ kind: 'appeared' as const, after })),
  ];
  return changes.filter((change) => startOf(change) < to).sort((a, b) => startOf(a) - startOf(b));
}

export interface Period {
  readonly from: Instant;
  readonly to: Instant;
}

/** A comparison looks this far past its end, to find where a monthly window has gone. */
const lookPast = 62 * dayMs;

export function compareWindows(
  before: NamedSchedule | undefined,
  after: NamedSchedule | undefined,
  { from, to }: Period,
): WindowChange[] {
  const windowsOf = (side: NamedSchedule | undefined): SlottedWindow[] =>
    side ? slottedWindows(side, from, to + lookPast) : [];
  return changesBetween(windowsOf(before), windowsOf(after), to);
}

const meaningOfTiming = rememberingEach((member: Member): string => {
  const timing = timingAsRun(member);
  if (!timing) return '';
  const { zone, start, unmovedStart, startsWithRun, end, durationMinutes, recurrence, exceptions } = timing;
  const frozen = exceptions?.frozen.map((stretch) => ({ ...stretch, freeze: null }));
  return JSON.stringify([
    zone.name,
    start,
    unmovedStart,
    startsWithRun,
    end,
    durationMinutes,
    recurrence,
    { ...exceptions, frozen },
  ]);
});

/** They have the same windows and pauses for ever, so that none need be listed. */
export function haveSameTiming(before: NamedSchedule, after: NamedSchedule): boolean {
  const meaning = ({ member, copies }: NamedSchedule): string =>
    [member, ...copies].map(meaningOfTiming).join();
  return meaning(before) === meaning(after);
}
