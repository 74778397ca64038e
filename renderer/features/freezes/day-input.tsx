import { Input } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { isoDay } from '../../../shared/time/format';
import { parseDay } from '../../../shared/time/parse';
import { zoneYears } from '../../../shared/time/zone';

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
  // A date that is half typed stays out of the file.
  const [entered, setEntered] = useState<{ of: string; text: string } | null>(null);
  const isPicker = value === '' || isPlainDay(value);
  return (
    <Input
      className="day-input"
      type={isPicker ? 'date' : 'text'}
      aria-label={label}
      max={`${zoneYears.last}-12-31`}
      value={entered?.of === value ? entered.text : value}
      onBlur={() => setEntered(null)}
      onChange={(_, { value: text }) => {
        const isWhole = !isPicker || isPlainDay(text) || (text === '' && !isRequired);
        setEntered(isWhole ? null : { of: value, text });
        if (isWhole) onChange(text);
      }}
    />
  );
}
