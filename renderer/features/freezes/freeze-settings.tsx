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
      <Field path={['maxGapDays']} label="Longest gap" hint="How long machines may go unpatched.">
        <div className="row">
          <NumberInput
            label="Longest gap"
            value={file?.maxGapDays ?? defaultMaxGapDays}
            min={1}
            max={366}
            onChange={(days) => editProject([{ origin: inProject('maxGapDays'), value: days }], 'maxGapDays')}
          />
          days
        </div>
      </Field>
      <Field
        path={['pausesUntil']}
        label="Pauses until"
        hint="Schedules pause for yearly freezes up to this day."
      >
        <DayInput
          label="Pauses until"
          value={file?.pausesUntil ?? ''}
          onChange={(day) => typeValue(['pausesUntil'], day || undefined)}
        />
      </Field>
    </section>
  );
}
