import { readFile, stat } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { getSystemErrorMap } from 'node:util';
import stubborn from 'stubborn-fs';
import { valueAt } from '../../shared/support/json';
import { inMegabytes, limits } from '../../shared/support/limits';
import { decodeText } from '../../shared/support/text';
import { messageOf, UserError } from '../../shared/support/user-error';

// On Windows, a file cannot be moved while a virus scanner or an indexer has it open.
const patience = { timeout: 2000 };

export function rename(from: string, to: string): Promise<void> {
  return stubborn.retry.rename(patience)(from, to);
}

export function hasCode(error: unknown, ...codes: readonly string[]): boolean {
  return codes.includes(String(valueAt(error, ['code'])));
}

/** "permission denied" instead of "EACCES: permission denied, open '…'". */
export function causeOf(error: unknown): string {
  return getSystemErrorMap().get(Number(valueAt(error, ['errno'])))?.[1] ?? messageOf(error);
}

/** Null when there is no such file. */
export async function readBytes(path: string, label: string): Promise<Buffer | null> {
  try {
    const stats = await stat(path);
    if (!stats.isFile()) throw new Error('it is not a file');
    if (stats.size > limits.fileBytes)
      throw new Error(`it is larger than the limit of ${inMegabytes(limits.fileBytes)} MB`);
    return await readFile(path);
  } catch (error) {
    if (hasCode(error, 'ENOENT')) return null;
    throw new UserError(`Cannot read ${label}: ${causeOf(error)}.`);
  }
}

export function existing<Content>(content: Content | null, label: string): Content {
  if (content === null) throw new UserError(`Cannot read ${label}: there is no such file.`);
  return content;
}

/** Null when there is no such file. */
export async function readText(path: string, label: string): Promise<string | null> {
  const bytes = await readBytes(path, label);
  return bytes && decodeText(bytes, label);
}

/** The file holds the old text or the new, never a part of either. Without a `mode`, it keeps the one that it has. */
export async function writeText(path: string, text: string, label: string, mode?: number): Promise<void> {
  // Once loaded, the library catches Ctrl+C, which then waits for whatever work is running.
  const { writeFile } = await import('atomically');
  try {
    // Given a string, the library writes once, and takes the part that fits on a full disk for the whole.
    await writeFile(path, Readable.from([Buffer.from(text)]), { ...patience, mode });
  } catch (error) {
    throw new UserError(`Cannot write ${label}: ${causeOf(error)}.`);
  }
}
