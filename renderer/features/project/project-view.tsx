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
          placeholder="The one that you are logged in to"
        />
        <TextField
          path={['azure', 'resourceGroup']}
          label="Resource group"
          placeholder="Asked for at plan"
          hint="It must exist already."
        />
        <TextField
          path={['azure', 'location']}
          label="Region"
          placeholder="The resource group’s"
          suggestions={commonRegions}
          hint="Also the default for named machines."
        />
        <TextField
          path={['azure', 'automationAccount']}
          label="Automation account"
          placeholder="Asked for at plan"
          hint="Only for Automation schedules."
        />
        <Field path={['azure', 'tags']} label="Tags" hint="On every exported resource that takes tags.">
          <TextPairsEditor path={['azure', 'tags']} noun="tag" pairs={file.azure?.tags} />
        </Field>
      </Section>
      <Section title="Terraform">
        <TextField
          path={['azure', 'resourceGroupExpression']}
          label="Group expression"
          placeholder="Such as azurerm_resource_group.main"
          hint="For the embed layout, when your own code creates the resource group."
        />
        <Field
          path={['horizonYear']}
          label="Zone data until"
          hint="An Automation schedule can be created again up to the end of this year."
        >
          <NumberInput
            label="Zone data until"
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
