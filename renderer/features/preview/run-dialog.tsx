import { Input } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { standsForOnce } from '../../../shared/schedule/azure-values';
import { whatAnExtraRunReaches, whyNoExtraRun } from '../../../shared/schedule/extra-runs';
import { clashOfExtraRun, whyFarOff, withoutRun } from '../../../shared/schedule/run-clashes';
import { runsBetween } from '../../../shared/schedule/runs';
import { services } from '../../../shared/schedule/services';
import { timingOf } from '../../../shared/schedule/timing';
import { UserError } from '../../../shared/support/user-error';
import { dayOf, minuteOfDay, type Instant, type WallTime } from '../../../shared/time/calendar';
import { formatClock, formatDay, isoDay } from '../../../shared/time/format';
import { clockOf, parseWallTime } from '../../../shared/time/parse';
import { readClock, type Zone } from '../../../shared/time/zone';
import { FormRow } from '../../components/field';
import { FormDialog, TextRow, useTexts } from '../../components/form-dialog';
import { Note } from '../../components/note';
import { Question } from '../../components/question';
import { changeRunsOrRefuse, moveOnlyRun, type RunOwner } from '../../store/edit/run-changes';
import { useUi } from '../../store/ui';

export interface RunRequest {
  readonly owner: RunOwner;
  readonly zone: Zone;
  /** What the fields begin with. */
  readonly time: WallTime;
  /** The run at that time gives way to the new one. */
  readonly isMove: boolean;
}

/** A schedule that runs once is moved as it is, unless it is left with another run. */
function needsCopy({ owner, time, isMove }: RunRequest): boolean {
  const timing = timingOf(owner.schedule);
  const isOnceInCode =
    timing && owner.code && owner.schedule.kind === 'update-manager' && standsForOnce(timing);
  if (!timing || (timing.recurrence.kind !== 'once' && !isOnceInCode)) return true;
  return [...runsBetween(timing, 0)].some(({ nominal }) => !isMove || nominal !== time);
}

/** The run that is moved is not in the way of its new time. */
function whyMisplaced({ owner, time, isMove }: RunRequest, wanted: WallTime, now: Instant): string | null {
  const timing = timingOf(owner.schedule);
  if (!timing) return null;
  return (
    whyFarOff(timing, wanted, now) ?? clashOfExtraRun(isMove ? withoutRun(timing, time) : timing, wanted)
  );
}

function WhatItTakes({ owner, isMove }: RunRequest): ReactElement {
  const reach = services[owner.schedule.kind].patching
    ? whatAnExtraRunReaches
    : 'An extra run is a one-off copy of the schedule, with the runbook that is linked here.';
  return (
    <p className="hint">
      {isMove && 'Moving a run skips it, and adds an extra run at the new time. '}
      {reach} It runs even in a freeze.
    </p>
  );
}

export function RunDialog({
  onClose,
  ...request
}: RunRequest & { readonly onClose: () => void }): ReactElement {
  const { owner, zone, time, isMove } = request;
  const isCopy = needsCopy(request);
  const refusal = isCopy ? whyNoExtraRun(owner.schedule) : null;
  const [{ date, clock }, bind] = useTexts({
    date: isoDay(dayOf(time)),
    clock: formatClock(minuteOfDay(time)),
  });
  const parsed = parseWallTime(`${date} ${clockOf(clock) ?? clock}`);
  const submit = (): void => {
    if (!('time' in parsed)) throw new UserError(date ? parsed.problem : 'Choose a date.');
    const { now } = useUi.getState();
    if (readClock(zone, parsed.time).instant < now)
      throw new UserError('That time has passed. Choose a later one.');
    if (isMove && parsed.time === time) throw new UserError('That is when it runs now. Choose another time.');
    const problem = whyMisplaced(request, parsed.time, now);
    if (problem) throw new UserError(`${problem} Choose another time.`);
    if (owner.code && !isCopy) moveOnlyRun(owner.code, parsed.time);
    else changeRunsOrRefuse(owner, { skip: isMove ? [time] : [], add: [parsed.time] });
  };
  const title = isMove ? `Move the run of ${formatDay(dayOf(time))}` : 'Add a run';
  if (refusal !== null)
    return (
      <Question title={title} actions={null} cancelLabel="Close" onCancel={onClose}>
        <Note severity="error">
          {isMove && 'A move needs an extra run. '}
          {refusal}
        </Note>
      </Question>
    );
  return (
    <FormDialog title={title} action={isMove ? 'Move' : 'Add'} submit={submit} onClose={onClose}>
      <FormRow label="Date" hint={'time' in parsed && formatDay(dayOf(parsed.time))}>
        <Input
          type="date"
          aria-label="Date"
          max="9999-12-31"
          value={date}
          onChange={(_, { value }) => bind('date').onChange(value)}
        />
      </FormRow>
      <TextRow label="Time" hint={`In the time zone ${zone.name}.`} {...bind('clock')} />
      {isCopy && <WhatItTakes {...request} />}
    </FormDialog>
  );
}
