import { Switch } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { Field, Section, TextField } from '../../../components/field';
import { TextPairsEditor } from '../../../components/pairs-editor';
import { setValue } from '../../../store/edit/values';
import type { FormProps } from './props';

export function RunbookTab({ entry: { runbook }, ...props }: FormProps): ReactElement | null {
  // The note above the form says why. A switch that is off would say that there is no link.
  if (!runbook && props.code?.unknowns.has('runbook')) return null;
  const path = [...props.path, 'runbook'];
  return (
    <Section
      title="Start a runbook"
      action={
        <Switch
          aria-label="Start a runbook"
          checked={Boolean(runbook)}
          onChange={(_, { checked }) => setValue(path, checked ? { name: '' } : undefined)}
        />
      }
    >
      {runbook ? (
        <>
          <TextField
            path={[...path, 'name']}
            label="Runbook"
            hint="It must be published in the same Automation account."
            isRequired
          />
          <TextField path={[...path, 'runOn']} label="Worker group" placeholder="None: run in Azure" />
          <Field
            path={[...path, 'parameters']}
            label="Parameters"
            hint={
              'These are stored in Git as plain text. For a secret, list its name under "secrets" in patchwindow.json, and write ${secret:name} here.'
            }
          >
            <TextPairsEditor path={[...path, 'parameters']} noun="parameter" pairs={runbook.parameters} />
          </Field>
        </>
      ) : (
        <p className="hint">
          {props.code
            ? 'No runbook is linked to it here. Turn this on to link one.'
            : 'Only the schedule is exported. Turn this on to link a runbook to it too.'}
        </p>
      )}
    </Section>
  );
}
