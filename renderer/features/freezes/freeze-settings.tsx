import type { ReactElement } from 'react';
import { inProject } from '../../../shared/diagnostics/origin';
import { defaultMaxGapDays } from '../../../shared/programme/programme';
import { Field } from '../../components/field';
import { NumberInput } from '../../components/number-input';
import { editProject } from '../../store/edit/project';
import { typeValue } from '../../store/edit/values';
import { useWorkingCopy } from '../../store/workspace/working-copy';
import { DayInput } from './day-input';

export function FreezeSettings(): ReactElement {
  const file = useWorkingCopy((state) => state.file);
  return (
    <section className="freeze-settings" aria-label="Limits">
      <Field
        path={['maxGapDays']}
        label="Longest gap"
        hint="You get a warning if machines go unpatched for longer."
      >
        <div className="row">
          <NumberInput
            label="Longest gap"
            value={file?.maxGapDays ?? defaultMaxGapDays}
            unit="days"
            min={1}
            max={366}
            onChange={(days) => editProject([{ origin: inProject('maxGapDays'), value: days }], 'maxGapDays')}
          />
          days
        </div>
      </Field>
      <Field
        path={['pausesUntil']}
        label="Enforce yearly freezes until"
        hint="After this day, they are only shown and checked."
      >
        <DayInput
          label="Enforce yearly freezes until"
          value={file?.pausesUntil ?? ''}
          onChange={(day) => typeValue(['pausesUntil'], day || undefined)}
        />
      </Field>
    </section>
  );
}
