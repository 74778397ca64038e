import { Input } from '@fluentui/react-components';
import { useId, type ReactElement } from 'react';
import { inProject } from '../../../../shared/diagnostics/origin';
import { readMachine } from '../../../../shared/project/read/targets';
import type { MachineEntry } from '../../../../shared/project/schema';
import { commonRegions } from '../../../../shared/schedule/azure-names';
import { valueOf } from '../../../../shared/schedule/field';
import type { Json, JsonPath } from '../../../../shared/support/json';
import { Dropdown } from '../../../components/choices';
import { Field, FormRow, Suggestions, TextInput } from '../../../components/field';
import { ItemCard } from '../../../components/item-card';
import { codeKeyOf, setValue, typeValue } from '../../../store/edit/values';
import { useProject } from '../../../store/workspace/derived';

const types = [
  { value: 'vm', label: 'Azure VM' },
  { value: 'arc', label: 'Arc machine' },
];

/** A machine that is only an ID is written as one. */
export function withRegion(entry: MachineEntry, region: string): Json {
  const machine = { ...entry, location: region || undefined };
  const isOnlyId = Object.entries(machine).every(([key, value]) => key === 'id' || value === undefined);
  return isOnlyId ? (machine.id ?? '') : machine;
}

interface Props {
  readonly written: string | MachineEntry;
  readonly path: JsonPath;
  /** Called instead of an edit when several IDs are pasted at once. */
  readonly onPasteMany: (ids: readonly string[]) => void;
}

export function MachineCard({ written, path, onPasteMany }: Props): ReactElement {
  const entry = typeof written === 'string' ? { id: written } : written;
  const machine = valueOf(readMachine(written, inProject(...path)));
  const defaultRegion = valueOf(useProject().azure.location);
  const regionsId = useId();
  const title = machine?.by === 'id' ? machine.name : entry.key || 'Machine';
  const group = machine?.by === 'id' ? ` in ${machine.resourceGroup}` : '';
  return (
    <ItemCard
      path={path}
      title={title}
      subtitle={machine && `${types.find(({ value }) => value === machine.type)?.label}${group}`}
      fields={entry.expression === undefined ? ['location'] : ['location', 'expression', 'key']}
    >
      {entry.expression === undefined ? (
        <FormRow label="Resource ID">
          <Input
            aria-label="Resource ID"
            placeholder="Paste one ID, or several"
            value={entry.id ?? ''}
            onChange={(_, { value }) =>
              typeValue(typeof written === 'string' ? path : [...path, 'id'], value)
            }
            onPaste={(event) => {
              const ids = event.clipboardData
                .getData('text')
                .split(/[\s,;"'[\]]+/)
                .filter(Boolean);
              if (ids.length < 2) return;
              event.preventDefault();
              onPasteMany(ids);
            }}
          />
        </FormRow>
      ) : (
        <>
          <Field path={[...path, 'expression']} label="Expression">
            <TextInput
              path={[...path, 'expression']}
              label="Terraform expression"
              placeholder="module.server_1.id"
              isRequired
            />
          </Field>
          <Field
            path={[...path, 'key']}
            label="Key"
            hint="Terraform tracks the assignment by this name, so keep it once it is deployed."
          >
            <div className="row">
              <TextInput className="spacer" path={[...path, 'key']} label="Key" placeholder="server-1" />
              <Dropdown
                label="Type of machine"
                choices={types}
                value={machine?.type ?? entry.type ?? 'vm'}
                onChange={(type) => setValue([...path, 'type'], type)}
              />
            </div>
          </Field>
        </>
      )}
      <Field path={[...path, 'location']} label="Region">
        <Input
          aria-label="Region"
          placeholder={codeKeyOf(path) ? undefined : (defaultRegion ?? 'Same as the resource group')}
          list={regionsId}
          value={entry.location ?? ''}
          onChange={(_, { value }) => typeValue(path, withRegion(entry, value))}
        />
        <Suggestions id={regionsId} values={commonRegions} />
      </Field>
    </ItemCard>
  );
}
