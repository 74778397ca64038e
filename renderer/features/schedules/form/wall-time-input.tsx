import { Input } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import type { JsonPath } from '../../../../shared/support/json';
import { isoWallTime } from '../../../../shared/time/format';
import { parseWallTime } from '../../../../shared/time/parse';
import { TextInput } from '../../../components/field';
import { typeValue } from '../../../store/document';

interface Props {
  readonly label: string;
  readonly path: JsonPath;
  readonly text: string;
}

/** "9:30", "09:30" and "0930" are all 09:30. */
function clockOf(typed: string): string | null {
  const [, hours, minutes] =
    /^([01]?\d|2[0-3])[:.]([0-5]\d)$/.exec(typed.trim().replace(/^(\d\d)(\d\d)$/, '$1:$2')) ?? [];
  return hours && minutes ? `${hours.padStart(2, '0')}:${minutes}` : null;
}

export function WallTimeInput({ label, path, text }: Props): ReactElement {
  // A half-typed date or time stays here until it is whole.
  const [draft, setDraft] = useState<{ of: string; date?: string; time?: string } | null>(null);
  const parsed = parseWallTime(text);
  if (!('time' in parsed))
    return <TextInput path={path} label={label} placeholder="2027-01-16T22:00" isRequired />;

  const [date = '', time = ''] = isoWallTime(parsed.time).split('T');
  const shown = draft?.of === text ? draft : null;
  const change = (typed: { date?: string; time?: string }, whole: string | null): void => {
    setDraft({ ...typed, of: whole ?? text });
    if (whole) typeValue(path, whole);
  };
  return (
    <div className="row">
      <Input
        type="date"
        aria-label={`${label} date`}
        max="9999-12-31"
        value={shown?.date ?? date}
        onBlur={() => setDraft(null)}
        onChange={(_, { value }) => change({ date: value }, value ? `${value}T${time}` : null)}
      />
      <span className="muted">at</span>
      {/* Text, because the browser's own control shows AM and PM in some locales. */}
      <Input
        className="number-input"
        aria-label={`${label} time`}
        placeholder="22:00"
        aria-invalid={shown?.time !== undefined && !clockOf(shown.time)}
        value={shown?.time ?? time}
        onBlur={() => setDraft(null)}
        onChange={(_, { value }) => change({ time: value }, clockOf(value) && `${date}T${clockOf(value)}`)}
      />
    </div>
  );
}
