import { useState, type ReactElement } from 'react';
import {
  removeProviderRequirement,
  setProviderRequirement,
  setTerraformFloor,
} from '../../../../shared/modules/design/versions';
import { terraformFloorNeededBy } from '../../../../shared/modules/tree/features';
import {
  floorOf,
  providerRequirementsOf,
  terraformRequirementOf,
} from '../../../../shared/modules/tree/requirements';
import { FormRow, Section } from '../../../components/field';
import { FormDialog, TextRow, useTexts } from '../../../components/form-dialog';
import { commit } from '../../../store/edit/modules';
import { AddButton, RemoveButton } from '../controls/buttons';
import { LiveInput } from '../controls/live-input';
import type { TabProps } from '../props';

function NewProviderDialog({
  folder,
  onClose,
}: {
  readonly folder: string;
  readonly onClose: () => void;
}): ReactElement {
  const [texts, bind] = useTexts({ source: '', version: '' });
  const source = texts.source.trim();
  const add = (): void =>
    commit(
      setProviderRequirement(folder, source.split('/').at(-1)?.toLowerCase() ?? '', {
        source,
        version: texts.version.trim(),
      }),
    );
  return (
    <FormDialog title="Require a provider" action="Add" onClose={onClose} submit={add}>
      <TextRow
        label="Source"
        {...bind('source')}
        suggestions={['hashicorp/azurerm', 'Azure/azapi', 'hashicorp/azuread']}
      />
      <TextRow label="Minimum version" {...bind('version')} placeholder="4.0.0" />
    </FormDialog>
  );
}

export function VersionsSection({ tree, module }: TabProps): ReactElement {
  const { folder } = module;
  const [isAdding, setAdding] = useState(false);
  const terraform = terraformRequirementOf(module);
  const providers = providerRequirementsOf(module);
  const need = terraformFloorNeededBy(module);
  if (tree.roleOf(module) === 'wrapper' && !terraform && providers.length === 0) {
    return (
      <Section title="Minimum versions">
        <p className="hint">
          A Wrapper has no minimum versions of its own. The Bricks tab shows the ones that its Bricks require.
        </p>
      </Section>
    );
  }
  return (
    <Section
      title="Minimum versions"
      action={<AddButton onClick={() => setAdding(true)}>Add provider</AddButton>}
    >
      <FormRow
        label="Terraform"
        hint={need.feature && `The module uses ${need.feature}, which needs ${need.version} or later.`}
      >
        <LiveInput
          label="Minimum Terraform version"
          placeholder={need.version}
          value={floorOf(terraform?.constraint) ?? ''}
          write={(text) => setTerraformFloor(folder, text.trim() || undefined)}
        />
      </FormRow>
      {providers.map(({ name, source, constraint }) => (
        <FormRow key={name} label={name}>
          <div className="pair">
            <LiveInput
              label={`Minimum ${name} version`}
              placeholder="Minimum"
              value={floorOf(constraint) ?? ''}
              write={(text) => setProviderRequirement(folder, name, { version: text.trim() })}
            />
            <LiveInput
              label={`Source of ${name}`}
              placeholder="Source"
              value={source ?? ''}
              write={(text) => setProviderRequirement(folder, name, { source: text.trim() })}
            />
            <RemoveButton what={`provider ${name}`} remove={() => removeProviderRequirement(folder, name)} />
          </div>
        </FormRow>
      ))}
      {isAdding && <NewProviderDialog folder={folder} onClose={() => setAdding(false)} />}
    </Section>
  );
}
