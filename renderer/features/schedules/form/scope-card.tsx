import type { ComponentProps, ReactElement } from 'react';
import { machineTypeNamed } from '../../../../shared/project/read/targets';
import type { ScopeEntry } from '../../../../shared/project/schema';
import { separatorsOf } from '../../../../shared/project/typed';
import { commonRegions } from '../../../../shared/schedule/azure-names';
import { knownValues, valueOf } from '../../../../shared/schedule/field';
import {
  machineTypeLabels,
  machineTypes,
  operatingSystems,
  tagOperators,
  type ScheduleKind,
} from '../../../../shared/schedule/services';
import { unique } from '../../../../shared/support/collections';
import { type JsonPath } from '../../../../shared/support/json';
import { matchSpelling } from '../../../../shared/support/spelling';
import { commas } from '../../../../shared/support/typed-list';
import { Chips, choicesOf, Dropdown, toggled } from '../../../components/choices';
import { Field, TextInput } from '../../../components/field';
import { ItemCard } from '../../../components/item-card';
import { PairsEditor } from '../../../components/pairs-editor';
import { TokenInput } from '../../../components/token-input';
import { codeKeyOf, setValue, typeValue } from '../../../store/edit/values';
import { useProject } from '../../../store/workspace/derived';

type TagValues = NonNullable<ScopeEntry['tags']>[string];
type ListKey = 'subscriptions' | 'resourceGroups' | 'locations';

const fields = ['name', 'subscriptions', 'resourceGroups', 'locations', 'osTypes', 'machineTypes', 'tags'];
const bothTypes = 'both';
const typeChoices = [
  { value: bothTypes, label: 'Azure VMs and Arc machines' },
  ...choicesOf(machineTypes, (type) => `${machineTypeLabels[type]} only`),
];
const operators = choicesOf(tagOperators, (operator) =>
  operator === 'All' ? 'All of these tags' : 'Any of these tags',
);

/** Undefined where a name is no type, so that any choice mends it. */
function chosenType({ machineTypes: written = [] }: ScopeEntry): string | undefined {
  const types = unique(written.map((name) => machineTypeNamed(name) ?? matchSpelling(name, machineTypes)));
  if (types.includes(undefined)) return undefined;
  return types.length === 1 ? types[0] : bothTypes;
}

export function ScopeCard({
  scope,
  path,
  kind,
}: {
  readonly scope: ScopeEntry;
  readonly path: JsonPath;
  readonly kind: ScheduleKind;
}): ReactElement {
  const { azure, schedules } = useProject();
  const own = valueOf(azure.subscriptionId);
  const inUse = schedules.flatMap(({ scopes }) => knownValues(scopes).flatMap((each) => each.subscriptions));
  const list = (
    key: ListKey,
    label: string,
    extra: Partial<ComponentProps<typeof TokenInput>>,
  ): ReactElement => {
    const change = (values: readonly string[]): void =>
      typeValue([...path, key], values.length > 0 ? values : undefined);
    return (
      <Field path={[...path, key]} label={label}>
        <TokenInput
          label={label}
          values={scope[key]}
          separators={separatorsOf([key])}
          onChange={change}
          {...extra}
        />
      </Field>
    );
  };
  const isQuery = kind === 'automation-update';
  const systems = (scope.osTypes ?? []).flatMap((os) => matchSpelling(os, operatingSystems) ?? []);

  return (
    <ItemCard path={path} title={scope.name || 'Scope'} fields={fields}>
      <Field path={[...path, 'name']} label="Name">
        <TextInput path={[...path, 'name']} label="Scope name" isRequired />
      </Field>
      {list('subscriptions', 'Subscriptions', {
        placeholder: codeKeyOf(path) ? 'Same as the schedule' : 'Same as the project',
        suggestions: unique(own ? [own, ...inUse] : inUse),
      })}
      {list('resourceGroups', 'Resource groups', { placeholder: 'Any resource group' })}
      {list('locations', 'Regions', {
        placeholder: 'Any region',
        suggestions: commonRegions,
      })}
      <Field path={[...path, 'osTypes']} label="OS types">
        <Chips
          choices={choicesOf(operatingSystems)}
          chosen={systems}
          onToggle={(os) => setValue([...path, 'osTypes'], toggled(systems, os))}
        />
      </Field>
      <Field path={[...path, 'machineTypes']} label="Resource types">
        <Dropdown
          label="Resource types"
          choices={isQuery ? typeChoices.filter(({ value }) => value === 'vm') : typeChoices}
          value={isQuery && !scope.machineTypes ? 'vm' : chosenType(scope)}
          onChange={(type) => setValue([...path, 'machineTypes'], type === bothTypes ? undefined : [type])}
        />
      </Field>
      <Field path={[...path, 'tags']} label="Tags">
        {(Object.keys(scope.tags ?? {}).length > 1 || scope.tagOperator !== undefined) && (
          <Dropdown
            label="Tags to match"
            choices={operators}
            value={matchSpelling(scope.tagOperator ?? 'All', tagOperators)}
            onChange={(operator) => setValue([...path, 'tagOperator'], operator)}
          />
        )}
        <PairsEditor<TagValues>
          path={[...path, 'tags']}
          noun="tag"
          pairs={scope.tags}
          emptyValue={[]}
          valueEditor={(values, label, onChange) => (
            <TokenInput
              label={label}
              placeholder="prod, test"
              separators={commas}
              values={[values ?? []].flat()}
              onChange={onChange}
            />
          )}
        />
      </Field>
    </ItemCard>
  );
}
