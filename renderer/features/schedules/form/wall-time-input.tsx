import { Input } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import type { JsonPath } from '../../../../shared/support/json';
import { isoWallTime } from '../../../../shared/time/format';
import { parseWallTime } from '../../../../shared/time/parse';
import { clockOf } from '../../../components/clock';
import { TextInput } from '../../../components/field';
import { typeValue } from '../../../store/edit/values';

interface Props {
  readonly label: string;
  readonly path: JsonPath;
  readonly text: string;
}

export function WallTimeInput({ label, path, text }: Props): ReactElement {
  // While the typed text is no date or time, the file holds the value from before the typing began.
  const [entered, setEntered] = useState<{ of: string; before: string; date?: string; time?: string } | null>(
    null,
  );
  const parsed = parseWallTime(text);
  if (!('time' in parsed))
    return <TextInput path={path} label={label} placeholder="2027-01-16T22:00" isRequired />;

  const [date = '', time = ''] = isoWallTime(parsed.time).split('T');
  const shown = entered?.of === text ? entered : null;
  const change = (typed: { date?: string; time?: string }, whole: string | null): void => {
    const before = shown?.before ?? text;
    setEntered({ ...typed, before, of: whole ?? before });
    if ((whole ?? before) !== text) typeValue(path, whole ?? before);
  };
  const isUnreadable = shown?.time !== undefined && !clockOf(shown.time);
  return (
    <div className="row wrap">
      <Input
        type="date"
        aria-label={`${label} date`}
        max="9999-12-31"
        value={shown?.date ?? date}
        onBlur={() => setEntered(null)}
        onChange={(_, { value }) => change({ date: value }, value ? `${value}T${time}` : null)}
      />
      <span className="muted">at</span>
      {/* Text, because the browser's own control shows AM and PM in some locales. */}
      <Input
        className="number-input"
        aria-label={`${label} time`}
        placeholder="22:00"
        aria-invalid={isUnreadable}
        value={shown?.time ?? time}
        onBlur={() => setEntered(null)}
        onChange={(_, { value }) => change({ time: value }, clockOf(value) && `${date}T${clockOf(value)}`)}
      />
      {isUnreadable && <span className="field-warning">Not a time yet, so it stays {time}.</span>}
    </div>
  );
}
