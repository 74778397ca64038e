import { countOf, expand } from '../../../evaluate/arm/expand';
import type { TemplateScope } from '../../../evaluate/arm/scope';
import { joinText, segmentsOf, withGaps, type TextPart } from '../../../evaluate/arm/text';
import { child, textAt, unknownAt, type TemplateValue } from '../../../evaluate/arm/value';
import { Unknown } from '../../../evaluate/datum';

// What a resource's declaration says about the resource itself: what it is, and how many there are.

export interface ResourceIdentity {
  readonly type: string;
  readonly name: TextPart;
  /** The resource that it extends, where its type and name say so. */
  readonly scope?: TextPart;
}

/** The member as it is written, unless only an expression gives it its parts. */
export function writtenAt(
  value: TemplateValue | undefined,
  key: string,
  scope: TemplateScope,
): TemplateValue | undefined {
  const member = child(value, key);
  const content = member?.content();
  return member && (typeof content === 'string' || content instanceof Unknown)
    ? expand(member, scope)
    : member;
}

export function ownNameOf(resource: TemplateValue): TextPart {
  const name = child(resource, 'name')?.content();
  if (typeof name === 'number') return String(name);
  return typeof name === 'string' || name instanceof Unknown
    ? name
    : unknownAt(resource.place(), 'The resource has no name.');
}

export const hasNamespace = (type: string): boolean => /^[^/]+\.[^/]+\//.test(type);

/** Before `scope`, an extension was written with `/providers/` in its type and its namespace in its name. */
export const isOldExtension = (type: string): boolean => /\/providers\/\w+$/i.test(type);

export function identityOf(type: string, name: TextPart): ResourceIdentity {
  const namespace = withGaps(name).split('/').at(-2);
  if (!isOldExtension(type) || !namespace) return { type, name };
  const names = segmentsOf(name);
  const [provider = '', ...levels] = type.split('/');
  return {
    type: `${namespace}/${levels.at(-1)}`,
    name: names.at(-1) ?? '',
    scope: joinText([
      provider,
      ...levels.slice(0, -2).flatMap((level, index) => [`/${level}/`, names[index] ?? '']),
    ]),
  };
}

export function conditionOf(resource: TemplateValue): boolean | Unknown {
  const condition = child(resource, 'condition');
  const content = condition ? condition.content() : true;
  if (typeof content === 'boolean' || content instanceof Unknown) return content;
  if (typeof content === 'string' && /^(true|false)$/i.test(content)) return content.toLowerCase() === 'true';
  return unknownAt((condition ?? resource).place(), 'The condition is neither true nor false.');
}

/** The scope of each copy. One stands for all where the count is unknown. */
export function copiesOf(
  written: TemplateValue,
  scope: TemplateScope,
): { scope: TemplateScope; index?: number | Unknown }[] {
  const loop = child(written, 'copy');
  if (!loop) return [{ scope }];
  const count = countOf(loop, scope);
  return Array.from<number | Unknown>(count instanceof Unknown ? [count] : Array(count).keys()).map(
    (index) => {
      scope.budget.spend(10);
      const resourceLoop = { name: textAt(loop, 'name') ?? '', index };
      return { index, scope: { ...scope, resourceLoop, loops: [...scope.loops, resourceLoop] } };
    },
  );
}
