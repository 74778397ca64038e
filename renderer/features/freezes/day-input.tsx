import { Input } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { isoDay } from '../../../shared/time/format';
import { parseDay } from '../../../shared/time/parse';
import { zoneYears } from '../../../shared/time/zone';
import { ParsedInput } from '../../components/parsed-input';

interface Props {
  readonly label: string;
  readonly value: string;
  /** Empty only while the date is not required. */
  readonly onChange: (value: string) => void;
  readonly isRequired?: boolean;
}

function isPlainDay(text: string): boolean {
  const parsed = parseDay(text);
  return 'day' in parsed && isoDay(parsed.day) === text;
}

/** A date that the file spells in another way is shown as that text. */
export function DayInput({ label, value, onChange, isRequired = false }: Props): ReactElement {
  if (value !== '' && !isPlainDay(value))
    return (
      <Input
        className="day-input"
        aria-label={label}
        value={value}
        onChange={(_, data) => onChange(data.value)}
      />
    );
  return (
    <ParsedInput
      className="day-input"
      type="date"
      label={label}
      max={`${zoneYears.last}-12-31`}
      value={value}
      parse={(text) => (isPlainDay(text) || (text === '' && !isRequired) ? text : null)}
      expected="a whole date that exists"
      onChange={onChange}
    />
  );
}
