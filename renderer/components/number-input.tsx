import type { ReactElement } from 'react';
import { clamp } from '../../shared/schedule/services';
import { parseAmount, type TimeUnit } from '../../shared/time/length';
import { ParsedInput } from './parsed-input';

interface Props {
  readonly label: string;
  readonly value: number;
  readonly min: number;
  readonly max: number;
  readonly step?: number;
  /** With it, a length such as "3h" is taken too. */
  readonly unit?: TimeUnit | undefined;
  readonly onChange: (value: number) => void;
}

const examples = { minutes: '180, 3h or 3:00', hours: '48 or 2d', days: '14 or 2w', weeks: '2' };
const directions: Readonly<Record<string, number>> = { ArrowUp: 1, ArrowDown: -1 };

/** Reports every number as it is typed, in range or not. The browser's own number field would drop the letters. */
export function NumberInput({ min, max, step = 1, unit, ...input }: Props): ReactElement {
  const parse = (text: string): number | null => {
    const amount = parseAmount(text, unit);
    return amount !== null && Math.abs(amount) < 1e9 ? amount : null;
  };
  return (
    <ParsedInput
      {...input}
      className="number-input"
      role="spinbutton"
      aria-valuenow={input.value}
      aria-valuemin={min}
      aria-valuemax={max}
      autoComplete="off"
      parse={parse}
      expected={unit ? `a length such as ${examples[unit]}` : 'a number'}
      onKeyDown={(event) => {
        const direction = directions[event.key];
        if (!direction) return;
        event.preventDefault();
        input.onChange(clamp(input.value + direction * step, { min, max }));
      }}
    />
  );
}
