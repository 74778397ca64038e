import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { app } from 'electron';
import { messageOf } from '../../shared/support/user-error';
import { parseInstant } from '../../shared/time/parse';
import { defaultHome, exampleFolder, readSettings } from '../workspace/settings';
import { lockDownContents, lockDownSession } from './lockdown';
import { openDesignerWindow } from './window';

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
  await openDesignerWindow({
    home,
    folder: example ? await exampleFolder(home) : folder,
    fixedNow: parseInstant(now),
    recent: (await readSettings(home)).recent,
    onClosed: () => app.quit(),
  });
}

app.setPath('userData', join(home, 'window'));
// Quitting waits for the host to end any Terraform process.
app.on('window-all-closed', () => undefined);
lockDownContents();
start().catch((error: unknown) => {
  console.error(messageOf(error));
  app.exit(1);
});
