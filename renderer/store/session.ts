import type { Session, Theme } from '../../shared/api/operations';
import { hasUnsavedChanges } from './derived';
import { useDocument } from './document';
import { ask } from './host';
import { load } from './storage';
import { resetTerraform } from './terraform';
import { attempt, currentMinute, useUi } from './ui';

export async function enter(session: Session | null): Promise<void> {
  if (!session) return;
  if (session.folder) await load();
  resetTerraform();
  useUi.setState({
    session,
    now: session.fixedNow ?? currentMinute(),
    view: 'schedules',
    panel: null,
    search: '',
    message: null,
  });
}

/** Does something that would drop the editor's changes, asking first if there are any. */
export function guardingUnsaved(work: () => Promise<unknown>): void {
  if (hasUnsavedChanges(useDocument.getState())) useUi.setState({ afterUnsaved: work });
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
