import { Switch } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { Disclosure } from '../../../components/disclosure';
import { Field, Section, TextField } from '../../../components/field';
import { TextPairsEditor } from '../../../components/pairs-editor';
import { setValue } from '../../../store/edit/values';
import { shelfOf } from '../../../store/views/shelf';
import type { FormProps } from './props';

export function RunbookTab({ entry: { runbook }, ...props }: FormProps): ReactElement | null {
  // The note above the form says why. A switch that is off would say that there is no link.
  if (!runbook && props.code?.unknowns.has('runbook')) return null;
  const path = [...props.path, 'runbook'];
  const switchTo = (isOn: boolean): void => {
    const shelf = shelfOf(props);
    if (runbook) shelf.runbook = runbook;
    setValue(path, isOn ? (shelf.runbook ?? { name: '' }) : undefined);
  };
  return (
    <Section
      title="Start a runbook"
      action={
        <Switch
          aria-label="Start a runbook"
          checked={Boolean(runbook)}
          onChange={(_, { checked }) => switchTo(checked)}
        />
      }
    >
      {runbook ? (
        <>
          <TextField
            path={[...path, 'name']}
            label="Runbook"
            hint="The runbook must be published in the schedule’s Automation account."
            isRequired
          />
          <TextField
            path={[...path, 'runOn']}
            label="Worker group"
            placeholder="Leave empty to run in Azure"
          />
          <Field
            path={[...path, 'parameters']}
            label="Parameters"
            hint="Parameters are saved in Git as plain text."
          >
            <TextPairsEditor path={[...path, 'parameters']} noun="parameter" pairs={runbook.parameters} />
            <Disclosure summary="How to pass a secret">
              List its name under <code>secrets</code> in patchwindow.json, and type{' '}
              <code>{'${secret:name}'}</code> as the value. The export then asks for it as a sensitive
              variable.
            </Disclosure>
          </Field>
        </>
      ) : (
        <p className="hint">
          {props.code
            ? 'This code links no runbook to the schedule. Turn this on to link one.'
            : 'No runbook is linked, so the schedule starts nothing by itself. Turn this on to link one.'}
        </p>
      )}
    </Section>
  );
}
