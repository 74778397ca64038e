import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { dialog, type BrowserWindow } from 'electron';
import { shellPath } from 'shell-path';
import { channels } from '../../shared/api/bridge';
import type { HostEvent, Reply } from '../../shared/api/operations';
import { messageOf } from '../../shared/support/user-error';
import type { Instant } from '../../shared/time/calendar';
import { parseInstant } from '../../shared/time/parse';
import { extendPath } from '../files/programs';
import { exampleFolder, readSettings } from '../files/settings';
import { Host, type Desktop } from '../host/host';
import { reloadAfterCrash } from './crash';
import { watchDownloads } from './downloads';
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
  // Started from Finder or a launcher, the app lacks what the shell's profile adds, such as Homebrew's Terraform.
  extendPath(shellPath());
  const page = window.webContents;
  const emit = (event: HostEvent): void => {
    if (!window.isDestroyed()) page.send(channels.event, event);
  };
  let unsaved = false;
  const desktop: Desktop = {
    pickFolder: async () => {
      const exampleCopy = join(home, '/');
      const last = (await readSettings(home)).recent.find((path) => !path.startsWith(exampleCopy));
      const { filePaths } = await dialog.showOpenDialog(window, {
        title: 'Open a Terraform repository or a Patchwindow project',
        // Without one, Electron starts in Downloads every time. Repositories tend to lie side by side.
        defaultPath: last ? dirname(last) : homedir(),
        properties: ['openDirectory', 'createDirectory'],
      });
      return filePaths[0] ?? null;
    },
    showRecent: (folders) => showMenu(window, folders, emit),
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
    showMenu(window, (await readSettings(home)).recent, emit);
    const path = example ? await exampleFolder(home) : folder;
    if (path) await host.openFolder(path);
  };
  // The folder opens while the page loads, and the page's first request waits for it.
  const opened = openFirst().catch((error: unknown) => {
    void dialog.showMessageBox(window, {
      type: 'error',
      message: 'The folder could not be opened.',
      detail: messageOf(error),
    });
  });
  watchDownloads(window);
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
