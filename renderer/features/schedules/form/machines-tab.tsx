import { Button, Checkbox } from '@fluentui/react-components';
import { Add16Regular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { freeName } from '../../../../shared/project/templates';
import type { Json } from '../../../../shared/support/json';
import { Disclosure } from '../../../components/disclosure';
import { Field, Section } from '../../../components/field';
import { PagedList } from '../../../components/paged-list';
import { reveal } from '../../../store/edit/schedules';
import { setValue } from '../../../store/edit/values';
import { MachineCard, withRegion } from './machine-card';
import type { FormProps } from './props';
import { ScopeCard } from './scope-card';

export function MachinesTab({
  entry: { machines = [], scopes = [], assignedElsewhere },
  schedule,
  path,
  code,
}: FormProps): ReactElement {
  const adder = (label: string, key: string, index: number, item: Json): ReactElement => (
    <Button
      size="small"
      icon={<Add16Regular />}
      onClick={() => {
        setValue([...path, key, index], item);
        reveal([...path, key, index]);
      }}
    >
      {label}
    </Button>
  );
  const scopeName = freeName(
    schedule.ring ?? 'scope',
    scopes.map(({ name }, index) => name ?? `scope-${index + 1}`),
  );
  const machineKey = freeName(
    'server',
    machines.flatMap((machine) => (typeof machine === 'string' ? [] : (machine.key ?? []))),
  );
  const pasteAt = (index: number, ids: readonly string[]): void => {
    const written = machines[index] ?? '';
    const { id: current, location = '' } = typeof written === 'string' ? { id: written } : written;
    const pasted = ids.map((id) => withRegion({ id }, location));
    setValue(
      [...path, 'machines'],
      [...machines.slice(0, current?.trim() ? index + 1 : index), ...pasted, ...machines.slice(index + 1)],
    );
  };

  return (
    <>
      <Section
        title="Dynamic scopes"
        action={adder('Add scope', 'scopes', scopes.length, { name: scopeName })}
      >
        {scopes.length === 0 && (
          <p className="hint">
            A dynamic scope selects machines by subscription, resource group, region or tag. Azure evaluates
            it at each run.
          </p>
        )}
        {scopes.map((scope, index) => (
          <ScopeCard key={index} scope={scope} kind={schedule.kind} path={[...path, 'scopes', index]} />
        ))}
      </Section>
      <Section
        title="Named machines"
        action={
          <div className="row">
            {adder('By ID', 'machines', machines.length, '')}
            {adder('By expression', 'machines', machines.length, { key: machineKey, expression: '' })}
          </div>
        }
      >
        {machines.length === 0 && (
          <p className="hint">
            Add an Azure VM or an Arc machine by its resource ID. For one that your own Terraform code
            creates, use an expression.
          </p>
        )}
        <PagedList
          path={[...path, 'machines']}
          items={machines}
          show={(written, index) => (
            <MachineCard
              key={index}
              written={written}
              path={[...path, 'machines', index]}
              onPasteMany={(ids) => pasteAt(index, ids)}
            />
          )}
        />
        {schedule.kind === 'update-manager' && (
          <Disclosure summary="What an Azure VM needs to be patched on a schedule">
            Its patch orchestration must be Customer Managed Schedules. In Terraform, that is{' '}
            <code>patch_mode = "AutomaticByPlatform"</code> and{' '}
            <code>bypass_platform_safety_checks_on_user_schedule_enabled = true</code>.
          </Disclosure>
        )}
      </Section>
      {schedule.kind === 'update-manager' && !code && (
        <Section title="Other assignments">
          <Field path={[...path, 'assignedElsewhere']} label="Elsewhere">
            <Checkbox
              label="A policy, the portal or another repository assigns machines"
              checked={assignedElsewhere === true}
              onChange={(_, { checked }) =>
                setValue([...path, 'assignedElsewhere'], checked === true || undefined)
              }
            />
          </Field>
        </Section>
      )}
    </>
  );
}
