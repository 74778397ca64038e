import type { JsonPath } from '../support/json';

/** Where a value is written: a path in the project file, or a line of code. */
export type Origin =
  | { readonly kind: 'project'; readonly path: JsonPath }
  | { readonly kind: 'code'; readonly file: string; readonly line: number | null };

export function inProject(...path: JsonPath): Origin {
  return { kind: 'project', path };
}

/** The origin of a part of a value. Code has no finer place than its line. */
export function within(origin: Origin, ...keys: JsonPath): Origin {
  return origin.kind === 'project' ? inProject(...origin.path, ...keys) : origin;
}
