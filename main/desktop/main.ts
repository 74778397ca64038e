import { join } from 'node:path';
import { app, ipcMain, Menu, session } from 'electron';
import { channels } from '../../shared/api/bridge';
import { messageOf } from '../../shared/support/user-error';
import { defaultHome } from '../files/home';
import { isFromPage, lockDownContents, lockDownSession, pageUrl } from './lockdown';
import { createWindow } from './window';

const home = defaultHome();

function firstScriptSent(): Promise<void> {
  return new Promise((resolve) =>
    session.defaultSession.webRequest.onCompleted(({ resourceType }) => {
      if (resourceType === 'script') resolve();
    }),
  );
}

async function start(): Promise<void> {
  await app.whenReady();
  lockDownSession();
  const window = createWindow();
  const page = window.webContents;
  const loaded = window.loadURL(pageUrl);
  // This process is idle while the page compiles its script, so that is when it reads the host's code.
  const hosted = Promise.race([firstScriptSent(), loaded])
    .then(() => import('./window-host'))
    .then(({ hostWindow }) => hostWindow(window, home, () => app.quit()));
  ipcMain.handle(channels.request, async (event, message: unknown) => {
    if (!isFromPage(event, page)) throw new Error('The request is not from the designer.');
    return (await hosted)(message);
  });
  await Promise.all([loaded, hosted]);
}

app.setPath('userData', join(home, 'window'));
// Otherwise Electron builds a menu of its own, which ours then replaces.
Menu.setApplicationMenu(null);
// Quitting waits for the host to end any Terraform process.
app.on('window-all-closed', () => undefined);
lockDownContents();
start().catch((error: unknown) => {
  console.error(messageOf(error));
  app.exit(1);
});
