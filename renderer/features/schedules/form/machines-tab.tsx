import { Button } from '@fluentui/react-components';
import { Add16Regular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { freeName } from '../../../../shared/project/templates';
import type { Json } from '../../../../shared/support/json';
import { Section } from '../../../components/field';
import { PagedList } from '../../../components/paged-list';
import { reveal } from '../../../store/edit/schedules';
import { setValue } from '../../../store/edit/values';
import { MachineCard, withRegion } from './machine-card';
import type { FormProps } from './props';
import { ScopeCard } from './scope-card';

export function MachinesTab({
  entry: { machines = [], scopes = [] },
  schedule,
  path,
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
            A scope takes in every machine that passes its filters, at the time of each run.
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
            Name Azure VMs or Arc machines by ID, or by a Terraform expression for one that your own code
            creates.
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
          <p className="hint wrapping">
            Each Azure VM also needs <code>patch_mode = "AutomaticByPlatform"</code> and{' '}
            <code>bypass_platform_safety_checks_on_user_schedule_enabled = true</code>.
          </p>
        )}
      </Section>
    </>
  );
}
