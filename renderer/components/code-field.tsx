import { useMemo, useState, type ReactElement } from 'react';
import { valueOf } from '../../shared/schedule/field';
import type { JsonPath } from '../../shared/support/json';
import { describeRefusal } from '../../shared/support/user-error';
import { formatClock } from '../../shared/time/format';
import { typeValue, useCodeAt } from '../store/edit/values';
import { codeTools } from '../store/workspace/code-tools';
import { ClockInput } from './parsed-input';
import { RootsButton } from './roots-button';

const singleValues = ['timeZone', 'start', 'end', 'durationMinutes', 'reboot'];

/** For a main field of a schedule in code: whether it has no value to show, and why it cannot be changed. */
export function useCodeField(path: JsonPath): { isUnknown: boolean; lock: string | null } {
  const code = useCodeAt(path);
  const name = path.length === 3 ? String(path[2]) : '';
  const isMain = singleValues.includes(name) || name === 'recurrence';
  const refusal = useMemo(
    () => (code && isMain ? codeTools().whyNotEditable(code, [name]) : null),
    [code, isMain, name],
  );
  const lock = refusal && describeRefusal(refusal);
  return { isUnknown: singleValues.includes(name) && code?.unknowns.has(name) === true, lock };
}

/** Stands where a control would, so that no default is taken for the value. A start may still have its time of day. */
export function UnknownValue({ path }: { readonly path: JsonPath }): ReactElement {
  const code = useCodeAt(path);
  // The code may take a time later or never, and the field shows it meanwhile.
  const [typed, setTyped] = useState<{ clock: string; of: number } | null>(null);
  const minute = code && path[2] === 'start' ? valueOf(code.schedule.timeOfDay) : undefined;
  if (typed && typed.of !== minute) setTyped(null);
  return (
    <div className="row wrap">
      <em>{minute === undefined ? 'Unknown' : 'On an unknown date, at'}</em>
      {minute !== undefined && (
        <ClockInput
          label="Start time"
          value={typed?.clock ?? formatClock(minute)}
          onChange={(clock) => {
            setTyped({ clock, of: minute });
            typeValue([...path.slice(0, 2), 'localTime'], clock);
          }}
        />
      )}
    </div>
  );
}

/** Where a missing input is why the value is unknown. */
export function SupplyButton({ path }: { readonly path: JsonPath }): ReactElement | null {
  const code = useCodeAt(path);
  const unknown = code?.unknowns.get(String(path[2])) ?? code?.resource.doubt;
  return code && unknown?.cause.kind === 'input' ? (
    <RootsButton root={code.root.key}>Supply the input…</RootsButton>
  ) : null;
}
