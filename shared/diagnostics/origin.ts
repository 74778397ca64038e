import type { JsonPath } from '../support/json';

/** Where a value is written: a path in the project file, or a line of code. */
export type Origin =
  | { readonly kind: 'project'; readonly path: JsonPath }
  | {
      readonly kind: 'code';
      readonly file: string;
      readonly line: number | null;
      readonly column?: number;
      /** The key of the schedule that the value belongs to, and its path in that schedule as a project file spells it. */
      readonly of?: { readonly schedule: string; readonly field: JsonPath };
    };

export function inProject(...path: JsonPath): Origin {
  return { kind: 'project', path };
}

/** The origin of a part of a value. Code has no finer place than its line. */
export function within(origin: Origin, ...keys: JsonPath): Origin {
  if (origin.kind === 'project') return inProject(...origin.path, ...keys);
  return origin.of ? { ...origin, of: { ...origin.of, field: [...origin.of.field, ...keys] } } : origin;
}

/** The origin of the list or object that holds a value. */
export function holderOf(origin: Origin): Origin {
  if (origin.kind === 'project') return inProject(...origin.path.slice(0, -1));
  return origin.of ? { ...origin, of: { ...origin.of, field: origin.of.field.slice(0, -1) } } : origin;
}
