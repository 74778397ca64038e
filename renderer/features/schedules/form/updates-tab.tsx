import { Switch } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import type { Edit } from '../../../../shared/diagnostics/finding';
import { inProject } from '../../../../shared/diagnostics/origin';
import { updatesKey } from '../../../../shared/project/read/actions';
import { separatorsOf } from '../../../../shared/project/typed';
import { knownValues, valueOf } from '../../../../shared/schedule/field';
import { defaultClassifications, operatingSystems, services } from '../../../../shared/schedule/services';
import type { OperatingSystem, Patching } from '../../../../shared/schedule/services';
import { formatPath } from '../../../../shared/support/json';
import { capitalised } from '../../../../shared/support/words';
import { Chips, choicesOf, Dropdown, toggled } from '../../../components/choices';
import { Field, Section, TextField } from '../../../components/field';
import { OtherFindings } from '../../../components/findings';
import { TokenInput } from '../../../components/token-input';
import { edit, setValue } from '../../../store/edit/values';
import { tell } from '../../../store/ui';
import { shelfOf } from '../../../store/views/shelf';
import type { FormProps } from './props';

const examples = {
  Windows: { include: 'KB numbers, such as 5034441', exclude: 'KB numbers, such as 5034439' },
  Linux: { include: 'Packages, such as openssl', exclude: 'Packages, such as kernel*' },
};

/** "UpdateRollup" becomes "Update rollup". */
const inWords = (name: string): string => capitalised(name.replace(/\B(?=[A-Z])/g, ' ').toLowerCase());

function SystemSection({
  entry,
  schedule,
  os,
  patching,
  ...props
}: FormProps & { readonly os: OperatingSystem; readonly patching: Patching }): ReactElement {
  const pathOfSystem = (system: OperatingSystem): (string | number)[] => [...props.path, updatesKey[system]];
  const path = pathOfSystem(os);
  const updates = schedule.updates.find((each) => each.os === os);
  const defaults = (system: OperatingSystem): Edit => ({
    origin: inProject(...pathOfSystem(system)),
    value: { classifications: defaultClassifications },
  });
  // Systems that are on only by default are written out first, or writing one would turn the other off.
  const pinned = schedule.updates
    .filter((each) => !entry[updatesKey[each.os]])
    .map((each) => defaults(each.os));
  const change = (key: string, values: readonly string[] | undefined, typedIn?: string): void =>
    edit([...pinned, { origin: inProject(...path, key), value: values }], typedIn);
  const switchOff = (system: OperatingSystem): Edit => ({
    origin: inProject(...pathOfSystem(system)),
    value: undefined,
  });
  const written = entry[updatesKey[os]];
  const switchTo = (isOn: boolean): void => {
    // Turning one system on may turn the other off, so both are shelved.
    const shelf = shelfOf({ schedule, code: props.code }).updates;
    for (const system of operatingSystems) {
      const settings = entry[updatesKey[system]];
      if (settings) shelf.set(system, settings);
    }
    const shelved = shelf.get(os);
    const other = os === 'Windows' ? 'Linux' : 'Windows';
    const restored = shelved ? { origin: inProject(...path), value: shelved } : defaults(os);
    if (isOn) edit([...pinned, restored, ...(patching.singleOperatingSystem ? [switchOff(other)] : [])]);
    else if (schedule.updates.length > 1) edit([...pinned, switchOff(os)]);
    else tell('info', `A schedule must patch Windows, Linux or both. Turn ${other} on first.`);
  };
  // Code that lists none has unknown ones, and not a project's defaults.
  const chosen =
    props.code && written && !written.classifications ? [] : knownValues(updates?.classifications ?? []);
  const offered = patching.classifications[os];

  return (
    <Section
      title={os}
      action={
        <Switch
          aria-label={`Patch ${os}`}
          checked={Boolean(updates)}
          onChange={(_, { checked }) => switchTo(checked)}
        />
      }
    >
      <OtherFindings path={path} shownAt={['classifications', 'include', 'exclude']} />
      {!updates && <p className="hint">This schedule installs no {os} updates.</p>}
      {updates && (
        <Field path={[...path, 'classifications']} label="Install">
          <Chips
            choices={choicesOf(offered, inWords)}
            chosen={chosen}
            onToggle={(name) =>
              change(
                'classifications',
                offered.filter((each) => toggled(chosen, name).includes(each)),
              )
            }
          />
        </Field>
      )}
      {updates &&
        (['include', 'exclude'] as const).map((key) => (
          <Field key={key} path={[...path, key]} label={key === 'include' ? 'Also include' : 'Exclude'}>
            <TokenInput
              label={`${os} updates to ${key}`}
              placeholder={examples[os][key]}
              values={written?.[key]}
              separators={separatorsOf([...path, key])}
              onChange={(values) =>
                change(key, values.length > 0 ? values : undefined, formatPath([...path, key]))
              }
            />
          </Field>
        ))}
    </Section>
  );
}

export function UpdatesTab(props: FormProps): ReactElement | null {
  const { entry, schedule, path } = props;
  const { patching } = services[schedule.kind];
  if (!patching) return null;
  return (
    <>
      {operatingSystems.map((os) => (
        <SystemSection key={os} {...props} os={os} patching={patching} />
      ))}
      <Section title="After installing">
        <Field path={[...path, 'reboot']} label="Reboot">
          <Dropdown
            label="Reboot"
            choices={choicesOf(patching.reboots, inWords)}
            value={valueOf(schedule.reboot)}
            onChange={(reboot) => setValue([...path, 'reboot'], reboot)}
          />
        </Field>
        {entry.patchMode !== undefined && (
          <TextField path={[...path, 'patchMode']} label="Patch mode" isRequired />
        )}
      </Section>
    </>
  );
}
