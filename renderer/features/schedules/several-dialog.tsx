import { Checkbox, Input } from '@fluentui/react-components';
import { useEffect, useMemo, useState, type ReactElement } from 'react';
import type { Member } from '../../../shared/programme/programme';
import { operatingSystems } from '../../../shared/schedule/services';
import { unique } from '../../../shared/support/collections';
import { messageOf, UserError } from '../../../shared/support/user-error';
import { counted, firstLines } from '../../../shared/support/words';
import type { Edited } from '../../../shared/workspace/edit/edit';
import { sharersIn, whyHeldBack } from '../../../shared/workspace/effect/objection';
import { choicesOf, Dropdown } from '../../components/choices';
import { FormRow } from '../../components/field';
import { FormDialog, useTexts } from '../../components/form-dialog';
import { Note } from '../../components/note';
import { applySeveral, editOfSeveral } from '../../store/edit/several';
import { useUi } from '../../store/ui';
import { useProgramme } from '../../store/workspace/programme';
import { matches } from './schedule-item';
import { assignmentOf, ChangeRow, firstChange } from './several-change';
import { Verdicts } from './several-verdicts';
import '../../styles/several.css';

const pauseMs = 250;
const mostNotes = 5;

function tryPlan(chosen: readonly Member[], assignment: string | null): Edited | string | null {
  try {
    return assignment === null ? null : editOfSeveral(chosen, assignment);
  } catch (error) {
    return messageOf(error);
  }
}

export function SeveralDialog({ onClose }: { readonly onClose: () => void }): ReactElement {
  const { members, rings } = useProgramme();
  const [{ ring, os, search }, bind] = useTexts({ ring: '', os: '', search: useUi.getState().search });
  const [change, setChange] = useState(firstChange);
  const [isAllowed, setAllowed] = useState(false);
  const [shown, show] = useState<ReturnType<typeof tryPlan>>(null);
  const assignment = assignmentOf(change);
  const allRings = unique([...rings, ...members.flatMap(({ schedule }) => schedule.ring ?? [])]);
  const chosen = useMemo(
    () =>
      members.filter(
        ({ schedule, systems, code }) =>
          (!ring || schedule.ring === ring) &&
          (!os || systems.some((each) => each === os)) &&
          matches(schedule, search, code?.root.key),
      ),
    [members, ring, os, search],
  );
  // An edit of thousands of schedules is too slow for every keystroke.
  useEffect(() => {
    const timer = setTimeout(() => show(tryPlan(chosen, assignment)), pauseMs);
    return () => clearTimeout(timer);
  }, [chosen, assignment]);

  const plan = typeof shown === 'string' ? null : shown;
  const objections = plan?.objections ?? [];
  const count = plan?.verdicts.filter(({ state }) => state === 'changed').length;
  const submit = (): void => {
    if (assignment === null) throw new UserError('Enter a value for the change.');
    applySeveral(editOfSeveral(chosen, assignment), isAllowed);
  };
  return (
    <FormDialog
      title="Edit several schedules"
      action={count ? `Change ${counted(count, 'schedule')}` : 'Change'}
      submit={submit}
      onClose={onClose}
      isWide
    >
      <FormRow label="Schedules">
        <div className="several-controls">
          <Dropdown
            label="Ring"
            choices={choicesOf(['', ...allRings], (name) => name || 'Any ring')}
            {...bind('ring')}
          />
          <Dropdown
            label="System"
            choices={choicesOf<string>(['', ...operatingSystems], (name) => name || 'Any OS')}
            {...bind('os')}
          />
          <Input
            type="search"
            aria-label="Search"
            placeholder="Search"
            value={search}
            onChange={(_, { value }) => bind('search').onChange(value)}
          />
        </div>
      </FormRow>
      <ChangeRow change={change} rings={allRings} onChange={setChange} />
      <Verdicts chosen={chosen} verdicts={plan?.verdicts ?? null} />
      {typeof shown === 'string' && <Note severity="error">{shown}</Note>}
      {plan && plan.notes.length > 0 && (
        <Note severity="info">{firstLines(plan.notes, mostNotes).join('\n')}</Note>
      )}
      {objections.length > 0 && (
        <Note
          severity="warning"
          actions={
            <Checkbox
              label={sharersIn(objections).length > 0 ? 'Change them too' : 'Change it anyway'}
              checked={isAllowed}
              onChange={(_, { checked }) => setAllowed(checked === true)}
            />
          }
        >
          {whyHeldBack(objections)}
        </Note>
      )}
    </FormDialog>
  );
}
