import { setTo, type Fix } from '../../diagnostics/finding';
import type { Origin } from '../../diagnostics/origin';
import { readRecurrence, weekdayNamed } from '../../project/read/recurrence';
import type { RecurrenceEntry } from '../../project/schema';
import { invalid, isKnown, type Field, type Invalid } from '../../schedule/field';
import { withSmallestOffset, type Recurrence } from '../../schedule/recurrence';
import { weekName } from '../../schedule/sentence';
import { services } from '../../schedule/services';
import { quoted } from '../../support/words';

const weeks = new Map(Object.entries({ first: 1, second: 2, third: 3, fourth: 4, fifth: 5, last: -1 }));

function monthly(interval: number, rest: string): RecurrenceEntry | undefined {
  const days = rest.replace(/day (?=-?\d)/g, 'day').split(' ');
  if (days.every((day) => /^day(-?\d+|last)$/.test(day)))
    return {
      kind: 'monthDays',
      interval,
      days: days.map((day) => Number(day.slice(3).replace('last', '-1'))),
    };
  const [, ordinal = '', name = '', offset = '0'] = /^(\w+) (\w+)(?: offset ?([+-]?\d+))?$/.exec(rest) ?? [];
  const [week, weekday] = [weeks.get(ordinal), weekdayNamed(name)];
  return week && weekday
    ? { kind: 'monthWeekday', interval, week, weekday, offsetDays: Number(offset) || 0 }
    : undefined;
}

/** In any letter case and spacing. A bare `Week` has no weekdays. */
export function parseRecurEvery(text: string): RecurrenceEntry | undefined {
  const words = text
    .toLowerCase()
    .replace(/[\s,]+/g, ' ')
    .trim();
  const [, count, unit, rest = ''] = /^(\d*) ?(hour|day|week|month)s?(?: (.+))?$/.exec(words) ?? [];
  const interval = count ? Number(count) : 1;
  if (unit === 'month') return monthly(interval, rest);
  if (unit !== 'week')
    return unit && !rest ? { kind: unit === 'day' ? 'daily' : 'hourly', interval } : undefined;
  const names = rest.split(' ').filter(Boolean);
  const weekdays = names.flatMap((name) => weekdayNamed(name) ?? []);
  return weekdays.length === names.length ? { kind: 'weekly', interval, weekdays } : undefined;
}

function monthlyFixes(interval: number, origin: Origin): Fix[] {
  const afterPatchTuesday = { kind: 'monthWeekday', interval, week: 2, weekday: 'Tuesday', offsetDays: 4 };
  return [
    setTo('Use the Saturday after Patch Tuesday', origin, afterPatchTuesday),
    setTo('Use the 1st of the month', origin, { kind: 'monthDays', interval, days: [1] }),
  ];
}

/** Export moves whole weeks out of an offset. Code is sent as it is written. */
function refuseLongOffset(text: string, rule: Recurrence, origin: Origin): Invalid | undefined {
  const limit = services['update-manager'].maxOffsetDays;
  if (rule.kind !== 'monthWeekday' || Math.abs(rule.offsetDays) <= limit) return undefined;
  const smallest = withSmallestOffset(rule);
  if (Math.abs(smallest.offsetDays) > limit) return undefined;
  const same = `the ${weekName(smallest.week)} ${rule.weekday} with an offset of ${smallest.offsetDays}`;
  const reason = `Azure takes offsets of up to ${limit} days, not ${rule.offsetDays}. The same dates are ${same}.`;
  return invalid(text, origin, reason, [setTo(`Use ${same}`, origin, { ...smallest })]);
}

export function readRecurEvery(text: string, origin: Origin): Field<Recurrence> {
  const entry = parseRecurEvery(text);
  if (entry) {
    const rule = readRecurrence(entry, origin);
    return (isKnown(rule) && refuseLongOffset(text, rule.value, origin)) || rule;
  }
  const bareMonth = /^(\d*)\s*months?$/i.exec(text);
  if (bareMonth) {
    const reason = `Azure refuses ${quoted(text)} without a day. Add one, as in "Month Second Tuesday Offset4" or "Month day15".`;
    return invalid(text, origin, reason, monthlyFixes(Number(bareMonth[1] || 1), origin));
  }
  const fault = text ? `${quoted(text)} is not a recurrence` : 'No recurrence is set';
  return invalid(
    text,
    origin,
    `${fault}. Write one like "Day", "2Weeks Saturday,Sunday", "Month day15" or "Month Second Tuesday Offset4".`,
  );
}
