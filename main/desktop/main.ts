import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { app, dialog } from 'electron';
import { messageOf } from '../../shared/support/user-error';
import { parseInstant } from '../../shared/time/parse';
import { defaultHome, exampleFolder, readSettings } from '../workspace/settings';
import { lockDownContents, lockDownSession, pageUrl } from './lockdown';
import { createDesignerWindow } from './window';

const home = defaultHome();

function readArguments(): { folder: string | undefined; example: boolean; now: string } {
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
    now: String(values.now ?? ''),
  };
}

async function start(): Promise<void> {
  const { folder, example, now } = readArguments();
  await app.whenReady();
  lockDownSession();
  const { window, host } = createDesignerWindow(home, parseInstant(now), (await readSettings(home)).recent);
  window.on('closed', () => void host.close().then(() => app.quit()));
  try {
    const path = example ? await exampleFolder(home) : folder;
    if (path) await host.openFolder(path);
  } catch (error) {
    void dialog.showMessageBox(window, { type: 'error', message: messageOf(error) });
  }
  await window.loadURL(pageUrl);
}

app.setPath('userData', join(home, 'window'));
// Quitting waits for the host to end any Terraform process.
app.on('window-all-closed', () => undefined);
lockDownContents();
start().catch((error: unknown) => {
  console.error(messageOf(error));
  app.exit(1);
});
