import type { CodeSchedule } from '../../../shared/code/code-schedule';
import { type CodeSchedules } from '../../../shared/code/code-schedules';
import { useUi } from '../ui';
import { useWorkspace, workspaceNow } from './loaded';
import { useDocument } from './working-copy';

export const useCodeSchedules = (): CodeSchedules => useWorkspace(({ inCode }) => inCode);

/** The one that was chosen or, where the project has no schedule, the first. */
function codeScheduleIn(
  { schedules }: CodeSchedules,
  key: string | null,
  hasProjectSchedules: boolean,
): CodeSchedule | undefined {
  return schedules.find((each) => each.key === key) ?? (hasProjectSchedules ? undefined : schedules[0]);
}

/** Makes a change to the files, and gives the key that a schedule has afterwards. In ARM, a name is part of the key. */
export function keyAfter(key: string, change: () => void): string {
  const keysNow = (): string[] => workspaceNow().inCode.schedules.map((each) => each.key);
  const before = keysNow();
  change();
  const after = keysNow();
  const fresh = after.filter((each) => !before.includes(each));
  if (after.includes(key)) return key;
  return fresh.find((each) => each === after[before.indexOf(key)]) ?? fresh[0] ?? key;
}

export function selectedCode(): CodeSchedule | undefined {
  const { view, codeKey } = useUi.getState();
  return view === 'schedules'
    ? codeScheduleIn(workspaceNow().inCode, codeKey, Boolean(useDocument.getState().file?.schedules.length))
    : undefined;
}

export function useSelectedCode(): CodeSchedule | undefined {
  const inCode = useCodeSchedules();
  const key = useUi(({ codeKey }) => codeKey);
  const hasProjectSchedules = useDocument(({ file }) => Boolean(file?.schedules.length));
  return useUi(({ view }) => view === 'schedules')
    ? codeScheduleIn(inCode, key, hasProjectSchedules)
    : undefined;
}
