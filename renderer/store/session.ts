import type { Session, Theme } from '../../shared/api/operations';
import { problemsOf, type CodeSchedules } from '../../shared/code/code-schedules';
import { alsoRead, refreshCode } from './disk/code';
import { dropCrashDraft, offerLeftCrashDraft } from './disk/crash-drafts';
import { followDisk } from './disk/follow';
import { readProject } from './disk/project';
import { inTurn } from './disk/queue';
import { hasUnsavedWork } from './disk/unsaved';
import { dropStaleAttempts, useAttempts } from './edit/code-edits';
import { catchUp } from './edit/pause';
import { ask } from './host';
import { followCodeForRuns, resetTerraform } from './terraform/runs';
import { attempt, currentMinute, dropError, telling, useUi } from './ui';
import { useCalendar } from './views/calendar';
import { useModuleView } from './views/module-view';
import { clearShelves } from './views/shelf';
import { dropTask, useTasks } from './work/tasks';
import { clearList, useInventory } from './workspace/inventory';
import { onWorkspaceChange, shownWorkspace, workspaceNow } from './workspace/loaded';
import { noStoredProject, opened, useWorkingCopy } from './workspace/working-copy';

/** Reads the files that the schedules in code refer to, and drops the attempts that they have left behind. */
function followSchedules(): () => void {
  let last: CodeSchedules | undefined;
  const keepUp = (): void => {
    const { inCode } = shownWorkspace();
    if (inCode === last) return;
    last = inCode;
    alsoRead(inCode.wanted);
    dropStaleAttempts();
  };
  // It waits for the edit to end, as an attempt is noted only after its change to the files.
  return onWorkspaceChange(() => queueMicrotask(() => telling(keepUp)));
}

/** An error is about the moment in which it came. The user's next change, or a file that is read anew, ends it. */
function followCauses(): () => void {
  const stops = [
    useWorkingCopy.subscribe((now, before) => {
      const isStored = now.storedProject !== before.storedProject || now.storedPast !== before.storedPast;
      if (isStored || now.past.at(-1) !== before.past.at(-1)) dropError();
    }),
    useInventory.subscribe((now, before) => {
      if (now.problem === null && (before.problem !== null || now.machines !== before.machines)) dropError();
    }),
  ];
  return () => stops.forEach((stop) => stop());
}

let following: readonly (() => void)[] = [];

function stopFollowing(): void {
  for (const stop of following) stop();
  following = [];
}

export async function enter(session: Session | null): Promise<void> {
  if (!session) return;
  stopFollowing();
  await dropCrashDraft();
  const storedProject = session.folder ? await inTurn(readProject) : noStoredProject;
  resetTerraform();
  for (const name of useTasks.getState().keys()) dropTask(name);
  useWorkingCopy.setState(opened(session.folder?.name ?? '', storedProject));
  clearList();
  clearShelves();
  useCalendar.setState(useCalendar.getInitialState());
  useModuleView.setState(useModuleView.getInitialState());
  useAttempts.setState(new Map(), true);
  useUi.setState({ ...useUi.getInitialState(), session, now: session.fixedNow ?? currentMinute() });
  // Another folder may have been entered while this one was read.
  stopFollowing();
  if (!session.folder) return;
  following = [followDisk(), followSchedules(), followCodeForRuns(), followCauses()];
  if (storedProject.text === null) void startInModules();
  await offerLeftCrashDraft();
}

/** A folder with modules and no schedule was opened for its modules. */
async function startInModules(): Promise<void> {
  await refreshCode();
  const isUntouched =
    useUi.getState().view === 'schedules' &&
    !useWorkingCopy.getState().file &&
    !useWorkingCopy.getState().storedProject.problem;
  const { inCode } = workspaceNow();
  const mayHoldSchedules = inCode.schedules.length + inCode.wanted.length + problemsOf(inCode).length > 0;
  if (isUntouched && !mayHoldSchedules && useWorkingCopy.getState().tree.modules.length > 0)
    useUi.setState({ view: 'modules' });
}

/** Does something that would drop the editor's changes, asking first if there are any. */
export function guardingUnsaved(work: () => Promise<unknown>): void {
  catchUp();
  if (hasUnsavedWork()) useUi.setState({ afterUnsaved: work });
  else attempt(work());
}

export function pickFolder(): void {
  guardingUnsaved(async () => enter(await ask('folder.pick', null)));
}

export function openRecent(path: string): void {
  guardingUnsaved(async () => enter(await ask('folder.openRecent', path)));
}

export function openExample(): void {
  guardingUnsaved(async () => enter(await ask('folder.openExample', null)));
}

export function setTheme(theme: Theme): void {
  useUi.setState(({ session }) => ({ session: session && { ...session, theme } }));
  attempt(ask('session.setTheme', theme));
}
