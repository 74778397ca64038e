import { Dismiss16Regular } from '@fluentui/react-icons';
import type { ComponentProps, ReactElement } from 'react';
import { inProject } from '../../../../shared/diagnostics/origin';
import type { ScopeEntry } from '../../../../shared/project/schema';
import { commonRegions, guidPattern } from '../../../../shared/schedule/azure-names';
import { knownValues, valueOf } from '../../../../shared/schedule/field';
import { operatingSystems, tagOperators } from '../../../../shared/schedule/services';
import { unique } from '../../../../shared/support/collections';
import { formatPath, type JsonPath } from '../../../../shared/support/json';
import { matchSpelling } from '../../../../shared/support/spelling';
import { Chips, choicesOf, Dropdown, toggled } from '../../../components/choices';
import { FormRow, TextInput, useReveal } from '../../../components/field';
import { FindingNotes, useFindingsAt } from '../../../components/findings';
import { IconButton } from '../../../components/icon-button';
import { PairsEditor } from '../../../components/pairs-editor';
import { TokenInput } from '../../../components/token-input';
import { useProject } from '../../../store/derived';
import { edit, setValue, typeValue } from '../../../store/document';

type TagValues = NonNullable<ScopeEntry['tags']>[string];
type ListKey = 'subscriptions' | 'resourceGroups' | 'locations';

const operators = choicesOf(tagOperators, (operator) =>
  operator === 'All' ? 'All of these tags' : 'Any of these tags',
);

export function ScopeCard({
  scope,
  path,
}: {
  readonly scope: ScopeEntry;
  readonly path: JsonPath;
}): ReactElement {
  const { azure } = useProject();
  const own = valueOf(azure.subscriptionId);
  const others = knownValues(azure.otherSubscriptions);
  // The project remembers each subscription, so that its provider outlives its last scope.
  const remember = (ids: readonly string[]): void => {
    const all = unique([
      ...others,
      ...ids.map((id) => id.toLowerCase()).filter((id) => guidPattern.test(id) && id !== own),
    ]);
    if (all.length === others.length) return;
    edit(
      [{ origin: inProject('azure', 'otherSubscriptions'), value: all }],
      formatPath([...path, 'subscriptions']),
    );
  };
  const list = (
    key: ListKey,
    label: string,
    extra: Partial<ComponentProps<typeof TokenInput>>,
  ): ReactElement => (
    <FormRow label={label}>
      <TokenInput
        label={label}
        values={scope[key]}
        onChange={(values) => typeValue([...path, key], values.length > 0 ? values : undefined)}
        {...extra}
      />
    </FormRow>
  );
  const systems = (scope.osTypes ?? []).flatMap((os) => matchSpelling(os, operatingSystems) ?? []);
  const title = `Scope ${scope.name ?? ''}`.trim();

  return (
    <div className="item-card" role="group" aria-label={title} ref={useReveal(path)}>
      <div className="item-title">
        <strong>{scope.name || 'Scope'}</strong>
      </div>
      <FormRow label="Name">
        <TextInput path={[...path, 'name']} label="Scope name" isRequired />
      </FormRow>
      {list('subscriptions', 'Subscriptions', {
        placeholder: 'The project’s',
        suggestions: own ? [own, ...others] : others,
        onSettle: remember,
      })}
      {list('resourceGroups', 'Groups', { placeholder: 'Any resource group' })}
      {list('locations', 'Regions', { placeholder: 'Any region', suggestions: commonRegions })}
      <FormRow label="Systems">
        <Chips
          choices={choicesOf(operatingSystems)}
          chosen={systems}
          onToggle={(os) => setValue([...path, 'osTypes'], toggled(systems, os))}
        />
      </FormRow>
      <FormRow label="Tags">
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
              placeholder="Values"
              values={[values ?? []].flat()}
              onChange={onChange}
            />
          )}
        />
      </FormRow>
      <FindingNotes findings={useFindingsAt(path)} />
      <div className="item-remove">
        <IconButton
          label={`Remove ${title}`}
          size="small"
          icon={<Dismiss16Regular />}
          onClick={() => setValue(path, undefined)}
        />
      </div>
    </div>
  );
}
