import type { ReactElement } from 'react';
import { defaultHorizonYear, firstExportedYear } from '../../../shared/project/read/project';
import { knownKeys } from '../../../shared/project/schema';
import { commonRegions } from '../../../shared/schedule/azure-names';
import type { JsonPath } from '../../../shared/support/json';
import { zoneYears } from '../../../shared/time/zone';
import { Field, Section, TextField } from '../../components/field';
import { FindingNotes } from '../../components/findings';
import { NumberInput } from '../../components/number-input';
import { TextPairsEditor } from '../../components/pairs-editor';
import { useFindings } from '../../store/checks/findings';
import { pathOf, typeValue } from '../../store/edit/values';
import { useProject } from '../../store/workspace/derived';

/** A misspelt key has no field to show at. */
function hasNoField([key, inner]: JsonPath): boolean {
  return key === 'azure'
    ? !knownKeys.azure.includes(String(inner))
    : !knownKeys.project.includes(String(key));
}

export function ProjectView(): ReactElement {
  const { file } = useProject();
  const findings = useFindings().filter((finding) => hasNoField(pathOf(finding) ?? []));
  return (
    <div className="form project-view">
      <FindingNotes findings={findings} />
      <Section title="Project">
        <TextField path={['name']} label="Project name" isRequired />
      </Section>
      <Section title="Where the schedules are deployed">
        <TextField
          path={['azure', 'subscriptionId']}
          label="Subscription ID"
          placeholder="The subscription that you are logged in to"
        />
        <TextField
          path={['azure', 'resourceGroup']}
          label="Resource group"
          placeholder="Terraform asks for it when you plan"
          hint="The export does not create this resource group."
        />
        <TextField
          path={['azure', 'location']}
          label="Region"
          placeholder="Same as the resource group"
          suggestions={commonRegions}
          hint="Machines that you add by ID are taken to be in this region, unless you give them another."
        />
        <TextField
          path={['azure', 'automationAccount']}
          label="Automation account"
          placeholder="Terraform asks for it when you plan"
          hint="Only Automation schedules need one."
        />
        <Field
          path={['azure', 'tags']}
          label="Tags"
          hint="These are set on every exported resource that supports tags."
        >
          <TextPairsEditor path={['azure', 'tags']} noun="tag" pairs={file.azure?.tags} />
        </Field>
      </Section>
      <Section title="Terraform">
        <TextField
          path={['azure', 'resourceGroupExpression']}
          label="Resource group expression"
          placeholder="Such as azurerm_resource_group.main"
          hint="Use this if you add the export to your own root module, and that module creates the resource group."
        />
        <Field
          path={['horizonYear']}
          label="Time zone data until"
          hint="The export lists clock changes up to the end of this year. Terraform needs them to create an Automation schedule."
        >
          <NumberInput
            label="Time zone data until"
            value={file.horizonYear ?? defaultHorizonYear}
            min={firstExportedYear + 1}
            max={zoneYears.last}
            onChange={(year) => typeValue(['horizonYear'], year)}
          />
        </Field>
      </Section>
    </div>
  );
}
