import type { ReactElement } from 'react';
import type { JsonPath } from '../../../../shared/support/json';
import { isoWallTime } from '../../../../shared/time/format';
import { parseWallTime } from '../../../../shared/time/parse';
import { TextInput } from '../../../components/field';
import { ClockInput, ParsedInput } from '../../../components/parsed-input';
import { typeValue } from '../../../store/edit/values';

interface Props {
  readonly label: string;
  readonly path: JsonPath;
  readonly text: string;
}

export function WallTimeInput({ label, path, text }: Props): ReactElement {
  const parsed = parseWallTime(text);
  if (!('time' in parsed))
    return <TextInput path={path} label={label} placeholder="2027-01-16T22:00" isRequired />;

  const [date = '', time = ''] = isoWallTime(parsed.time).split('T');
  return (
    <div className="row wrap">
      <ParsedInput
        type="date"
        label={`${label} date`}
        max="9999-12-31"
        value={date}
        parse={(typed) => typed || null}
        expected="a whole date that exists"
        onChange={(day) => typeValue(path, `${day}T${time}`)}
      />
      <span className="muted">at</span>
      <ClockInput
        label={`${label} time`}
        value={time}
        onChange={(clock) => typeValue(path, `${date}T${clock}`)}
      />
    </div>
  );
}
