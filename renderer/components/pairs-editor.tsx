import { Button, Input } from '@fluentui/react-components';
import { Add16Regular, Dismiss16Regular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import type { PairsEntry } from '../../shared/project/schema';
import type { Json, JsonPath } from '../../shared/support/json';
import { capitalised } from '../../shared/support/words';
import { typeValue } from '../store/document';
import { IconButton } from './icon-button';

type Row<Value> = readonly [name: string, value: Value];

interface Props<Value> {
  readonly path: JsonPath;
  /** "tag" or "parameter". */
  readonly noun: string;
  readonly pairs: Readonly<Record<string, Value>> | undefined;
  readonly emptyValue: Value;
  readonly valueEditor: (value: Value, label: string, onChange: (value: Value) => void) => ReactElement;
}

/** Of two rows with one name, the first counts. A blank row is not in the file yet. */
function toObject<Value>(rows: readonly Row<Value>[], emptyValue: Value): Record<string, Value> {
  const counts = ([name, value]: Row<Value>, index: number): boolean =>
    (name !== '' || JSON.stringify(value) !== JSON.stringify(emptyValue)) &&
    rows.findIndex(([other]) => other === name) === index;
  return Object.fromEntries(rows.filter(counts));
}

/** Edits a JSON object as rows. The rows are kept here too, because a half-typed name may be empty or taken. */
export function PairsEditor<Value extends Json>({
  path,
  noun,
  pairs = {},
  emptyValue,
  valueEditor,
}: Props<Value>): ReactElement {
  const [draft, setDraft] = useState<readonly Row<Value>[]>([]);
  const isCurrent = (rows: readonly Row<Value>[]): boolean =>
    JSON.stringify(toObject(rows, emptyValue)) === JSON.stringify(pairs);
  const rows = isCurrent(draft) ? draft : Object.entries(pairs);
  const change = (next: readonly Row<Value>[]): void => {
    setDraft(next);
    const object = toObject(next, emptyValue);
    if (!isCurrent(next)) typeValue(path, Object.keys(object).length > 0 ? object : undefined);
  };
  return (
    <>
      {rows.map(([name, value], index) => (
        <div key={index} className="pair">
          <Input
            aria-label={`${capitalised(noun)} ${index + 1} name`}
            placeholder="Name"
            value={name}
            onChange={(_, data) => change(rows.with(index, [data.value, value]))}
          />
          {valueEditor(value, `${capitalised(noun)} ${index + 1} value`, (next) =>
            change(rows.with(index, [name, next])),
          )}
          <IconButton
            label={`Remove ${noun} ${index + 1}`}
            icon={<Dismiss16Regular />}
            onClick={() => change(rows.toSpliced(index, 1))}
          />
          {name !== '' && rows.findIndex(([other]) => other === name) < index && (
            <span className="pair-warning">
              A row above has this name. This one is not kept until you rename it.
            </span>
          )}
        </div>
      ))}
      <div className="add-row">
        <Button size="small" icon={<Add16Regular />} onClick={() => change([...rows, ['', emptyValue]])}>
          Add {noun}
        </Button>
      </div>
    </>
  );
}

export function TextPairsEditor(props: {
  readonly path: JsonPath;
  readonly noun: string;
  readonly pairs: PairsEntry | undefined;
}): ReactElement {
  return (
    <PairsEditor<PairsEntry[string]>
      {...props}
      emptyValue=""
      valueEditor={(value, label, onChange) => (
        <Input
          aria-label={label}
          placeholder="Value"
          value={String(value)}
          onChange={(_, data) => onChange(data.value)}
        />
      )}
    />
  );
}
