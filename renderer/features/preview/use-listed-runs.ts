import { scheduleIndexOf } from '../../../shared/checks/check';
import type { CodeSchedule } from '../../../shared/code/code-schedule';
import { copiesOf, isExtraRun } from '../../../shared/code/read/copies';
import { keptIndexOf } from '../../../shared/code/read/kept';
import type { ScheduleEntry } from '../../../shared/project/schema';
import { freezeAppliesTo } from '../../../shared/schedule/exceptions';
import type { Freeze } from '../../../shared/schedule/freeze';
import { listedRuns, type ListedRun, type Span } from '../../../shared/schedule/listed-runs';
import type { Schedule } from '../../../shared/schedule/model';
import { timingOf, type Timing } from '../../../shared/schedule/timing';
import type { RunOwner } from '../../store/edit/run-changes';
import { useUi } from '../../store/ui';
import { useCodeSchedules } from '../../store/workspace/code-schedules';
import { useProgramme } from '../../store/workspace/programme';
import { useWorkingCopy } from '../../store/workspace/working-copy';

/** In code, the extra runs are those of the schedule's one-off copies. */
export function useListedRuns(timing: Timing, code: CodeSchedule | null, span: Span): ListedRun[] {
  const { schedules } = useCodeSchedules();
  const now = useUi((state) => state.now);
  const own = listedRuns(timing, span, now);
  if (!code) return own;
  const asExtra = (run: ListedRun): ListedRun => ({ ...run, isExtra: true });
  if (isExtraRun(code)) return own.map(asExtra);
  const extras = copiesOf(code, schedules).flatMap(({ schedule }) => {
    const ofCopy = timingOf(schedule);
    return ofCopy ? listedRuns(ofCopy, span, now).map(asExtra) : [];
  });
  return [
    ...own.filter(({ leftOut, start }) => !leftOut || extras.every((run) => run.start !== start)),
    ...extras,
  ]
    .sort((a, b) => a.start - b.start)
    .slice(0, span.most);
}

/** The run of a one-off copy in code is changed through the schedule that it is a copy of. */
export function useOwnerOfRuns(shown: RunOwner): RunOwner {
  const { schedules } = useCodeSchedules();
  const copy = shown.code && isExtraRun(shown.code) ? shown.code : null;
  const code = copy && schedules.find((each) => copiesOf(each, schedules).includes(copy));
  return code ? { schedule: code.schedule, code } : shown;
}

export function useMovedRuns({ schedule, code }: RunOwner): Pick<ScheduleEntry, 'movedRuns' | 'extraRuns'> {
  const file = useWorkingCopy((state) => state.file);
  if (!code) return file?.schedules[scheduleIndexOf(schedule.origin) ?? -1] ?? {};
  const kept = file?.schedulesInCode?.[keptIndexOf(file.schedulesInCode, code, '.') ?? -1];
  return { movedRuns: kept?.movedRuns, extraRuns: code.entry.extraRuns };
}

/** Enforced or not. */
export function useFreezesOn(schedule: Schedule): Freeze[] {
  return useProgramme().freezes.filter((freeze) => freezeAppliesTo(freeze, schedule));
}
