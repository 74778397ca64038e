import { compare, parse, type SemVer } from 'semver';

export interface Release {
  /** What comes before the version, such as `v` or `storage/v`. */
  readonly prefix: string;
  readonly version: SemVer;
}

/** Undefined for a tag that names no semantic version. */
export function releaseOf(tag: string): Release | undefined {
  const start = tag.search(/(?<![\d.])\d+\.\d+\.\d+([-+][\w.+-]+)?$/);
  const version = start < 0 ? null : parse(tag.slice(start));
  return version ? { prefix: tag.slice(0, start), version } : undefined;
}

/** Tags that name no version come last, in the order given. */
export function newestFirst(tags: readonly string[]): string[] {
  const versionOf = (tag: string): SemVer | string => releaseOf(tag)?.version ?? '0.0.0-0';
  return tags.toSorted((a, b) => compare(versionOf(b), versionOf(a)));
}
