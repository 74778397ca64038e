import { parseHcl } from './parse';
import type { HclFile } from './syntax';

/** A file before an edit, after it, and once that is formatted. */
const versionsKept = 3;

const parsed = new Map<string, readonly WeakRef<HclFile>[]>();

/** The module tree, the reader of schedules and the editor all parse the same texts, and so can share the result. */
export function parsedOnce(text: string, path: string): HclFile {
  const versions = parsed.get(path) ?? [];
  const known = versions.map((each) => each.deref()).find((file) => file?.text === text);
  if (known) return known;
  const file = parseHcl(text, path);
  parsed.set(path, [new WeakRef(file), ...versions].slice(0, versionsKept));
  return file;
}
