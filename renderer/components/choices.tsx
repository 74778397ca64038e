import { Select, ToggleButton } from '@fluentui/react-components';
import type { ReactElement } from 'react';

export interface Choice<T> {
  readonly value: T;
  readonly label: string;
  /** For a label that is cut short. */
  readonly fullLabel?: string;
}

export function choicesOf<T extends string>(
  values: readonly T[],
  labelOf: (value: T) => string = String,
): Choice<T>[] {
  return values.map((value) => ({ value, label: labelOf(value) }));
}

export function toggled<T>(values: readonly T[], value: T): T[] {
  return values.includes(value) ? values.filter((each) => each !== value) : [...values, value];
}

interface ChipsProps<T> {
  readonly choices: readonly Choice<T>[];
  readonly chosen: readonly (T | undefined)[];
  readonly onToggle: (value: T) => void;
  readonly className?: string;
}

export function Chips<T>({ choices, chosen, onToggle, className = '' }: ChipsProps<T>): ReactElement {
  return (
    <div className={`chips ${className}`}>
      {choices.map(({ value, label, fullLabel }) => (
        <ToggleButton
          key={label}
          size="small"
          aria-label={fullLabel}
          checked={chosen.includes(value)}
          onClick={() => onToggle(value)}
        >
          {label}
        </ToggleButton>
      ))}
    </div>
  );
}

interface DropdownProps<T> {
  readonly label: string;
  readonly choices: readonly Choice<T>[];
  /** One that is not among the choices shows as "Choose…". */
  readonly value: T | undefined;
  readonly onChange: (value: T) => void;
}

export function Dropdown<T extends string | number>({
  label,
  choices,
  value,
  onChange,
}: DropdownProps<T>): ReactElement {
  const current = choices.find((choice) => choice.value === value);
  return (
    <Select
      aria-label={label}
      value={current?.value ?? ''}
      onChange={(_, data) => {
        const picked = choices.find((choice) => String(choice.value) === data.value);
        if (picked) onChange(picked.value);
      }}
    >
      {!current && <option value="">Choose…</option>}
      {choices.map((choice) => (
        <option key={choice.value} value={choice.value}>
          {choice.label}
        </option>
      ))}
    </Select>
  );
}
