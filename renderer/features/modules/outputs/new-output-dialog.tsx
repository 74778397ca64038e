import { Checkbox } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { addOutputs, outputablesOf } from '../../../../shared/modules/design/outputs';
import { secretsOf } from '../../../../shared/modules/lint/secret-tracing';
import { perform } from '../../../../shared/modules/tree/editor';
import { named } from '../../../../shared/modules/tree/module';
import { toggled } from '../../../components/choices';
import { FormRow } from '../../../components/field';
import { FormDialog, TextRow, useTexts } from '../../../components/form-dialog';
import { commit } from '../../../store/edit/modules';
import { openNew } from '../../../store/views/module-view';
import type { TabProps } from '../props';

/** Whether an output of these would carry a secret. It is found by trying one out on a copy. */
function holdsSecrets({ tree, module }: TabProps, addresses: readonly string[]): boolean {
  if (addresses.length === 0 || !module.isComplete) return false;
  const trial = perform(tree, addOutputs(module.folder, { addresses, isSensitive: false }));
  const changed = trial.at(module.folder);
  const output = changed?.outputs.find(({ name }) => !named(module.outputs, name));
  return changed !== undefined && output !== undefined && secretsOf(trial, changed, output).length > 0;
}

export function NewOutputDialog({
  onClose,
  ...props
}: TabProps & { readonly onClose: () => void }): ReactElement {
  const { module } = props;
  const sources = outputablesOf(module);
  const [addresses, setAddresses] = useState<readonly string[]>([]);
  const [isSensitive, setSensitive] = useState(false);
  const [{ name, description, properties }, bind] = useTexts({
    name: '',
    description: '',
    properties: 'id, name',
  });
  const choose = (chosen: readonly string[]): void => {
    setAddresses(chosen);
    setSensitive(holdsSecrets(props, chosen));
  };
  const add = (): void => {
    const listed = properties.split(/[\s,;]+/).filter(Boolean);
    commit(
      addOutputs(module.folder, {
        addresses,
        name: name.trim(),
        description: description.trim(),
        isSensitive,
        properties: listed,
      }),
    );
    openNew(module.folder, ({ outputs }) => outputs.find((output) => !named(module.outputs, output.name)));
  };
  return (
    <FormDialog title="New output" action="Add" onClose={onClose} submit={add}>
      <FormRow
        label="Resources"
        hint={
          sources.length === 0
            ? 'Add a resource or a Brick first.'
            : 'Tick one to output the whole resource. Tick several to output them together in one map.'
        }
      >
        <div className="tick-list">
          {sources.map(({ address }) => (
            <Checkbox
              key={address}
              label={address}
              checked={addresses.includes(address)}
              onChange={() => choose(toggled(addresses, address))}
            />
          ))}
        </div>
      </FormRow>
      <TextRow label="Name" {...bind('name')} placeholder="Leave empty to name it after the resource" />
      <TextRow
        label="Description"
        {...bind('description')}
        placeholder="Leave empty for a standard description"
      />
      <FormRow label="Secrets">
        <Checkbox label="Sensitive" checked={isSensitive} onChange={() => setSensitive(!isSensitive)} />
      </FormRow>
      {isSensitive && addresses.length === 1 && (
        <TextRow
          label="Properties"
          {...bind('properties')}
          hint="Each of these also gets an output that is not sensitive, because for_each cannot use a sensitive value."
        />
      )}
    </FormDialog>
  );
}
