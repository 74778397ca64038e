import { once } from '../../support/remember';
import { refuse } from '../../support/user-error';
import { asText, toJson } from '../../syntax/arm/template';
import { Unknown } from '../datum';
import { writeByParts } from './assign';
import { azureLimits } from './budget';
import { evaluateExpression } from './evaluate';
import type { TemplateScope } from './scope';
import { fillGaps, gap, unknownsOf, withGaps } from './text';
import {
  child,
  deferred,
  fixed,
  isItems,
  itemsOf,
  mapChildren,
  Members,
  textAt,
  unknownAt,
  type Content,
  type NamedValue,
  type TemplateValue,
} from './value';

export const isExpression = (text: string): boolean => /^\[(?!\[)/.test(text) && text.endsWith(']');

/** How many copies a loop makes. */
export function countOf(loop: TemplateValue, scope: TemplateScope): number | Unknown {
  const written = child(loop, 'count');
  const content = written && expand(written, scope).content();
  if (content instanceof Unknown) return content;
  const count = typeof content === 'string' && /^\d+$/.test(content) ? Number(content) : content;
  if (typeof count === 'number' && Number.isInteger(count) && count >= 0 && count <= azureLimits.copies)
    return count;
  return unknownAt(
    (written ?? loop).place(),
    `A loop's count must be a whole number from 0 to ${azureLimits.copies}, which is Azure's limit.`,
  );
}

function propertyLoop(loop: TemplateValue, scope: TemplateScope): NamedValue | undefined {
  const name = textAt(loop, 'name');
  const input = child(loop, 'input');
  if (name === undefined || !input) return undefined;
  const copies = (): Content => {
    const count = countOf(loop, scope);
    if (count instanceof Unknown) return count;
    scope.budget.spend(count);
    return Array.from({ length: count }, (_, index) =>
      expand(input, { ...scope, loops: [...scope.loops, { name, index }] }),
    );
  };
  return [
    name,
    deferred(() =>
      fixed(copies(), loop.place(), 'This list is made by a copy loop. Change the loop by hand.'),
    ),
  ];
}

function expandMembers(written: TemplateValue, members: Members, scope: TemplateScope): Members | Unknown {
  const entries: NamedValue[] = [];
  for (const [key, value] of members.entries) {
    const loops = key.toLowerCase() === 'copy' ? itemsOf(value).map((loop) => propertyLoop(loop, scope)) : [];
    const name = key.startsWith('[')
      ? expand(fixed(key, value.place(), 'A name cannot be changed here.'), scope).content()
      : key;
    if (name instanceof Unknown) return new Unknown(name.reason, name.place, name.cause);
    if (typeof name !== 'string' || name.includes(gap))
      return unknownAt(written.place(), 'The name of a property here cannot be worked out.');
    if (loops.length > 0 && loops.every((loop) => loop !== undefined)) entries.push(...loops);
    else entries.push([name, expand(value, scope)]);
  }
  return new Members(entries);
}

function literalContent(written: TemplateValue, scope: TemplateScope): Content {
  const content = written.content();
  if (content instanceof Members) {
    scope.budget.spend(content.entries.length);
    return expandMembers(written, content, scope);
  }
  if (isItems(content)) scope.budget.spend(content.length);
  if (typeof content !== 'string' && !(content instanceof Unknown))
    return mapChildren(content, (item) => expand(item, scope));
  const text = withGaps(content);
  return text.startsWith('[[') && text.endsWith(']') ? fillGaps(text.slice(1), unknownsOf(content)) : content;
}

/** A value of a template as Azure sees it: with expressions worked out, loops unrolled and escapes undone. */
export function expand(written: TemplateValue, scope: TemplateScope): TemplateValue {
  return deferred(() => {
    const content = written.content();
    if ((typeof content === 'string' || content instanceof Unknown) && isExpression(withGaps(content)))
      return evaluateExpression(written, content, scope);
    const value: TemplateValue = {
      content: once(() => literalContent(written, scope)),
      place: written.place,
      write(editor, json) {
        if (!(hasExpression(written) && writeByParts(editor, value, json)))
          written.write(editor, toJson(json));
      },
      put(editor, key, json) {
        const isMade = json === undefined && !child(written, key);
        if (isMade)
          refuse(written.place(), 'This property is made by a loop or an expression. Remove it by hand.');
        written.put(
          editor,
          typeof key === 'string' ? asText(key) : key,
          json === undefined ? json : toJson(json),
        );
      },
      whyFixed: written.whyFixed,
      copy(editor, from, key) {
        const copy = written.copy?.(editor, from, key);
        return copy && expand(copy, scope);
      },
    };
    return value;
  });
}

function hasExpression(written: TemplateValue): boolean {
  const content = written.content();
  if (content instanceof Members) return content.entries.some(([, value]) => hasExpression(value));
  if (isItems(content)) return content.some(hasExpression);
  return (typeof content === 'string' || content instanceof Unknown) && isExpression(withGaps(content));
}
