import { partsOf, type Type } from '../../evaluate/terraform/type';
import { major, minor, type Reason } from './level';
import type { Wording } from './wording';

type ObjectType = Extract<Type, { kind: 'object' }>;

function* compareAttributes(
  before: ObjectType,
  after: ObjectType,
  path: string,
  wording: Wording,
): Iterable<Reason> {
  for (const name of before.attributes.keys())
    if (!after.attributes.has(name))
      yield major(`${path}.${name} is removed, so what callers put there is dropped.`);
  for (const [name, now] of after.attributes) {
    const was = before.attributes.get(name);
    const inner = `${path}.${name}`;
    if (!now.isOptional && (was?.isOptional ?? true)) yield major(`${inner} is now required.`);
    else if (!was) yield minor(`${inner} is new and optional.`);
    else if (now.isOptional && !was.isOptional) yield minor(`${inner} is now optional.`);
    else if (wording.of(was.default) !== wording.of(now.default))
      yield minor(
        `The default of ${inner} changes, which may replace a resource for callers who leave it out.`,
      );
    if (was) yield* compareTypes(was.type, now.type, inner, wording);
  }
}

/** Whether Terraform converts every value of the one kind to the other. */
function converts({ kind: from }: Type, { kind: to }: Type): boolean {
  if (to === 'string') return from === 'number' || from === 'bool';
  if (to === 'list' || to === 'set') return from === 'list' || from === 'set' || from === 'tuple';
  return to === 'any' || (to === 'map' && from === 'object');
}

/** A type that takes less than before is major, and one that takes more is minor. */
export function* compareTypes(before: Type, after: Type, path: string, wording: Wording): Iterable<Reason> {
  const inside = (was: Type, now: Type, key = '*'): Iterable<Reason> =>
    compareTypes(was, now, `${path}[${key}]`, wording);
  if (before.kind !== after.kind) {
    const change = `${path} changes from ${before.kind} to ${after.kind}`;
    if (!converts(before, after))
      return yield major(`${change}, so some values that worked before are refused.`);
    yield minor(`${change}, and every value that worked before still works.`);
  }
  if ('element' in after) for (const part of partsOf(before)) yield* inside(part, after.element);
  else if (before.kind === 'object' && after.kind === 'object')
    yield* compareAttributes(before, after, path, wording);
  else if (before.kind === 'tuple' && after.kind === 'tuple') {
    if (before.items.length !== after.items.length)
      return yield major(`${path} takes a different number of items.`);
    for (const [index, now] of after.items.entries())
      yield* inside(before.items[index] ?? now, now, String(index));
  }
}
