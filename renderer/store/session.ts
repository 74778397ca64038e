import type { Session, Theme } from '../../shared/api/operations';
import { problemsOf } from '../../shared/code/code-schedules';
import { refreshCode } from './disk/code';
import { dropDraft, offerLeftDraft } from './disk/crash-drafts';
import { readProject } from './disk/project';
import { inTurn } from './disk/queue';
import { hasUnsavedWork } from './disk/unsaved';
import { useAttempts } from './edit/code-edits';
import { catchUp } from './edit/pause';
import { ask } from './host';
import { resetTerraform } from './terraform/runs';
import { attempt, currentMinute, useUi } from './ui';
import { useCalendar } from './views/calendar';
import { useModuleView } from './views/module-view';
import { dropTask, useTasks } from './work/tasks';
import { workspaceNow } from './workspace/loaded';
import { noStoredProject, opened, useWorkingCopy } from './workspace/working-copy';

export async function enter(session: Session | null): Promise<void> {
  if (!session) return;
  await dropDraft();
  const storedProject = session.folder ? await inTurn(readProject) : noStoredProject;
  resetTerraform();
  for (const name of useTasks.getState().keys()) dropTask(name);
  useWorkingCopy.setState(opened(session.folder?.name ?? '', storedProject));
  useCalendar.setState(useCalendar.getInitialState());
  useModuleView.setState(useModuleView.getInitialState());
  useAttempts.setState(new Map(), true);
  useUi.setState({ ...useUi.getInitialState(), session, now: session.fixedNow ?? currentMinute() });
  if (session.folder && storedProject.text === null) void startInModules();
  if (session.folder) await offerLeftDraft();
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
