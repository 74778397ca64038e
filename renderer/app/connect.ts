import type { HostEvent } from '../../shared/api/operations';
import { assertNever } from '../../shared/support/assert-never';
import { keepCrashDrafts } from '../store/disk/crash-drafts';
import { hasUnsavedWork } from '../store/disk/unsaved';
import { finishTyping } from '../store/edit/pause';
import { ask, onHostEvent } from '../store/host';
import { enter, openRecent } from '../store/session';
import { appendOutput } from '../store/terraform/runs';
import { attempt, currentMinute, useUi } from '../store/ui';
import { followOpenCard } from '../store/views/module-view';
import { useWorkingCopy } from '../store/workspace/working-copy';
import { handleShortcut } from './commands';
import { runMenuCommand } from './menu-commands';
import { dropSecondPresses } from './second-press';

function handleHostEvent(event: HostEvent): void {
  switch (event.type) {
    case 'terraform-output':
      return appendOutput(event.line);
    case 'command':
      return runMenuCommand(event.command);
    case 'open-recent':
      return openRecent(event.path);
    default:
      return assertNever(event);
  }
}

function guardUnsavedChanges(): void {
  if (!window.patchwindow) {
    window.addEventListener('beforeunload', (event) => {
      if (hasUnsavedWork()) event.preventDefault();
    });
    return;
  }
  let reported = false;
  const report = (): void => {
    if (hasUnsavedWork() === reported) return;
    reported = !reported;
    attempt(ask('window.setUnsaved', reported));
  };
  useWorkingCopy.subscribe(report);
}

/** Joins the stores to the host, the keyboard and the clock, for the life of the page. */
export function connect(): void {
  onHostEvent(handleHostEvent);
  window.addEventListener('keydown', handleShortcut);
  window.addEventListener('focusout', finishTyping);
  dropSecondPresses();
  guardUnsavedChanges();
  keepCrashDrafts();
  followOpenCard();
  setInterval(() => useUi.setState(({ session }) => ({ now: session?.fixedNow ?? currentMinute() })), 5000);
  attempt(ask('session.get', null).then(enter));
}
