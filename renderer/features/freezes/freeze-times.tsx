import { Input } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { inProject } from '../../../shared/diagnostics/origin';
import type { FreezeEntry } from '../../../shared/project/schema';
import { describeOffset, spellClockTime } from '../../../shared/schedule/freeze';
import { unique } from '../../../shared/support/collections';
import { dayOf, minuteOfDay } from '../../../shared/time/calendar';
import { formatClock, isoDay } from '../../../shared/time/format';
import { parseDayOrTime, type ClockTime } from '../../../shared/time/parse';
import { choicesOf, Dropdown } from '../../components/choices';
import { Field, FormRow } from '../../components/field';
import { edit, typeValue } from '../../store/edit/values';
import { DayInput } from './day-input';

interface Props {
  readonly entry: FreezeEntry;
  readonly index: number;
}

const ends = [
  { key: 'from', label: 'First day', timeLabel: 'Begins at', wholeDay: '00:00' },
  { key: 'to', label: 'Last day', timeLabel: 'Ends at', wholeDay: '24:00' },
] as const;

function clockTimeIn(text: string): ClockTime | undefined {
  const parsed = parseDayOrTime(text);
  return 'time' in parsed ? parsed : undefined;
}

/** An end as the file would have it with this date and time of day. Null while they are not whole. */
function spelt(day: string, timeOfDay: string, offsetMinutes: number | null): string | null {
  if (!timeOfDay.trim()) return day;
  const bound = clockTimeIn(`${day} ${timeOfDay}`);
  return bound ? spellClockTime({ ...bound, offsetMinutes: bound.offsetMinutes ?? offsetMinutes }) : null;
}

function EndField({ entry, index, end }: Props & { readonly end: (typeof ends)[number] }): ReactElement {
  const path = ['freezes', index, end.key];
  const bound = clockTimeIn(entry[end.key]);
  const day = bound ? isoDay(dayOf(bound.time)) : entry[end.key];
  const timeOfDay = bound ? formatClock(minuteOfDay(bound.time)) : '';
  // A time that is new takes the clock of the other end.
  const offset = (bound ?? clockTimeIn(entry.from) ?? clockTimeIn(entry.to))?.offsetMinutes ?? null;
  // What is typed stays as it is while the field has the focus, and after that only if it is no time.
  const [typed, setTyped] = useState<{ of: string; day: string; text: string } | null>(null);
  const own = typed?.of === entry[end.key] ? typed : null;
  const isUnreadable = own !== null && spelt(own.day, own.text, offset) === null;
  const typeTime = (text: string): void => {
    const typedDay = own?.day ?? day;
    const value = spelt(typedDay, text, offset);
    setTyped({ of: value ?? entry[end.key], day: typedDay, text });
    if (value !== null) typeValue(path, value);
  };
  return (
    <Field
      path={path}
      label={end.label}
      hint={isUnreadable && 'Write the time like 18:00, or leave it empty.'}
    >
      <div className="row wrap">
        <DayInput
          label={end.label}
          value={day}
          isRequired
          onChange={(text) => typeValue(path, spelt(text, timeOfDay, offset) ?? text)}
        />
        <Input
          className="time-input"
          aria-label={end.timeLabel}
          aria-invalid={isUnreadable}
          placeholder={end.wholeDay}
          value={own?.text ?? timeOfDay}
          onChange={(_, { value }) => typeTime(value)}
          onBlur={() => isUnreadable || setTyped(null)}
        />
      </div>
    </Field>
  );
}

const clockName = (offset: number | null): string =>
  offset === null ? "Each schedule's time zone" : describeOffset(offset);

/** Choosing a clock keeps the times as they are typed. */
function ClockField({ entry, index }: Props): ReactElement | null {
  const timed = ends.flatMap(({ key }) => {
    const bound = clockTimeIn(entry[key]);
    return bound ? [{ key, bound }] : [];
  });
  if (timed.length === 0) return null;
  const written = unique(timed.map(({ bound }) => clockName(bound.offsetMinutes))).join(', then ');
  const offsets = unique([null, 0, ...timed.map(({ bound }) => bound.offsetMinutes)]);
  const choose = (name: string): void => {
    const offsetMinutes = offsets.find((offset) => clockName(offset) === name);
    if (offsetMinutes === undefined) return;
    edit(
      timed.map(({ key, bound }) => ({
        origin: inProject('freezes', index, key),
        value: spellClockTime({ ...bound, offsetMinutes }),
      })),
    );
  };
  return (
    <FormRow label="Time zone">
      <Dropdown
        label="Time zone"
        choices={choicesOf(unique([...offsets.map(clockName), written]))}
        value={written}
        onChange={choose}
      />
    </FormRow>
  );
}

/** When a freeze begins and ends: on whole days, unless a time is typed beside one. */
export function FreezeTimes(props: Props): ReactElement {
  return (
    <>
      {ends.map((end) => (
        <EndField key={end.key} {...props} end={end} />
      ))}
      <ClockField {...props} />
    </>
  );
}
