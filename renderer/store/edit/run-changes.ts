import { scheduleIndexOf } from '../../../shared/checks/check';
import type { CodeSchedule } from '../../../shared/code/code-schedule';
import { within } from '../../../shared/diagnostics/origin';
import type { Member } from '../../../shared/programme/programme';
import type { WallTime } from '../../../shared/time/calendar';
import { isoWallTime } from '../../../shared/time/format';
import { runValues, type RunChange } from '../../../shared/workspace/edit/runs/run-values';
import { telling } from '../ui';
import { useWorkingCopy } from '../workspace/working-copy';
import { rewriteAtOnce } from './code-edits';
import { editProject } from './project';

export type RunOwner = Pick<Member, 'schedule' | 'code'>;

/** Like `changeRuns`, but it throws a refusal, for a dialog to show. */
export function changeRunsOrRefuse({ schedule, code }: RunOwner, change: RunChange): void {
  if (code) return rewriteAtOnce(code.key, { kind: 'set', values: runValues(code.entry, schedule, change) });
  const entry = useWorkingCopy.getState().file?.schedules[scheduleIndexOf(schedule.origin) ?? -1];
  const values = entry ? runValues(entry, schedule, change) : [];
  editProject(values.map(({ field, value }) => ({ origin: within(schedule.origin, ...field), value })));
}

/** Skips and adds runs, as one undoable step. */
export function changeRuns(member: RunOwner, change: RunChange): void {
  telling(() => changeRunsOrRefuse(member, change));
}

/** For a schedule in code that runs once. It throws a refusal. */
export function moveOnlyRun({ key }: CodeSchedule, time: WallTime): void {
  rewriteAtOnce(key, { kind: 'set', values: [{ field: ['start'], value: isoWallTime(time) }] });
}

/** Moves the start of one schedule in code to where its pauses need it now. */
export function moveDueStart({ key }: CodeSchedule): void {
  telling(() => rewriteAtOnce(key, { kind: 'set', values: [], actions: ['moveStart'] }));
}
