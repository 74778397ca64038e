import { access, constants, lstat, mkdir, readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { app, dialog, type BrowserWindow } from 'electron';
import { messageOf, UserError } from '../../shared/support/user-error';
import { writeText } from '../files/files';
import { foldersOnPath } from '../files/programs';
import { launcherFor, launcherMark } from './launcher';

/** The script names the app by its path, so that must last. */
function requireLastingPlace(): void {
  if (process.env['APPIMAGE'])
    throw new UserError(
      'An AppImage is unpacked to a new folder at each start. Install the .deb or the npm package instead.',
    );
  if (process.platform === 'darwin' && app.isPackaged && !app.isInApplicationsFolder())
    throw new UserError('Move Patchwindow to the Applications folder first, and start it from there.');
}

async function firstWritable(folders: readonly string[]): Promise<string | undefined> {
  for (const folder of folders)
    if (
      await access(folder, constants.W_OK).then(
        () => true,
        () => false,
      )
    )
      return folder;
  return undefined;
}

async function requireOursOrFree(path: string): Promise<void> {
  const stats = await lstat(path).catch(() => null);
  if (stats && !(stats.isFile() && (await readFile(path, 'utf8')).includes(launcherMark)))
    throw new UserError(`${path} exists already, and was not written by this app. Remove it first.`);
}

async function install(window: BrowserWindow): Promise<void> {
  requireLastingPlace();
  const { fileName, text, folders } = launcherFor(
    process.execPath,
    join(app.getAppPath(), 'dist/cli/patchwindow.cjs'),
    { platform: process.platform, home: homedir(), env: process.env },
  );
  const searched = (await foldersOnPath()).map((each) => resolve(each));
  const folder = (await firstWritable(folders.filter((each) => searched.includes(each)))) ?? folders[0];
  const path = join(folder, fileName);
  await requireOursOrFree(path);
  const { response } = await dialog.showMessageBox(window, {
    type: 'question',
    message: 'Install the patchwindow command?',
    detail: `This writes the script ${path}, so that you can run Patchwindow in a terminal. Delete that file to remove the command.`,
    buttons: ['Install', 'Cancel'],
    cancelId: 1,
  });
  if (response === 1) return;
  await mkdir(folder, { recursive: true });
  await writeText(path, text, path, 0o755);
  await dialog.showMessageBox(window, {
    type: 'info',
    message: 'The patchwindow command is installed.',
    detail: `${searched.includes(folder) ? 'Open' : `Add ${folder} to your PATH. Then open`} a new terminal and run: patchwindow --help`,
  });
}

/** Puts the command line on PATH, for this user and without an administrator's rights. */
export function installCommand(window: BrowserWindow): void {
  install(window).catch((error: unknown) =>
    dialog.showMessageBox(window, {
      type: 'error',
      message: 'The patchwindow command was not installed.',
      detail: messageOf(error),
    }),
  );
}
