import { Input } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { codeIn } from '../../../../shared/modules/design/blocks';
import { outlineOf } from '../../../../shared/modules/design/type-code';
import {
  addVariable,
  prefixed,
  removeVariable,
  requireDescription,
} from '../../../../shared/modules/design/variables';
import { isRequired, named, type Declaration, type Module } from '../../../../shared/modules/tree/module';
import { isCommonVariable, toSnakeCase } from '../../../../shared/modules/tree/principles';
import { groupBy } from '../../../../shared/support/collections';
import { lastPartOf } from '../../../../shared/support/paths';
import { Section } from '../../../components/field';
import { FormDialog, TextRow, useTexts } from '../../../components/form-dialog';
import { commit } from '../../../store/edit/modules';
import { cardOf, openNew, useModuleView } from '../../../store/views/module-view';
import { AddButton } from '../controls/buttons';
import { Card } from '../controls/card';
import type { TabProps } from '../props';
import { VariableForm } from './variable-form';

const mostWithoutFilter = 12;

function NewVariableDialog({
  module,
  isPrefixed,
  onClose,
}: {
  readonly module: Module;
  readonly isPrefixed: boolean;
  readonly onClose: () => void;
}): ReactElement {
  const [{ typed, description }, bind] = useTexts({ typed: '', description: '' });
  const bare = toSnakeCase(typed);
  const name = bare && isPrefixed && !isCommonVariable(bare) ? prefixed(module, bare) : bare;
  const add = (): void => {
    if (name) requireDescription(description);
    commit(
      addVariable(module.folder, {
        name,
        description: description.trim(),
        type: bare === 'tags' ? 'map(string)' : 'string',
      }),
    );
    openNew(module.folder, ({ variables }) => named(variables, name));
  };
  return (
    <FormDialog title="New variable" action="Add" onClose={onClose} submit={add}>
      <TextRow
        label="Name"
        {...bind('typed')}
        hint={<code>{name || (isPrefixed ? `${module.purpose}_…` : '…')}</code>}
      />
      <TextRow label="Description" {...bind('description')} />
    </FormDialog>
  );
}

function summaryOf(variable: Declaration): string {
  const type = outlineOf(codeIn(variable, 'type'));
  return isRequired(variable) ? `${type}, required` : type;
}

export function VariablesTab({ tree, module }: TabProps): ReactElement {
  const [isAdding, setAdding] = useState(false);
  const [filter, setFilter] = useState('');
  const open = useModuleView(({ card }) => card);
  const shown = module.variables.filter(
    (variable) =>
      variable.name.toLowerCase().includes(filter.trim().toLowerCase()) || cardOf(variable) === open,
  );
  return (
    <Section title="Variables" action={<AddButton onClick={() => setAdding(true)}>Add variable</AddButton>}>
      {(module.variables.length > mostWithoutFilter || filter) && (
        <Input
          data-own-undo
          type="search"
          aria-label="Filter variables"
          placeholder="Filter by name"
          value={filter}
          onChange={(_, { value }) => setFilter(value)}
        />
      )}
      {module.variables.length === 0 && (
        <p className="hint">
          This module has no variables yet. When you add a resource or a Brick, the variables that it needs
          are added for you.
        </p>
      )}
      {Array.from(
        groupBy(shown, ({ file }) => file.path),
        ([path, variables]) => (
          <div key={path} className="stack tight">
            <span className="hint">{lastPartOf(path)}</span>
            {variables.map((variable) => (
              <Card
                key={cardOf(variable)}
                placed={variable}
                title={variable.name}
                summary={summaryOf(variable)}
                remove={() => removeVariable(module.folder, variable.name)}
              >
                <VariableForm module={module} variable={variable} />
              </Card>
            ))}
          </div>
        ),
      )}
      {isAdding && (
        <NewVariableDialog
          module={module}
          isPrefixed={tree.roleOf(module) !== 'deployment'}
          onClose={() => setAdding(false)}
        />
      )}
    </Section>
  );
}
