import { Checkbox, Input, ToggleButton } from '@fluentui/react-components';
import { Code16Regular } from '@fluentui/react-icons';
import { Fragment, useId, useState, type ReactElement } from 'react';
import type { ResourceSchema, SchemaField } from '../../../../shared/modules/design/provider-schema';
import { commonValueOf, getsVariable, type ResourcePlan } from '../../../../shared/modules/design/resources';
import { prunedTo } from '../../../../shared/modules/design/schema-blocks';
import { outlineOf } from '../../../../shared/modules/design/type-code';
import type { Module } from '../../../../shared/modules/tree/module';
import { argumentOf } from '../../../../shared/syntax/hcl/query';
import { toggled } from '../../../components/choices';
import { Suggestions } from '../../../components/field';

export type Picks = Pick<ResourcePlan, 'ticked' | 'descriptions' | 'expressions'>;

interface Props {
  readonly module: Module;
  readonly schema: ResourceSchema;
  readonly plan: ResourcePlan;
  readonly onChange: (picks: Picks) => void;
}

function summaryOf({ type, isMany, isSensitive }: SchemaField): string {
  return `${type === null ? (isMany ? 'blocks' : 'block') : outlineOf(type)}${isSensitive ? ', sensitive' : ''}`;
}

/** Where a top-level field gets its value: a described variable, code, a common variable or the map's entries. */
function Supply({
  module,
  schema,
  plan,
  onChange,
  field,
}: Props & { readonly field: SchemaField }): ReactElement {
  const listId = useId();
  const { name } = field;
  const { ticked, descriptions, expressions } = plan;
  const expression = expressions.get(name);
  const setExpression = (code: string | undefined): void => {
    const next = new Map(expressions);
    if (code === undefined) next.delete(name);
    else next.set(name, code);
    onChange({ ticked, descriptions, expressions: next });
  };
  const ids = module.resources.map(
    ({ address, block }) => `${address}${argumentOf(block, 'for_each') ? '[each.key]' : ''}.id`,
  );
  return (
    <div className="row">
      {expression !== undefined ? (
        <Input
          size="small"
          className="spacer code-input"
          aria-label={`Code for ${name}`}
          list={listId}
          value={expression}
          onChange={(_, { value }) => setExpression(value)}
        />
      ) : getsVariable(prunedTo(field, ticked), schema, plan) ? (
        <Input
          size="small"
          className="spacer"
          aria-label={`Description of ${name}`}
          placeholder="Description of its variable"
          value={descriptions.get(name) ?? field.description}
          onChange={(_, { value }) =>
            onChange({ ticked, expressions, descriptions: new Map(descriptions).set(name, value) })
          }
        />
      ) : (
        <span className="spacer hint">{commonValueOf(field, schema) ?? 'Set by each entry of the map'}</span>
      )}
      {expression !== undefined && (
        <Suggestions
          id={listId}
          values={field.type?.startsWith('string') ? ['each.key', ...ids] : ids.map((id) => `[${id}]`)}
        />
      )}
      {field.type !== null && (
        <ToggleButton
          size="small"
          appearance="subtle"
          icon={<Code16Regular />}
          aria-label={`Set ${name} in code`}
          title="Write a fixed value or an expression instead of adding a variable"
          checked={expression !== undefined}
          onClick={() => setExpression(expression === undefined ? '' : undefined)}
        />
      )}
    </div>
  );
}

export function FieldPicker(props: Props): ReactElement {
  const { schema, plan, onChange } = props;
  const [filter, setFilter] = useState('');
  const rows = (fields: readonly SchemaField[], above: readonly string[]): ReactElement[] =>
    fields.map((field) => {
      const path = [...above, field.name].join('.');
      const isOn = field.isRequired || plan.ticked.has(path);
      const isShown = isOn || above.length > 0 || field.name.includes(filter.trim().toLowerCase());
      const toggle = (): void =>
        onChange({
          descriptions: plan.descriptions,
          expressions: plan.expressions,
          ticked: new Set(toggled([...plan.ticked], path)),
        });
      return (
        <Fragment key={path}>
          {isShown && (
            <div className="field-row">
              <div className="row" style={{ paddingLeft: above.length * 20 }}>
                <Checkbox
                  label={field.name}
                  aria-label={path}
                  checked={isOn}
                  disabled={field.isRequired}
                  onChange={toggle}
                />
                <span className="muted small cut">{summaryOf(field)}</span>
              </div>
              {isOn && above.length === 0 && <Supply {...props} field={field} />}
            </div>
          )}
          {isOn && rows(field.fields, [...above, field.name])}
        </Fragment>
      );
    });
  return (
    <div className="stack tight" role="group" aria-label="Arguments to expose">
      <p className="hint">Tick the arguments that the module should set. Required ones are ticked already.</p>
      <Input
        type="search"
        aria-label="Filter arguments"
        placeholder="Filter by name"
        value={filter}
        onChange={(_, { value }) => setFilter(value)}
      />
      <div className="field-picker">{rows(schema.fields, [])}</div>
    </div>
  );
}
