import fc from 'fast-check';
import { DateTime } from 'luxon';
import { RRuleTemporal } from 'rrule-temporal';

// Dates come from rrule-temporal and offsets from the runtime's own zone data, so none of the
// product's code is in an expected value. The zones used are those that runtimes agree on.

export const stableZones = [
  'Europe/Berlin',
  'America/New_York',
  'Australia/Sydney',
  'Asia/Kathmandu',
  'America/St_Johns',
  'Pacific/Auckland',
  'UTC',
];
const weekdays = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];
const dayMs = 86_400_000;
const code = (weekday) => weekday.slice(0, 2).toUpperCase();
const compact = (iso) => `${iso.replace(/[-:]/g, '')}00`;

function rruleOf(rule) {
  const parts = {
    once: () => 'DAILY;COUNT=1',
    hourly: () => 'HOURLY',
    daily: () => 'DAILY',
    weekly: () => `WEEKLY;WKST=MO;BYDAY=${rule.weekdays.map(code).join(',')}`,
    monthDays: () => `MONTHLY;BYMONTHDAY=${rule.days.join(',')}`,
    monthWeekday: () => `MONTHLY;BYDAY=${rule.week}${code(rule.weekday)}`,
  };
  return `RRULE:FREQ=${parts[rule.kind]()};INTERVAL=${rule.interval ?? 1}`;
}

function wallTimes({ start, recurrence: rule }, from, to) {
  const offset = (rule.offsetDays ?? 0) * dayMs;
  // RRULE has no offsets. The base days are found from a counted month before the start, then moved.
  const anchor = DateTime.fromISO(start, { zone: 'utc' });
  const first = offset ? anchor.set({ day: 1 }).minus({ months: rule.interval }) : anchor;
  const rruleString = `DTSTART:${compact(first.toFormat("yyyy-MM-dd'T'HH:mm"))}Z\n${rruleOf(rule)}`;
  return new RRuleTemporal({ rruleString, maxIterations: 1e6 })
    .between(new Date(from - offset), new Date(to - offset), true)
    .map((base) => base.epochMilliseconds + offset)
    .filter((time) => time >= anchor.toMillis());
}

/** The instant at which a zone's clocks show a time, and whether they ever do. */
function inZone(time, zone) {
  const guess = DateTime.fromMillis(time, { zone: 'utc' }).setZone(zone, { keepLocalTime: true });
  const instant = Math.min(...guess.getPossibleOffsets().map((reading) => reading.toMillis()));
  return { instant, skipped: guess.toMillis() + guess.offset * 60_000 !== time };
}

/** A schedule's runs from one instant to another, as { instant, iso, skipped }. */
export function expectedRuns(entry, from, to) {
  const { timeZone: zone, recurrence: rule } = entry;
  const resolve = (text) => inZone(Date.parse(`${text}Z`), zone).instant;
  const found =
    rule.kind === 'hourly'
      ? wallTimes(
          { ...entry, start: new Date(resolve(entry.start)).toISOString().slice(0, 16) },
          from,
          to,
        ).map((instant) => ({ instant, skipped: false }))
      : wallTimes(entry, from - dayMs, to + dayMs).map((time) => inZone(time, zone));
  const limit = Math.min(to, entry.end ? resolve(entry.end) : Infinity);
  return found
    .filter(({ instant }) => instant >= from && instant < limit)
    .map((run) => ({
      ...run,
      iso: DateTime.fromMillis(run.instant, { zone }).toFormat("yyyy-MM-dd'T'HH:mm:ssZZ"),
    }));
}

/** The start that Automation should be sent at an instant: the next run whose time of day exists. */
export function expectedStart(entry, from) {
  for (let days = 2; days < 20_000; days *= 4) {
    const run = expectedRuns(entry, from, from + days * dayMs).find(({ skipped }) => !skipped);
    if (run) return run.iso;
  }
  return undefined;
}

export const instantIn = (firstYear, lastYear) =>
  fc
    .integer({ min: Date.UTC(firstYear, 0) / 60_000, max: Date.UTC(lastYear, 11, 31) / 60_000 })
    .map((minutes) => minutes * 60_000);

export function anySchedule({ offsets }) {
  const interval = fc.constantFrom(1, 1, 2, 3, 7);
  const weekday = fc.constantFrom(...weekdays);
  const kind = (name, fields = {}) =>
    fc.record({ kind: fc.constant(name), interval, ...fields }, { noNullPrototype: true });
  return fc.record({
    timeZone: fc.constantFrom(...stableZones),
    start: fc
      .tuple(fc.noBias(instantIn(2015, 2028)), fc.constantFrom('00:00', '01:30', '02:30', '12:15', '23:45'))
      .map(([instant, time]) => `${new Date(instant).toISOString().slice(0, 10)}T${time}`),
    recurrence: fc.oneof(
      kind('hourly'),
      kind('daily'),
      kind('weekly', { weekdays: fc.uniqueArray(weekday, { minLength: 1, maxLength: 3 }) }),
      kind('monthDays', {
        days: fc.uniqueArray(fc.constantFrom(1, 8, 15, 28, 29, 30, 31, -1), { minLength: 1, maxLength: 3 }),
      }),
      kind('monthWeekday', {
        week: fc.constantFrom(1, 2, 3, 4, 5, -1),
        weekday,
        offsetDays: offsets ? fc.integer({ min: -6, max: 20 }) : fc.constant(0),
      }),
    ),
  });
}
