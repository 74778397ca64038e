import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { BrowserWindow, dialog, ipcMain, nativeTheme } from 'electron';
import { channels } from '../../shared/api/bridge';
import type { HostEvent } from '../../shared/api/operations';
import type { Instant } from '../../shared/time/calendar';
import { Host, type Desktop } from '../host/host';
import { isFromPage } from './lockdown';
import { showMenu } from './menu';

export interface DesignerWindow {
  readonly window: BrowserWindow;
  readonly host: Host;
}

function createBrowserWindow(): BrowserWindow {
  return new BrowserWindow({
    width: 1440,
    height: 900,
    minWidth: 1100,
    minHeight: 700,
    title: 'Patchwindow',
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#1f1f1f' : '#ffffff',
    webPreferences: {
      preload: join(fileURLToPath(import.meta.url), '..', 'preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
}

/** The window and its host, joined by IPC. The page is not loaded yet. */
export function createDesignerWindow(
  home: string,
  fixedNow: Instant | null,
  recent: readonly string[],
): DesignerWindow {
  const window = createBrowserWindow();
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
    close: () => {
      unsaved = false;
      window.close();
    },
  };
  const host = new Host({ home, fixedNow, desktop, emit });

  showMenu(recent, emit);
  ipcMain.handle(channels.request, (event, message: unknown) => {
    if (!isFromPage(event, page)) throw new Error('The request is not from the designer.');
    return host.handle(message);
  });
  // The page holds the edits, so it asks the question. One that has crashed has nothing left to save.
  window.on('close', (event) => {
    if (!unsaved || page.isCrashed()) return;
    event.preventDefault();
    emit({ type: 'command', command: 'close' });
  });
  return { window, host };
}
