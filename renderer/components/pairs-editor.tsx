import { Button, Input } from '@fluentui/react-components';
import { Add16Regular, Dismiss16Regular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import type { PairsEntry } from '../../shared/project/schema';
import { sameJson, type Json, type JsonPath } from '../../shared/support/json';
import { capitalised, quoted } from '../../shared/support/words';
import { setValue, typeValue } from '../store/edit/values';
import { IconButton } from './icon-button';
import { NotTaken, ParsedInput } from './parsed-input';

interface Row<Value> {
  /** The name in the file. It is the typed one without outer spaces, unless another row has that. */
  readonly name: string;
  readonly typed: string;
  readonly value: Value;
}

interface Props<Value> {
  readonly path: JsonPath;
  /** "tag" or "parameter". */
  readonly noun: string;
  readonly pairs: Readonly<Record<string, Value>> | undefined;
  readonly emptyValue: Value;
  readonly valueEditor: (value: Value, label: string, onChange: (value: Value) => void) => ReactElement;
}

/** Gives each row its typed name, unless another row has that. */
function withFreeNames<Value>(rows: readonly Row<Value>[]): Row<Value>[] {
  const settled = [...rows];
  for (const [index, row] of rows.entries()) {
    // A name that was not typed here keeps its spaces: in Azure it may have them.
    const wanted = row.typed === row.name ? row.name : row.typed.trim();
    if (settled.every(({ name }) => name !== wanted)) settled[index] = { ...row, name: wanted };
  }
  return settled;
}

/** A blank row is not in the file yet. */
function toObject<Value>(rows: readonly Row<Value>[], emptyValue: Value): Record<string, Value> {
  const filled = rows.filter(({ name, value }) => name !== '' || !sameJson(value, emptyValue));
  return Object.fromEntries(filled.map(({ name, value }) => [name, value]));
}

/** Edits a JSON object as rows. The rows are kept here too, because a half-typed name may be empty or taken. */
export function PairsEditor<Value extends Json>({
  path,
  noun,
  pairs = {},
  emptyValue,
  valueEditor,
}: Props<Value>): ReactElement {
  const [enteredRows, setEnteredRows] = useState<readonly Row<Value>[]>([]);
  const isCurrent = (rows: readonly Row<Value>[]): boolean => sameJson(toObject(rows, emptyValue), pairs);
  const rows = isCurrent(enteredRows)
    ? enteredRows
    : Object.entries(pairs).map(([name, value]) => ({ name, typed: name, value }));
  const change = (typed: readonly Row<Value>[], write = typeValue): void => {
    const next = withFreeNames(typed);
    setEnteredRows(next);
    const object = toObject(next, emptyValue);
    if (!isCurrent(next)) write(path, Object.keys(object).length > 0 ? object : undefined);
  };

  return (
    <>
      {rows.map((row, index) => (
        <div key={index} className="pair">
          <Input
            aria-label={`${capitalised(noun)} ${index + 1} name`}
            placeholder="Name"
            autoFocus={enteredRows === rows && row.typed === ''}
            value={row.typed}
            onChange={(_, data) => change(rows.with(index, { ...row, typed: data.value }))}
          />
          {valueEditor(row.value, `${capitalised(noun)} ${index + 1} value`, (value) =>
            change(rows.with(index, { ...row, value })),
          )}
          <IconButton
            label={`Remove ${noun} ${index + 1}`}
            icon={<Dismiss16Regular />}
            onClick={() => change(rows.toSpliced(index, 1), setValue)}
          />
          {row.typed.trim() !== row.name.trim() && (
            <NotTaken>{`Another row has this name, so this one stays ${quoted(row.name)}.`}</NotTaken>
          )}
        </div>
      ))}
      <div className="add-row">
        <Button
          size="small"
          icon={<Add16Regular />}
          disabled={rows.some(({ name }) => name === '')}
          onClick={() => change([...rows, { name: '', typed: '', value: emptyValue }])}
        >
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
        <ParsedInput
          label={label}
          placeholder="Value"
          value={String(value)}
          parse={(text) => (props.noun === 'tag' ? text.trim() : text)}
          expected="text"
          onChange={onChange}
        />
      )}
    />
  );
}
