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
import type { FieldReader } from './field-reader';
import type { AutomationLayout } from './layouts';

export interface ReadRecurrence {
  readonly recurrence: Field<Recurrence>;
  readonly assumed: readonly Assumption[];
}

const field = ['recurrence'];
const plainKinds = { OneTime: 'once', Hour: 'hourly', Day: 'daily' } as const;
const readFrequency = choiceOf(['OneTime', 'Hour', 'Day', 'Week', 'Month'], 'a frequency');

/** For a weekly or monthly rule that names no day. */
export function onDayOfStart(
  reader: FieldReader,
  { kind, interval }: RecurrenceEntry,
  start: Field<Day>,
  path: AutomationLayout['frequency'],
): ReadRecurrence {
  if (!isKnown(start)) {
    const reason = 'The rule names no day, so it follows the start date, which is not known.';
    return { recurrence: reader.unsettled(field, path, reason), assumed: [] };
  }
  const day = start.value;
  const days =
    kind === 'weekly'
      ? { weekdays: weekdays.filter((_, index) => index === weekdayIndex(day)) }
      : { days: [day - firstDayOf(monthOf(day)) + 1] };
  return {
    recurrence: readRecurrence({ kind, interval, ...days }, reader.origin(field, path)),
    assumed: ['day-of-start'],
  };
}

/** The keys of the rule that say which days, or the first field that stands in the way. */
function readDays(
  reader: FieldReader,
  layout: AutomationLayout,
  frequency: 'Week' | 'Month',
): Field<RecurrenceEntry> {
  const origin = reader.origin(field, layout.frequency);
  const whole = (text: string, at: typeof origin): Field<number> =>
    /^-?\d+$/.test(text)
      ? known(Number(text), at)
      : invalid(text, at, `${quoted(text)} is not a whole number.`);
  if (frequency === 'Week') {
    const names = allOf(reader.readEach([...field, 'weekdays'], layout.weekDays, known), origin);
    if (!isKnown(names)) return names;
    return known({ kind: 'weekly', weekdays: names.value }, reader.origin(field, layout.weekDays));
  }
  const days = allOf(reader.readEach([...field, 'days'], layout.monthDays, whole), origin);
  const { occurrence } = layout;
  const [first, second] = reader.itemsOf(occurrence?.at ?? null);
  if (!isKnown(days)) return days;
  if (!occurrence || !first)
    return known({ kind: 'monthDays', days: days.value }, reader.origin(field, layout.monthDays));
  if (second || days.value.length > 0) {
    const fault = second ? 'several weekdays of the month' : 'both days and a weekday of the month';
    return reader.isAzurerm
      ? invalid(
          frequency,
          reader.origin(field, second ?? first),
          `azurerm refuses a rule with ${fault}. Keep one.`,
        )
      : reader.unsettled(
          field,
          second ?? first,
          `The rule has ${fault}, which cannot be previewed. Split it into schedules with one each.`,
        );
  }
  const week = reader.read([...field, 'week'], [...first, occurrence.week], whole);
  if (!isKnown(week)) return week;
  const weekday = reader.text([...field, 'weekday'], [...first, occurrence.weekday]);
  if (!isKnown(weekday)) return weekday;
  return known(
    { kind: 'monthWeekday', week: week.value, weekday: weekday.value },
    reader.origin(field, first),
  );
}

/** azurerm refuses, but only in a real plan, days that belong to another frequency. Azure ignores them. */
function strayDays(
  reader: FieldReader,
  layout: AutomationLayout,
  frequency: string,
): Field<never> | undefined {
  const owners = [
    [layout.weekDays, 'Week'],
    [layout.monthDays, 'Month'],
    [layout.occurrence?.at ?? null, 'Month'],
  ] as const;
  for (const [path, owner] of reader.isAzurerm && !layout.patching ? owners : []) {
    const days = reader.at(path);
    if (owner === frequency || !isSet(days) || days instanceof Unknown) continue;
    const reason = `azurerm takes ${path?.at(-1)} only with the frequency ${owner}, not ${frequency}. Change one of them.`;
    return invalid(frequency, reader.origin(field, path), reason);
  }
  return undefined;
}

/** The rule of an Automation schedule. */
export function readFrequencyRule(
  reader: FieldReader,
  layout: AutomationLayout,
  start: Field<Day>,
): ReadRecurrence {
  const as = (recurrence: Field<Recurrence>): ReadRecurrence => ({ recurrence, assumed: [] });
  if (!reader.isAzurerm && reader.plain(layout.frequency)?.toLowerCase() === 'minute')
    return as(
      reader.unsettled(field, layout.frequency, 'A rule that counts in minutes cannot be previewed.'),
    );
  const frequency = reader.read(field, layout.frequency, readFrequency);
  // A fix would give the frequency in Azure's spelling, not the project file's.
  if (!isKnown(frequency)) return as(frequency.state === 'invalid' ? { ...frequency, fixes: [] } : frequency);
  const { value: unit, origin } = frequency;
  const stray = strayDays(reader, layout, unit);
  if (stray) return as(stray);
  const count = reader.text([...field, 'interval'], unit === 'OneTime' ? null : layout.interval);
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
  const days = readDays(reader, layout, unit);
  if (!isKnown(days)) return as(days);
  const entry = { ...days.value, interval };
  return (entry.weekdays ?? entry.days)?.length === 0
    ? onDayOfStart(reader, entry, start, layout.frequency)
    : as(readRecurrence(entry, days.origin));
}
