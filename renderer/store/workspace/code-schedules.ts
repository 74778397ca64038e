import type { CodeSchedule } from '../../../shared/code/code-schedule';
import { type CodeSchedules } from '../../../shared/code/code-schedules';
import { useUi } from '../ui';
import { useWorkspace, workspaceNow } from './loaded';
import { useWorkingCopy } from './working-copy';

export const useCodeSchedules = (): CodeSchedules => useWorkspace(({ inCode }) => inCode);

/** The one that was chosen or, where the project has no schedule, the first. */
function codeScheduleIn(
  { schedules }: CodeSchedules,
  key: string | null,
  hasProjectSchedules: boolean,
): CodeSchedule | undefined {
  return schedules.find((each) => each.key === key) ?? (hasProjectSchedules ? undefined : schedules[0]);
}

/** The key that a schedule of the `earlier` code has now. In ARM, a name is part of the key, so a rename changes it. */
export function keyAfter(key: string, earlier: CodeSchedules): string {
  const keysIn = ({ schedules }: CodeSchedules): string[] => schedules.map((each) => each.key);
  const [before, after] = [keysIn(earlier), keysIn(workspaceNow().inCode)];
  if (after.includes(key)) return key;
  const fresh = after.filter((each) => !before.includes(each));
  return fresh.find((each) => each === after[before.indexOf(key)]) ?? fresh[0] ?? key;
}

export function selectedCode(): CodeSchedule | undefined {
  const { view, codeKey } = useUi.getState();
  return view === 'schedules'
    ? codeScheduleIn(
        workspaceNow().inCode,
        codeKey,
        Boolean(useWorkingCopy.getState().file?.schedules.length),
      )
    : undefined;
}

export function useSelectedCode(): CodeSchedule | undefined {
  const inCode = useCodeSchedules();
  const key = useUi(({ codeKey }) => codeKey);
  const hasProjectSchedules = useWorkingCopy(({ file }) => Boolean(file?.schedules.length));
  return useUi(({ view }) => view === 'schedules')
    ? codeScheduleIn(inCode, key, hasProjectSchedules)
    : undefined;
}
