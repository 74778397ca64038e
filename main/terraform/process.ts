import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { UserError } from '../../shared/support/user-error';
import { causeOf } from '../files/files';
import { watchGroup } from './watcher';
import { endWindowsTree } from './windows-tree';

const isWindows = process.platform === 'win32';

export interface Invocation {
  readonly path: string;
  readonly args: readonly string[];
  readonly cwd: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly signal: AbortSignal;
  readonly onLine: (line: string) => void;
}

export interface ProcessOutcome {
  readonly succeeded: boolean;
  readonly stdout: readonly string[];
  readonly stderr: readonly string[];
}

/** The one place that starts Terraform or Bicep: no shell, no prompt, and no version check over the network. */
export async function runProcess({
  path,
  args,
  cwd,
  env,
  signal,
  onLine,
}: Invocation): Promise<ProcessOutcome> {
  const child = spawn(path, args, {
    cwd,
    env: { ...process.env, TF_IN_AUTOMATION: '1', CHECKPOINT_DISABLE: '1', TF_LOG: undefined, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
    windowsHide: true,
    // A process group of its own, which its providers join. On Windows, it would leave the job that ends with us.
    detached: !isWindows,
  });
  const cancel = isWindows ? (): void => endWindowsTree(child) : watchGroup(child);
  const stdout: string[] = [];
  const stderr: string[] = [];
  createInterface(child.stdout).on('line', (line) => {
    stdout.push(line);
    onLine(line);
  });
  createInterface(child.stderr).on('line', (line) => {
    stderr.push(line);
    onLine(line);
  });

  if (signal.aborted) cancel();
  signal.addEventListener('abort', cancel);
  try {
    await once(child, 'close');
    return { succeeded: child.exitCode === 0, stdout, stderr };
  } catch (error) {
    throw new UserError(`Cannot start ${path}: ${causeOf(error)}.`);
  } finally {
    signal.removeEventListener('abort', cancel);
  }
}
