import { create } from 'zustand';
import { useShallow } from 'zustand/react/shallow';
import type { CodeSchedule } from '../../shared/code/code-schedule';
import { noCodeSchedules, type CodeSchedules } from '../../shared/code/code-schedules';
import { useDocument } from './document';
import { useModules } from './modules';
import { readingOf, type BuiltTemplates, type CodeReading, type ToRead } from './reading';
import { useUi } from './ui';

export const useBuilt = create<BuiltTemplates>(() => new Map());

export function toReadNow(): ToRead {
  const { file, stored } = useDocument.getState();
  return {
    files: useModules.getState().tree.source,
    built: useBuilt.getState(),
    saved: stored.file,
    file,
  };
}

export const currentReading = (): CodeReading => readingOf(toReadNow());

/** Among the modules nothing shows it, so an edit there does not pay for reading it. */
export function useCodeSchedules(): CodeSchedules {
  const files = useModules(({ tree }) => tree.source);
  // Only what reading takes from the project file, so that typing in one of its schedules redraws nothing here.
  useDocument(
    useShallow(({ file }) => [
      file?.roots,
      file?.ringOf,
      file?.freezes,
      file?.pausesUntil,
      file?.schedulesInCode,
    ]),
  );
  const saved = useDocument(({ stored }) => stored.file);
  const built = useBuilt();
  return useUi(({ view }) => view === 'modules')
    ? noCodeSchedules
    : readingOf({ files, built, saved, file: useDocument.getState().file }).inCode;
}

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
  const keysNow = (): string[] => currentReading().inCode.schedules.map((each) => each.key);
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
    ? codeScheduleIn(currentReading().inCode, codeKey, Boolean(useDocument.getState().file?.schedules.length))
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
