import { createHash } from 'node:crypto';
import { lstat } from 'node:fs/promises';
import { hostname } from 'node:os';
import { hasCode } from './files';

const machine = createHash('sha256').update(hostname()).digest('hex').slice(0, 8);

/** Names this process in the files that are its own for a while. */
export const ownMark = `${machine}-${process.pid}`;

/** An owner touches its file more often than this. It decides where a process ID is another machine's, or used again. */
export const longestSilenceMs = 60_000;

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return hasCode(error, 'EPERM');
  }
}

/** Whether the process with this mark is still at work on the file. */
export async function isInUse(path: string, mark: string): Promise<boolean> {
  const [where, pid] = mark.split('-');
  if (where === machine && !isRunning(Number(pid))) return false;
  const stats = await lstat(path).catch(() => null);
  return stats !== null && Math.abs(Date.now() - stats.mtimeMs) < longestSilenceMs;
}
