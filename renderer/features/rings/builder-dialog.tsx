import { Checkbox } from '@fluentui/react-components';
import { useDeferredValue, useMemo, useState, type ReactElement } from 'react';
import { previewOf } from '../../../shared/checks/ring-preview';
import type { Programme } from '../../../shared/programme/programme';
import {
  builderDefaults,
  buildRings,
  usualSoakHours,
  type BuiltRings,
  type RingRequest,
} from '../../../shared/programme/rings/build';
import { soakHoursLimit } from '../../../shared/programme/rings/order';
import { examplePlan } from '../../../shared/programme/rings/plan';
import { whatSoakTimeIs } from '../../../shared/programme/rings/wording';
import { operatingSystems } from '../../../shared/schedule/services';
import { UserError } from '../../../shared/support/user-error';
import { counted, listInWords } from '../../../shared/support/words';
import type { Instant } from '../../../shared/time/calendar';
import { Chips, choicesOf, toggled } from '../../components/choices';
import { FormRow } from '../../components/field';
import { FormDialog, TextRow } from '../../components/form-dialog';
import { Note } from '../../components/note';
import { NumberInput } from '../../components/number-input';
import { RingMark } from '../../components/ring-mark';
import { tell, useUi } from '../../store/ui';
import { applyChange } from '../../store/workspace/change';
import { viewerZone } from '../../store/workspace/derived';
import { FewFindings } from './ring-findings';
import { SitesField } from './sites-field';

type Outcome = (BuiltRings & ReturnType<typeof previewOf>) | UserError;

function tryBuilding(programme: Programme, request: RingRequest, now: Instant): Outcome {
  try {
    const built = buildRings(programme, request, now);
    return { ...built, ...previewOf(programme, built, now) };
  } catch (error) {
    if (error instanceof UserError) return error;
    throw error;
  }
}

function Preview({ outcome }: { readonly outcome: Outcome }): ReactElement {
  if (outcome instanceof UserError) return <Note severity="info">{outcome.message}</Note>;
  const order = outcome.file.rings ?? [];
  const hasOtherRings = order.some((ring) => outcome.schedules.every((entry) => entry.ring !== ring));
  const notes = hasOtherRings
    ? [
        `The order will be ${order.join(', ')}. You can move a ring afterwards, under Order.`,
        ...outcome.notes,
      ]
    : outcome.notes;
  return (
    <>
      {/* A fix would edit a project that is not there yet. */}
      <FewFindings mostShown={1} findings={outcome.findings.map((finding) => ({ ...finding, fixes: [] }))} />
      {notes.length > 0 && <Note severity="info">{notes.join('\n')}</Note>}
      <table className="data-table small" aria-label="Schedules to build">
        <thead>
          <tr>
            {['Schedule', 'Day', 'Next run', 'Machines'].map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {outcome.rows.map(({ name, ringIndex, day, nextRun, machines }, index) => (
            <tr key={index}>
              <td>
                <RingMark index={ringIndex} /> {name}
              </td>
              <td>{day}</td>
              <td>{nextRun}</td>
              <td>{machines}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}

interface Props {
  readonly programme: Programme;
  readonly onClose: () => void;
}

export function BuilderDialog({ programme, onClose }: Props): ReactElement {
  const now = useUi((state) => state.now);
  const [request, setRequest] = useState<RingRequest>({
    ...builderDefaults,
    plan: examplePlan,
    sites: [{ zone: (programme.members[0]?.timing?.zone ?? viewerZone).name, regions: [] }],
    systems: operatingSystems,
  });
  // The names that the user agreed to change, so that the agreement never covers others.
  const [agreed, setAgreed] = useState('');
  const change = (values: Partial<RingRequest>): void => setRequest({ ...request, ...values });
  const settled = useDeferredValue(request);
  const outcome = useMemo(() => tryBuilding(programme, settled, now), [programme, settled, now]);
  const existing = outcome instanceof UserError ? '' : listInWords(outcome.retimed);

  const submit = (): void => {
    const { file, schedules, retimed } = buildRings(programme, request, now);
    if (retimed.length > 0 && listInWords(retimed) !== agreed)
      throw new UserError(
        'Some of these schedules exist already. Tick the box to change them, or give the rings other names.',
      );
    applyChange({ file, changes: [] });
    tell('success', `Built ${counted(schedules.length, 'schedule')}.`);
  };
  return (
    <FormDialog title="Build rings" action="Build" isWide submit={submit} onClose={onClose}>
      <TextRow
        label="Rings"
        value={request.plan}
        onChange={(plan) => change({ plan })}
        hint="List the rings in order, each with its days after Patch Tuesday. A ring can have its own time: test +4 at 20:00."
      />
      <SitesField sites={request.sites} onChange={(sites) => change({ sites })} />
      <div className="ring-builder-options">
        <FormRow label="Systems">
          <Chips
            choices={choicesOf(operatingSystems)}
            chosen={request.systems}
            onToggle={(os) => change({ systems: toggled(request.systems, os) })}
          />
        </FormRow>
        <TextRow label="Time" value={request.time} onChange={(time) => change({ time })} />
        <TextRow label="Ring tag" value={request.tag} onChange={(tag) => change({ tag })} />
      </div>
      <FormRow label="Soak time" hint={whatSoakTimeIs}>
        <div className="row">
          <NumberInput
            label="Soak time in hours"
            unit="hours"
            value={
              request.soakHours ??
              (outcome instanceof UserError ? usualSoakHours : (outcome.file.soakHours ?? 0))
            }
            min={0}
            max={soakHoursLimit - 1}
            onChange={(soakHours) => change({ soakHours })}
          />
          hours
        </div>
      </FormRow>
      {existing && (
        <Checkbox
          label={`Give the existing ${existing} the new ring, zone, day, time and regions`}
          checked={agreed === existing}
          onChange={(_, { checked }) => setAgreed(checked ? existing : '')}
        />
      )}
      <div className="stack tight ring-builder-preview" role="group" aria-label="Preview" tabIndex={0}>
        <Preview outcome={outcome} />
      </div>
    </FormDialog>
  );
}
