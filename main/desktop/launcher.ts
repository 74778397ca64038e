import { posix, win32 } from 'node:path';
import { inShell } from '../../shared/support/words';

/** Tells our script from a `patchwindow` that npm or the user has put there. */
export const launcherMark = 'Written by the Patchwindow app. Delete this file to remove the command.';

export interface Machine {
  readonly platform: NodeJS.Platform;
  readonly home: string;
  readonly env: NodeJS.ProcessEnv;
}

export interface Launcher {
  readonly fileName: string;
  readonly text: string;
  /** Where a user's own commands are usually kept, the best first. */
  readonly folders: readonly [string, ...string[]];
}

/** A script that runs the command line on the app's own Node. */
export function launcherFor(program: string, script: string, { platform, home, env }: Machine): Launcher {
  if (platform !== 'win32')
    return {
      fileName: 'patchwindow',
      text: `#!/bin/sh\n# ${launcherMark}\nELECTRON_RUN_AS_NODE=1 exec ${inShell(program)} ${inShell(script)} "$@"\n`,
      folders: [
        posix.join(home, '.local/bin'),
        posix.join(home, 'bin'),
        '/opt/homebrew/bin',
        '/usr/local/bin',
      ],
    };
  const local = env['LOCALAPPDATA'] ?? win32.join(home, 'AppData', 'Local');
  // cmd.exe does not read UTF-8, and the user's name is where a path is likely to need it.
  const inBatch = (path: string): string =>
    `"${path.replaceAll('%', '%%').replace(local.replaceAll('%', '%%'), '%LOCALAPPDATA%')}"`;
  const lines = [
    '@echo off',
    `rem ${launcherMark}`,
    'setlocal',
    'set ELECTRON_RUN_AS_NODE=1',
    `${inBatch(program)} ${inBatch(script)} %*`,
  ];
  return {
    fileName: 'patchwindow.cmd',
    text: `${lines.join('\r\n')}\r\n`,
    // Windows puts this folder on every user's PATH.
    folders: [win32.join(local, 'Microsoft', 'WindowsApps')],
  };
}
