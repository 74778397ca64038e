import type { ReactElement } from 'react';
import { inProject } from '../../../../shared/diagnostics/origin';
import { scheduleKinds, services, type ScheduleKind } from '../../../../shared/schedule/services';
import { choicesOf, Dropdown } from '../../../components/choices';
import { Field, FormRow, Section, TextField } from '../../../components/field';
import { TextPairsEditor } from '../../../components/pairs-editor';
import { edit } from '../../../store/edit/values';
import { useProject } from '../../../store/workspace/derived';
import type { FormProps } from './props';

const usualMinutes = 120;
const kindLabels = {
  'update-manager': 'Update Manager',
  automation: 'Automation runbook schedule',
  'automation-update': 'Legacy: Automation Update Management',
};

export function DetailsTab({ entry, schedule, path, code }: FormProps): ReactElement {
  const { rings } = useProject().file;
  const changeKind = (kind: ScheduleKind): void =>
    edit([
      { origin: inProject(...path, 'kind'), value: kind },
      {
        origin: inProject(...path, 'durationMinutes'),
        value: entry.durationMinutes ?? (services[kind].patching ? usualMinutes : undefined),
      },
    ]);
  return (
    <>
      <Section title="About">
        <FormRow
          label="Service"
          hint={!code && 'If you change the service, the next apply replaces the schedule in Azure.'}
        >
          {code ? (
            kindLabels[schedule.kind]
          ) : (
            <Dropdown
              label="Service"
              choices={choicesOf(scheduleKinds, (kind) => kindLabels[kind])}
              value={schedule.kind}
              onChange={changeKind}
            />
          )}
        </FormRow>
        <TextField
          path={[...path, 'ring']}
          label="Ring"
          placeholder="None"
          suggestions={rings ?? []}
          hint={`A stage of your rollout, such as test or prod.${code ? ' It is saved in patchwindow.json, not in your code.' : ''}`}
        />
        <TextField path={[...path, 'description']} label="Description" />
      </Section>
      {services[schedule.kind].patching && (
        <Section title={code ? 'Tags on the resource' : 'Tags on the exported resource'}>
          <Field
            path={[...path, 'tags']}
            label="Tags"
            hint={`${code ? '' : 'The resource also gets the project’s tags. '}To choose machines by tag, add a dynamic scope on the Machines tab.`}
          >
            <TextPairsEditor path={[...path, 'tags']} noun="tag" pairs={entry.tags} />
          </Field>
        </Section>
      )}
    </>
  );
}
