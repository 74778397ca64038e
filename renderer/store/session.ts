import type { Session, Theme } from '../../shared/api/operations';
import { useDocument } from './document';
import { ask } from './host';
import { refreshModules } from './module-storage';
import { useModuleView } from './module-view';
import { useModules } from './modules';
import { load } from './storage';
import { resetTerraform } from './terraform';
import { attempt, currentMinute, useUi } from './ui';
import { hasUnsavedWork } from './unsaved';

export async function enter(session: Session | null): Promise<void> {
  if (!session) return;
  if (session.folder) await load();
  resetTerraform();
  useModules.setState(useModules.getInitialState());
  useModuleView.setState(useModuleView.getInitialState());
  useUi.setState({
    session,
    now: session.fixedNow ?? currentMinute(),
    view: 'schedules',
    panel: null,
    search: '',
    message: null,
  });
  if (session.folder && useDocument.getState().stored.text === null) void startInModules();
}

/** A folder with modules and no project was opened for its modules. */
async function startInModules(): Promise<void> {
  await refreshModules();
  const isUntouched =
    useUi.getState().view === 'schedules' &&
    !useDocument.getState().file &&
    !useDocument.getState().stored.problem;
  if (isUntouched && useModules.getState().tree.modules.length > 0) useUi.setState({ view: 'modules' });
}

/** Does something that would drop the editor's changes, asking first if there are any. */
export function guardingUnsaved(work: () => Promise<unknown>): void {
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
