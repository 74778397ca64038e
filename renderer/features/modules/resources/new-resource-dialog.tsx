import { Checkbox } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import {
  addBlankResource,
  addResource,
  repetitionVariablesOf,
  type ResourcePlan,
} from '../../../../shared/modules/design/resources';
import { prefixed } from '../../../../shared/modules/design/variables';
import { allowsAny } from '../../../../shared/modules/tree/constraint';
import { named, type Module } from '../../../../shared/modules/tree/module';
import { providerRequirementsOf } from '../../../../shared/modules/tree/requirements';
import { counted } from '../../../../shared/support/words';
import { Dropdown } from '../../../components/choices';
import { FormRow } from '../../../components/field';
import { FormDialog, TextRow, useTexts } from '../../../components/form-dialog';
import { WorkButton } from '../../../components/work';
import { commit } from '../../../store/edit/modules';
import { fetchSchema, useSchemas } from '../../../store/terraform/fetched';
import { openNew } from '../../../store/views/module-view';
import { FieldPicker, type Picks } from './field-picker';

const noPicks: Picks = { ticked: new Set(), descriptions: new Map(), expressions: new Map() };
const newMap = 'a new map';

function likelySourceFor(module: Module): string {
  const name = /^terraform-([^-]+)-/.exec(module.name)?.[1] ?? 'azurerm';
  return (
    named(providerRequirementsOf(module), name)?.source ??
    (name === 'azapi' ? 'Azure/azapi' : `hashicorp/${name}`)
  );
}

export function NewResourceDialog({
  module,
  onClose,
}: {
  readonly module: Module;
  readonly onClose: () => void;
}): ReactElement {
  const [texts, bind] = useTexts({
    source: likelySourceFor(module),
    type: '',
    label: 'this',
    repeat: '',
    mapName: prefixed(module, 'instances'),
    mapDescription: '',
  });
  const [source, type, label] = [texts.source.trim(), texts.type.trim(), texts.label.trim()];
  // By type, so that a look at another resource loses nothing that was typed for this one.
  const [picks, setPicks] = useState<ReadonlyMap<string, Picks>>(new Map());
  const [hasTimeouts, setHasTimeouts] = useState(true);
  const constraint = providerRequirementsOf(module).find(
    (each) => (each.source ?? `hashicorp/${each.name}`).toLowerCase() === source.toLowerCase(),
  )?.constraint;
  const known = useSchemas((schemas) => schemas.get(source));
  const provider = known && allowsAny(constraint, known.version) ? known : undefined;
  const schema = provider?.resources.get(type);
  const repetition =
    texts.repeat === newMap
      ? { variable: texts.mapName.trim(), description: texts.mapDescription }
      : texts.repeat
        ? { variable: texts.repeat }
        : null;
  const plan: ResourcePlan = { type, label, repetition, hasTimeouts, ...(picks.get(type) ?? noPicks) };
  const repeats = [
    { value: '', label: 'One' },
    ...repetitionVariablesOf(module).map((name) => ({ value: name, label: `One for each entry of ${name}` })),
    { value: newMap, label: 'One for each entry of a new map' },
  ];
  const add = (): void => {
    commit(
      provider ? addResource(module.folder, provider, plan) : addBlankResource(module.folder, type, label),
    );
    openNew(module.folder, ({ resources }) =>
      resources.find(({ address }) => address === `${type}.${label}`),
    );
  };
  const types = [...(provider?.resources.keys() ?? [])];
  return (
    <FormDialog
      title="New resource"
      action={provider ? 'Add' : 'Add an empty block'}
      isWide
      onClose={onClose}
      submit={add}
    >
      <TextRow
        label="Provider"
        {...bind('source')}
        hint={provider && `Version ${provider.version}, with ${counted(types.length, 'resource type')}.`}
      />
      {!provider && (
        <FormRow
          label="Schema"
          hint="Terraform downloads the provider to a temporary folder and lists its arguments. If you skip this, you type their names yourself."
        >
          <WorkButton work={() => fetchSchema(source, constraint)}>Read the provider’s schema</WorkButton>
        </FormRow>
      )}
      <TextRow label="Resource" {...bind('type')} placeholder="azurerm_virtual_network" suggestions={types} />
      <TextRow
        label="Label"
        {...bind('label')}
        hint={
          module.resources.length > 0 &&
          'The names of the resource’s variables include this label, unless it is “this”.'
        }
      />
      {schema && (
        <>
          <FormRow label="How many">
            <div className="row wrap">
              <Dropdown label="How many" choices={repeats} {...bind('repeat')} />
              {schema.timeouts.length > 0 && (
                <Checkbox
                  label="Timeouts from variables"
                  checked={hasTimeouts}
                  onChange={() => setHasTimeouts(!hasTimeouts)}
                />
              )}
            </div>
          </FormRow>
          {texts.repeat === newMap && (
            <>
              <TextRow label="Map variable" {...bind('mapName')} />
              <TextRow label="Map description" {...bind('mapDescription')} />
            </>
          )}
          <FieldPicker
            key={type}
            module={module}
            schema={schema}
            plan={plan}
            onChange={(changed) => setPicks(new Map(picks).set(type, changed))}
          />
        </>
      )}
    </FormDialog>
  );
}
