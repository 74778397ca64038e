import { Unknown } from '../../evaluate/datum';
import { isSet } from '../../evaluate/datum-paths';
import { readRecurrence } from '../../project/read/recurrence';
import { choiceOf } from '../../project/read/values';
import type { RecurrenceEntry } from '../../project/schema';
import type { Assumption } from '../../schedule/assumptions';
import { allOf, invalid, isKnown, known, type Field } from '../../schedule/field';
import type { Recurrence } from '../../schedule/recurrence';
import { quoted } from '../../support/words';
import { firstDayOf, monthOf, weekdayIndex, weekdays, type Day } from '../../time/calendar';
import type { AutomationLayout } from './layouts';
import type { Reading } from './reading';

export interface Rule {
  readonly recurrence: Field<Recurrence>;
  readonly assumed: readonly Assumption[];
}

const field = ['recurrence'];
const plainKinds = { OneTime: 'once', Hour: 'hourly', Day: 'daily' } as const;
const readFrequency = choiceOf(['OneTime', 'Hour', 'Day', 'Week', 'Month'], 'a frequency');

/** For a weekly or monthly rule that names no day. */
export function onDayOfStart(
  reading: Reading,
  { kind, interval }: RecurrenceEntry,
  start: Field<Day>,
  path: AutomationLayout['frequency'],
): Rule {
  if (!isKnown(start)) {
    const reason = 'The rule names no day, so it follows the start date, which is not known.';
    return { recurrence: reading.unsettled(field, path, reason), assumed: [] };
  }
  const day = start.value;
  const days =
    kind === 'weekly'
      ? { weekdays: weekdays.filter((_, index) => index === weekdayIndex(day)) }
      : { days: [day - firstDayOf(monthOf(day)) + 1] };
  return {
    recurrence: readRecurrence({ kind, interval, ...days }, reading.origin(field, path)),
    assumed: ['day-of-start'],
  };
}

/** The keys of the rule that say which days, or the first field that stands in the way. */
function readDays(
  reading: Reading,
  layout: AutomationLayout,
  frequency: 'Week' | 'Month',
): Field<RecurrenceEntry> {
  const origin = reading.origin(field, layout.frequency);
  const whole = (text: string, at: typeof origin): Field<number> =>
    /^-?\d+$/.test(text)
      ? known(Number(text), at)
      : invalid(text, at, `${quoted(text)} is not a whole number.`);
  if (frequency === 'Week') {
    const names = allOf(reading.readEach([...field, 'weekdays'], layout.weekDays, known), origin);
    if (!isKnown(names)) return names;
    return known({ kind: 'weekly', weekdays: names.value }, reading.origin(field, layout.weekDays));
  }
  const days = allOf(reading.readEach([...field, 'days'], layout.monthDays, whole), origin);
  const { occurrence } = layout;
  const [first, second] = reading.itemsOf(occurrence?.at ?? null);
  if (!isKnown(days)) return days;
  if (!occurrence || !first)
    return known({ kind: 'monthDays', days: days.value }, reading.origin(field, layout.monthDays));
  if (second || days.value.length > 0) {
    const fault = second ? 'several weekdays of the month' : 'both days and a weekday of the month';
    return reading.isAzurerm
      ? invalid(
          frequency,
          reading.origin(field, second ?? first),
          `azurerm refuses a rule with ${fault}. Keep one.`,
        )
      : reading.unsettled(
          field,
          second ?? first,
          `The rule has ${fault}, which cannot be previewed. Split it into schedules with one each.`,
        );
  }
  const week = reading.read([...field, 'week'], [...first, occurrence.week], whole);
  if (!isKnown(week)) return week;
  const weekday = reading.text([...field, 'weekday'], [...first, occurrence.weekday]);
  if (!isKnown(weekday)) return weekday;
  return known(
    { kind: 'monthWeekday', week: week.value, weekday: weekday.value },
    reading.origin(field, first),
  );
}

/** azurerm refuses, but only in a real plan, days that belong to another frequency. Azure ignores them. */
function strayDays(reading: Reading, layout: AutomationLayout, frequency: string): Field<never> | undefined {
  const owners = [
    [layout.weekDays, 'Week'],
    [layout.monthDays, 'Month'],
    [layout.occurrence?.at ?? null, 'Month'],
  ] as const;
  for (const [path, owner] of reading.isAzurerm && !layout.patching ? owners : []) {
    const days = reading.at(path);
    if (owner === frequency || !isSet(days) || days instanceof Unknown) continue;
    const reason = `azurerm takes ${path?.at(-1)} only with the frequency ${owner}, not ${frequency}. Change one of them.`;
    return invalid(frequency, reading.origin(field, path), reason);
  }
  return undefined;
}

/** The rule of an Automation schedule. */
export function readFrequencyRule(reading: Reading, layout: AutomationLayout, start: Field<Day>): Rule {
  const as = (recurrence: Field<Recurrence>): Rule => ({ recurrence, assumed: [] });
  if (!reading.isAzurerm && reading.plain(layout.frequency)?.toLowerCase() === 'minute')
    return as(
      reading.unsettled(field, layout.frequency, 'A rule that counts in minutes cannot be previewed.'),
    );
  const frequency = reading.read(field, layout.frequency, readFrequency);
  // A fix would give the frequency in Azure's spelling, not the project file's.
  if (!isKnown(frequency)) return as(frequency.state === 'invalid' ? { ...frequency, fixes: [] } : frequency);
  const { value: unit, origin } = frequency;
  const stray = strayDays(reading, layout, unit);
  if (stray) return as(stray);
  const count = reading.text([...field, 'interval'], unit === 'OneTime' ? null : layout.interval);
  if (!isKnown(count)) return as(count);
  const interval = Number(count.value || 1);
  if (Number.isNaN(interval))
    return as(
      invalid(
        count.value,
        count.origin,
        `${quoted(count.value)} is not an interval. Use a whole number, from 1.`,
      ),
    );
  if (unit !== 'Week' && unit !== 'Month')
    return as(readRecurrence({ kind: plainKinds[unit], interval }, origin));
  const days = readDays(reading, layout, unit);
  if (!isKnown(days)) return as(days);
  const entry = { ...days.value, interval };
  return (entry.weekdays ?? entry.days)?.length === 0
    ? onDayOfStart(reading, entry, start, layout.frequency)
    : as(readRecurrence(entry, days.origin));
}
