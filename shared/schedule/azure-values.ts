import { assertNever } from '../support/assert-never';
import { groupBy, sortedBy } from '../support/collections';
import { capitalised } from '../support/words';
import { minuteMs, type Instant, type WallTime } from '../time/calendar';
import { formatClock, formatOffset, isoInZone, isoWallTime, spacedWallTime } from '../time/format';
import { readClock } from '../time/zone';
import type { CompletePause, CompleteSchedule, CompleteUpdates } from './complete';
import { startForExport } from './export-start';
import type { Pair, Scope } from './model';
import { runsAtInstants, withSmallestOffset, type Recurrence } from './recurrence';
import { endInstantOf, firstRun, type Run } from './rule-runs';
import { weekName } from './sentence';
import { operatingSystems, resourceTypes, services, zoneSentTo, type OperatingSystem } from './services';
import type { Timing } from './timing';

// A schedule in the words of Azure's own API. Every export format is written from these.

const onceInterval = { hours: 6, latestExpiryMinutes: 295 };

export function recurEvery(rule: Recurrence): string {
  const every = (interval: number, unit: string): string => (interval === 1 ? unit : `${interval}${unit}s`);
  switch (rule.kind) {
    case 'once':
      return every(onceInterval.hours, 'Hour');
    case 'hourly':
      return every(rule.interval, 'Hour');
    case 'daily':
      return every(rule.interval, 'Day');
    case 'weekly':
      return `${every(rule.interval, 'Week')} ${rule.weekdays.join(',')}`;
    case 'monthDays':
      return `${every(rule.interval, 'Month')} ${rule.days.map((day) => `day${day}`).join(',')}`;
    case 'monthWeekday': {
      const { interval, week, weekday, offsetDays } = withSmallestOffset(rule);
      const offset = offsetDays === 0 ? '' : ` Offset${offsetDays}`;
      return `${every(interval, 'Month')} ${capitalised(weekName(week))} ${weekday}${offset}`;
    }
    default:
      return assertNever(rule);
  }
}

export type MaintenanceWindow = Readonly<{
  recurEvery: string;
  startDateTime: string;
  expirationDateTime: string | undefined;
  duration: string;
  timeZone: string;
}>;

/**
 * Update Manager cannot run once. Like Microsoft's migration, this expires an hour after the
 * window, which is before the second run even if the clocks change in between.
 */
function afterOnlyRun(start: WallTime, timing: Timing): WallTime {
  const { zone, serviceZone = zone, durationMinutes } = timing;
  let end = start + Math.min((durationMinutes ?? 0) + 60, onceInterval.latestExpiryMinutes) * minuteMs;
  // Azure refuses a start that the clocks skip, and may refuse such an expiry. The window is over before that hour.
  while (readClock(serviceZone, end).clock === 'skipped') end -= minuteMs;
  return end;
}

export function maintenanceWindow({ timing }: Pick<CompleteSchedule, 'timing'>): MaintenanceWindow {
  const start = startForExport(timing);
  const end = timing.recurrence.kind === 'once' ? afterOnlyRun(start, timing) : timing.end;
  return {
    recurEvery: recurEvery(timing.recurrence),
    startDateTime: spacedWallTime(start),
    expirationDateTime: end === null ? undefined : spacedWallTime(end),
    duration: formatClock(timing.durationMinutes ?? 0),
    timeZone: services['update-manager'].zoneName(timing.zone),
  };
}

/** Whether Update Manager's dates are those of a single run, which only their end keeps from repeating. */
export function standsForOnce({ recurrence: rule, start, end }: Timing): boolean {
  const isBrief = end !== null && end > start && end <= start + onceInterval.latestExpiryMinutes * minuteMs;
  return isBrief && rule.kind === 'hourly' && rule.interval === onceInterval.hours;
}

type AdvancedSchedule = Readonly<{
  weekDays?: readonly string[];
  monthDays?: readonly number[];
  monthlyOccurrences?: readonly Readonly<{ occurrence: number; day: string }>[];
}>;

export type AutomationRule = Readonly<{
  frequency: string;
  interval: number | undefined;
  advancedSchedule: AdvancedSchedule | undefined;
  timeZone: string;
  firstRun: string;
  expiryTime: string | undefined;
}>;

export const frequencies = {
  once: 'OneTime',
  hourly: 'Hour',
  daily: 'Day',
  weekly: 'Week',
  monthDays: 'Month',
  monthWeekday: 'Month',
} as const;

function advancedSchedule(rule: Recurrence): AdvancedSchedule | undefined {
  if (rule.kind === 'weekly') return { weekDays: rule.weekdays };
  if (rule.kind === 'monthDays') return { monthDays: rule.days };
  if (rule.kind !== 'monthWeekday') return undefined;
  return { monthlyOccurrences: [{ occurrence: withSmallestOffset(rule).week, day: rule.weekday }] };
}

/** The timing on the clocks that Automation will follow. */
export function automationTiming({ kind, timing }: CompleteSchedule): Timing {
  return { ...timing, zone: zoneSentTo(kind, timing.zone) };
}

/** A run as an Automation start. A repeating rule keeps its own time of day, even on a day that skips it. */
export function automationStart(run: Run, { recurrence, zone }: Timing): string {
  if (runsAtInstants(recurrence)) return isoInZone(run.start, zone);
  return `${isoWallTime(run.nominal)}:00${formatOffset((run.nominal - run.start) / minuteMs)}`;
}

export function automationRule(schedule: CompleteSchedule): AutomationRule {
  const timing = automationTiming(schedule);
  const { recurrence: rule, zone } = timing;
  const first = firstRun({ ...timing, end: null });
  if (!first) throw new Error(`The schedule ${schedule.name} never runs`);
  const repeats = rule.kind !== 'once';
  return {
    frequency: frequencies[rule.kind],
    interval: repeats ? rule.interval : undefined,
    advancedSchedule: advancedSchedule(rule),
    // As the project spells it. The Bricks send Etc/UTC for UTC, but a respelt input would replace the schedule.
    timeZone: zone.name,
    firstRun: automationStart(first, timing),
    expiryTime: repeats && timing.end !== null ? isoInZone(endInstantOf(timing), zone) : undefined,
  };
}

/** The start that a pause moves a schedule to, spelt as its service takes a start. */
export function movedStart(schedule: CompleteSchedule, { start }: CompletePause): string {
  if (schedule.kind === 'update-manager') return spacedWallTime(start);
  return automationRule({ ...schedule, timing: { ...schedule.timing, start } }).firstRun;
}

/** Automation may start a job some minutes late, and needs the schedule until then. */
const jobStartMinutes = 15;

/** When a schedule that runs once has done all that it will, so that it can be deleted. */
export function finishOf({ kind, timing }: Pick<CompleteSchedule, 'kind' | 'timing'>): Instant {
  const { zone, serviceZone = zone, start, durationMinutes } = timing;
  const begins = readClock(serviceZone, start).instant;
  if (kind === 'automation') return begins + jobStartMinutes * minuteMs;
  const ends = begins + (durationMinutes ?? 0) * minuteMs;
  if (kind === 'automation-update') return ends;
  return Math.max(ends, readClock(serviceZone, afterOnlyRun(start, timing)).instant);
}

export function pairsObject(pairs: readonly Pair[]): Record<string, string> {
  return Object.fromEntries(sortedBy(pairs, ({ name }) => name).map(({ name, value }) => [name, value]));
}

export const resourceTypesOf = ({ machineTypes }: Scope): string[] =>
  machineTypes.map((type) => resourceTypes[type]);

export function tagFilters(scope: Scope): Record<string, readonly string[]> {
  return Object.fromEntries(
    sortedBy(scope.tags, ({ name }) => name).map(({ name, values }) => [name, values]),
  );
}

/** A dynamic scope covers one subscription, so one that names several becomes an assignment in each. */
export function scopesBySubscription(
  { scopes }: CompleteSchedule,
  ownSubscription: string | null,
): { own: Scope[]; others: [subscription: string, scopes: Scope[]][] } {
  const elsewhere = scopes.flatMap((scope) =>
    scope.subscriptions.filter((id) => id !== ownSubscription).map((id) => ({ id, scope })),
  );
  return {
    own: scopes.filter(
      ({ subscriptions }) => subscriptions.length === 0 || subscriptions.some((id) => id === ownSubscription),
    ),
    others: sortedBy(
      groupBy(elsewhere, ({ id }) => id),
      ([id]) => id,
    ).map(([id, group]) => [id, group.map(({ scope }) => scope)]),
  };
}

/** The legacy service patches one system, so a scope that names only the other reaches no machine. */
export function singleSystemUpdates(schedule: CompleteSchedule): {
  os: OperatingSystem;
  updates: CompleteUpdates;
  scopes: Scope[];
} {
  for (const os of operatingSystems) {
    const updates = schedule.updates[os];
    const scopes = schedule.scopes.filter(({ osTypes }) => osTypes.length === 0 || osTypes.includes(os));
    if (updates) return { os, updates, scopes };
  }
  throw new Error(`The schedule ${schedule.name} patches no operating system`);
}
