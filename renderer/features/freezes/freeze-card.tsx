import { Checkbox, Switch } from '@fluentui/react-components';
import type { ReactElement, ReactNode } from 'react';
import { horizonOf } from '../../../shared/checks/check';
import { inProject } from '../../../shared/diagnostics/origin';
import { extendingPauses } from '../../../shared/programme/freezes/advice';
import type { FreezeEntry } from '../../../shared/project/schema';
import { listOrNothing } from '../../../shared/project/spell';
import { unique } from '../../../shared/support/collections';
import { sameIgnoringCase } from '../../../shared/support/spelling';
import { Chips, choicesOf, toggled } from '../../components/choices';
import { Field, TextField } from '../../components/field';
import { ItemCard } from '../../components/item-card';
import { edit, setValue } from '../../store/edit/values';
import { useUi } from '../../store/ui';
import { useProgramme } from '../../store/workspace/programme';
import { FreezeTimes } from './freeze-times';

interface Props {
  readonly entry: FreezeEntry;
  readonly index: number;
  /** How the freeze stands. */
  readonly children: ReactNode;
}

const fields = ['name', 'from', 'to', 'yearly', 'rings', 'enforce'];

function RingsField({ entry, index }: Omit<Props, 'children'>): ReactElement | null {
  const { rings } = useProgramme();
  const path = ['freezes', index, 'rings'];
  const chosen = (entry.rings ?? []).map(
    (ring) => rings.find((name) => sameIgnoringCase(name, ring.trim())) ?? ring,
  );
  const choices = choicesOf(unique([...rings, ...chosen]));
  if (choices.length === 0) return null;
  return (
    <Field path={path} label="Rings">
      <Chips<string | null>
        choices={[{ value: null, label: 'All rings' }, ...choices]}
        chosen={chosen.length > 0 ? chosen : [null]}
        onToggle={(ring) => setValue(path, ring === null ? undefined : listOrNothing(toggled(chosen, ring)))}
      />
    </Field>
  );
}

export function FreezeCard({ entry, index, children }: Props): ReactElement {
  const programme = useProgramme();
  const horizon = horizonOf(useUi(({ now }) => now));
  const path = ['freezes', index];
  const [isEnforced, isYearly] = [entry.enforce !== false, entry.yearly === true];
  const setEnforced = (isOn: boolean): void =>
    edit([
      { origin: inProject(...path, 'enforce'), value: isOn ? undefined : false },
      ...(isOn && isYearly ? extendingPauses(programme, horizon) : []),
    ]);
  const setYearly = (isOn: boolean): void =>
    edit([
      { origin: inProject(...path, 'yearly'), value: isOn || undefined },
      ...(isOn && isEnforced ? extendingPauses(programme, horizon) : []),
    ]);
  return (
    <ItemCard path={path} title={entry.name?.trim() || `Freeze ${index + 1}`} fields={fields}>
      <div className="freeze-columns">
        <div className="stack tight">
          <TextField path={[...path, 'name']} label="Name" />
          <FreezeTimes entry={entry} index={index} />
          <Field path={[...path, 'yearly']} label="Repeats">
            <Checkbox
              label="Every year"
              checked={isYearly}
              onChange={(_, { checked }) => setYearly(checked === true)}
            />
          </Field>
          <RingsField entry={entry} index={index} />
          <Field path={[...path, 'enforce']} label="In Azure">
            <Switch
              label="Enforce"
              checked={isEnforced}
              onChange={(_, { checked }) => setEnforced(checked)}
            />
          </Field>
        </div>
        <div className="stack freeze-standing">{children}</div>
      </div>
    </ItemCard>
  );
}
