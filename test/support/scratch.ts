import { onTestFinished } from 'vitest';
import { makeFolder, removeFolder } from './folders';

/** A temporary folder that goes when the running test ends. */
export function scratch(files = {}) {
  const folder = makeFolder(files);
  onTestFinished(() => removeFolder(folder));
  return folder;
}
