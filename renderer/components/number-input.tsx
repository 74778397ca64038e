import { Input } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';

interface Props {
  readonly label: string;
  readonly value: number;
  readonly min: number;
  readonly max: number;
  readonly step?: number;
  readonly onChange: (value: number) => void;
}

/** Reports every number as it is typed, in range or not. Text that is no number yet leaves the value alone. */
export function NumberInput({ label, value, onChange, ...limits }: Props): ReactElement {
  const [entered, setEntered] = useState<{ text: string; value: number } | null>(null);
  return (
    <Input
      className="number-input"
      type="number"
      aria-label={label}
      {...limits}
      value={entered?.value === value ? entered.text : String(value)}
      onBlur={() => setEntered(null)}
      onChange={(_, { value: text }) => {
        const typed = text !== '' && Math.abs(Number(text)) < 1e9 ? Number(text) : value;
        setEntered({ text, value: typed });
        if (typed !== value) onChange(typed);
      }}
    />
  );
}
