import { Input } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import {
  calendarFormats,
  calendarWriters,
  type CalendarFormat,
} from '../../../shared/export/calendar/formats';
import type { DayRange } from '../../../shared/schedule/freeze';
import { UserError } from '../../../shared/support/user-error';
import type { Day } from '../../../shared/time/calendar';
import { isoDay } from '../../../shared/time/format';
import { parseDay } from '../../../shared/time/parse';
import type { Zone } from '../../../shared/time/zone';
import { choicesOf, Dropdown } from '../../components/choices';
import { FormRow } from '../../components/field';
import { FormDialog, useTexts } from '../../components/form-dialog';

interface Props {
  readonly period: DayRange;
  readonly zone: Zone;
  readonly onShare: (format: CalendarFormat, period: DayRange) => void;
  readonly onClose: () => void;
}

function dayIn(text: string): Day {
  const parsed = parseDay(text);
  if ('day' in parsed) return parsed.day;
  throw new UserError(text ? parsed.problem : 'Choose the first day and the last day.');
}

export function ShareDialog({ period, zone, onShare, onClose }: Props): ReactElement {
  const [texts, bind] = useTexts({ from: isoDay(period.from), to: isoDay(period.to) });
  const [format, setFormat] = useState<CalendarFormat>('html');
  const submit = (): void => {
    const days = { from: dayIn(texts.from), to: dayIn(texts.to) };
    if (days.to < days.from) throw new UserError('The last day is before the first day.');
    onShare(format, days);
  };
  const dayRow = (key: keyof DayRange, label: string, hint?: string): ReactElement => (
    <FormRow label={label} hint={hint}>
      <Input
        type="date"
        aria-label={label}
        max="9999-12-31"
        value={texts[key]}
        onChange={(_, { value }) => bind(key).onChange(value)}
      />
    </FormRow>
  );
  return (
    <FormDialog title="Share another period" action="Save file" submit={submit} onClose={onClose}>
      {dayRow('from', 'First day')}
      {dayRow('to', 'Last day', `Days begin and end in the time zone ${zone.name}.`)}
      <FormRow label="Format">
        <Dropdown
          label="Format"
          choices={choicesOf(calendarFormats, (each) => calendarWriters[each].label)}
          value={format}
          onChange={setFormat}
        />
      </FormRow>
    </FormDialog>
  );
}
