import { parseArgs } from 'node:util';
import { dialog, type BrowserWindow } from 'electron';
import { channels } from '../../shared/api/bridge';
import type { HostEvent, Reply } from '../../shared/api/operations';
import { messageOf } from '../../shared/support/user-error';
import type { Instant } from '../../shared/time/calendar';
import { parseInstant } from '../../shared/time/parse';
import { exampleFolder, readSettings } from '../files/settings';
import { Host, type Desktop } from '../host/host';
import { reloadAfterCrash } from './crash';
import { showMenu } from './menu';
import { windowActions } from './window-actions';

function readArguments(): { folder: string | undefined; example: boolean; fixedNow: Instant | null } {
  // Not strict, because Chromium's own switches arrive here too.
  const { values, positionals } = parseArgs({
    args: process.argv.slice(1),
    options: { example: { type: 'boolean' }, now: { type: 'string' } },
    strict: false,
  });
  // Under `electron . DIR`, the first is the app itself.
  return {
    folder: positionals[process.defaultApp ? 1 : 0],
    example: values.example === true,
    fixedNow: parseInstant(String(values.now ?? '')),
  };
}

/**
 * Gives a window its host, and returns what answers the page's requests.
 * `onClosed` is called once the window is gone and any Terraform process has ended.
 */
export function hostWindow(
  window: BrowserWindow,
  home: string,
  onClosed: () => void,
): (message: unknown) => Promise<Reply> {
  const { folder, example, fixedNow } = readArguments();
  const page = window.webContents;
  const emit = (event: HostEvent): void => {
    if (!window.isDestroyed()) page.send(channels.event, event);
  };
  let unsaved = false;
  const desktop: Desktop = {
    pickFolder: async () => {
      const { filePaths } = await dialog.showOpenDialog(window, {
        properties: ['openDirectory', 'createDirectory'],
      });
      return filePaths[0] ?? null;
    },
    showRecent: (folders) => showMenu(folders, emit),
    setUnsaved: (value) => {
      unsaved = value;
      window.setDocumentEdited(value);
    },
    act: (action) => windowActions[action](window),
    close: () => {
      unsaved = false;
      window.close();
    },
  };
  const host = new Host({ home, fixedNow, desktop, emit });

  const openFirst = async (): Promise<void> => {
    showMenu((await readSettings(home)).recent, emit);
    const path = example ? await exampleFolder(home) : folder;
    if (path) await host.openFolder(path);
  };
  // The folder opens while the page loads, and the page's first request waits for it.
  const opened = openFirst().catch((error: unknown) => {
    void dialog.showMessageBox(window, { type: 'error', message: messageOf(error) });
  });
  // The page holds the edits, so it asks the question. One that has crashed has left them in its crash draft.
  window.on('close', (event) => {
    if (!unsaved || page.isCrashed()) return;
    event.preventDefault();
    emit({ type: 'command', command: 'close' });
  });
  reloadAfterCrash(window, () => {
    desktop.setUnsaved(false);
    // The new page would know nothing of the run, and so could not cancel it.
    void host.handle({ operation: 'terraform.cancel', input: null });
  });
  window.on('closed', () => void host.close().then(onClosed));
  return (message) => opened.then(() => host.handle(message));
}
