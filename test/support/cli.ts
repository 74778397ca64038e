import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';

export const cliPath = resolve('dist/cli/patchwindow.cjs');

/** Runs the built command line. */
export function patchwindow(cwd, args, env = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [cliPath, ...args], {
    cwd,
    env: { ...process.env, ...env },
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  return { status, stdout, stderr };
}
