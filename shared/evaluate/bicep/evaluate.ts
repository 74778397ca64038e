import type { TreeEditor } from '../../modules/tree/editor';
import { assertNever } from '../../support/assert-never';
import type { Place } from '../../support/place';
import { once } from '../../support/remember';
import { refuse } from '../../support/user-error';
import { quoted } from '../../support/words';
import { editFor } from '../../syntax/bicep/edit';
import { textOf, type BicepExpression, type NodeOf } from '../../syntax/bicep/syntax';
import type { JsonChange } from '../../syntax/json/edit';
import { writeByParts } from '../arm/assign';
import { evaluatorOf } from '../arm/evaluate';
import type { TemplateExpression } from '../arm/expression';
import type { TemplateScope } from '../arm/scope';
import { inKeyVault } from '../arm/secrets';
import {
  deferred,
  entriesOf,
  fixed,
  isItems,
  Members,
  unknownAt,
  type Content,
  type NamedValue,
  type TemplateValue,
} from '../arm/value';
import { Unknown } from '../datum';
import { editDocument, nodeNow, type BicepDocument } from './document';

// Bicep means what the template that it builds to means, so ARM's functions do the work. Each value keeps its own line.

export type BicepFunction = (args: readonly TemplateValue[], place: Place) => TemplateValue;

/** What the names in a piece of Bicep code mean. */
export interface BicepScope {
  readonly document: BicepDocument;
  readonly arm: TemplateScope;
  readonly valueNamed: (name: string) => TemplateValue | undefined;
  /** Those that ARM lacks. One from `import * as a` is named `a.b`. */
  readonly functionNamed: (name: string) => BicepFunction | undefined;
}

export function withNames(
  scope: BicepScope,
  names: readonly string[],
  values: readonly (TemplateValue | undefined)[],
): BicepScope {
  return { ...scope, valueNamed: (name) => values[names.indexOf(name)] ?? scope.valueNamed(name) };
}

export const computed = (content: Content, place: Place): TemplateValue =>
  fixed(
    content,
    place,
    'This value is computed, so it cannot be changed here. Change the expression by hand.',
  );

export const unknownValue = (place: Place, reason: string): TemplateValue =>
  fixed(unknownAt(place, reason), place, reason);

/** What is known of a part says nothing of the whole. */
export function unknownFrom(content: Content, place: Place, needed: string): Unknown {
  return content instanceof Unknown
    ? new Unknown(content.reason, content.place, content.cause)
    : unknownAt(place, `Bicep needs ${needed} here.`);
}

/** A value that is written out, and so can be changed. */
function written(node: BicepExpression, content: Content, { document }: BicepScope): TemplateValue {
  const place = (): Place => document.placeAt(node.start);
  const change = (editor: TreeEditor, how: JsonChange): void =>
    editDocument(editor, document, (now) => [
      editFor(now.text, nodeNow(document, node, now), how) ??
        refuse(place(), 'This part comes from elsewhere. Change it by hand.'),
    ]);
  const value: TemplateValue = {
    content: () => content,
    place,
    write(editor, json) {
      if (!writeByParts(editor, value, json)) change(editor, { kind: 'write', json });
    },
    put: (editor, key, json) => change(editor, { kind: 'put', key, json }),
    whyFixed: () => document.whyFixed,
  };
  return value;
}

function array(node: NodeOf<'array'>, scope: BicepScope, place: Place): TemplateValue {
  const items = node.items.map((item) => evaluateBicep(item, scope));
  if (node.items.every(({ kind }) => kind !== 'spread')) return written(node, items, scope);
  const lists = items.map((item, index) =>
    node.items[index]?.kind === 'spread' ? item : computed([item], place),
  );
  return applied(node, scope, call('flatten', given(computed(lists, place))));
}

function object(node: NodeOf<'object'>, scope: BicepScope, place: Place): TemplateValue {
  const entries: NamedValue[] = [];
  for (const property of node.properties) {
    const value = evaluateBicep(property.value, scope);
    const content = (property.key ? evaluateBicep(property.key, scope) : value).content();
    if (property.key && typeof content === 'string') entries.push([content, value]);
    else if (!property.key && content instanceof Members) entries.push(...entriesOf(value));
    else if (content !== null)
      return computed(unknownFrom(content, place, property.key ? 'a name' : 'an object'), place);
  }
  scope.arm.budget.spend(entries.length);
  return written(node, new Members(entries), scope);
}

/** The scope of each round. */
export function roundsOf(
  { names }: NodeOf<'for'>,
  list: TemplateValue,
  scope: BicepScope,
): BicepScope[] | Unknown {
  const items = list.content();
  if (!isItems(items)) return unknownFrom(items, list.place(), 'an array');
  scope.arm.budget.spend(10 * items.length);
  return items.map((item, index) => withNames(scope, names, [item, computed(index, list.place())]));
}

const call = (name: string, ...args: readonly TemplateExpression[]): TemplateExpression => ({
  kind: 'call',
  name,
  args,
});
const given = (value: TemplateValue): TemplateExpression => ({ kind: 'given', valueIn: () => value });
const constant = (value: string | number): TemplateExpression => ({
  kind: 'literal',
  value,
  start: 0,
  end: 0,
});

function argument(node: BicepExpression, scope: BicepScope): TemplateExpression {
  if (node.kind !== 'lambda') {
    const value = once(() => evaluateBicep(node, scope));
    return { kind: 'given', valueIn: () => value(), isText: node.kind === 'fragment' };
  }
  const valueIn = ({ lambdaVariables }: TemplateScope): TemplateValue =>
    evaluateBicep(
      node.body,
      withNames(
        scope,
        node.names,
        node.names.map((name) => lambdaVariables?.get(name.toLowerCase())),
      ),
    );
  return call('lambda', ...node.names.map(constant), { kind: 'given', valueIn });
}

function applied(
  node: BicepExpression,
  { document, arm }: BicepScope,
  expression: TemplateExpression,
): TemplateValue {
  return evaluatorOf(document.file.text.slice(node.start, node.end), document.placeAt(node.start))(
    expression,
    arm,
  );
}

const operatorFunctions: Readonly<Record<string, string>> = {
  '?': 'if',
  '??': 'coalesce',
  '||': 'or',
  '&&': 'and',
  '!': 'not',
  '<': 'less',
  '<=': 'lessOrEquals',
  '>': 'greater',
  '>=': 'greaterOrEquals',
  '+': 'add',
  '-': 'sub',
  '*': 'mul',
  '/': 'div',
  '%': 'mod',
};

function operation(sign: string, args: readonly TemplateExpression[]): TemplateExpression {
  if (sign === '(' && args[0]) return args[0];
  if (sign === '-' && args.length === 1) return call('sub', constant(0), ...args);
  const name = operatorFunctions[sign];
  if (name) return call(name, ...args);
  const equals = call('equals', ...(sign.endsWith('~') ? args.map((arg) => call('toLower', arg)) : args));
  return sign.startsWith('!') ? call('not', equals) : equals;
}

function access(node: NodeOf<'access'>, scope: BicepScope): TemplateExpression {
  const [holder, step] = [argument(node.holder, scope), argument(node.key, scope)];
  const key = node.isFromEnd ? call('sub', call('length', holder), step) : step;
  return node.isSafe ? call('tryGet', holder, key) : { kind: 'access', holder, key };
}

function called(node: NodeOf<'call'>, scope: BicepScope, place: Place): TemplateValue {
  const { holder, name, args } = node;
  if (name === 'getSecret')
    return inKeyVault(
      textOf(args.at(holder?.kind === 'name' && holder.name !== 'az' ? 0 : 3)) ?? name,
      place,
    );
  const space = holder?.kind === 'name' && !/^(sys|az)$/.test(holder.name) ? `${holder.name}.` : '';
  const own = scope.functionNamed(space + name);
  if (own)
    return own(
      args.map((arg) => evaluateBicep(arg, scope)),
      place,
    );
  return applied(node, scope, call(name, ...args.map((arg) => argument(arg, scope))));
}

function valueOf(node: BicepExpression, scope: BicepScope): TemplateValue {
  const place = scope.document.placeAt(node.start);
  const each = (nodes: readonly BicepExpression[]): TemplateExpression[] =>
    nodes.map((arg) => argument(arg, scope));
  switch (node.kind) {
    case 'literal':
    case 'fragment':
      return written(node, node.value, scope);
    case 'interpolation': {
      const pattern = node.parts.map((_, index) => `{${index}}`).join('');
      return applied(node, scope, call('format', constant(pattern), ...each(node.parts)));
    }
    case 'name':
      return scope.valueNamed(node.name) ?? unknownValue(place, `Nothing is called ${quoted(node.name)}.`);
    case 'array':
      return array(node, scope, place);
    case 'spread':
      return evaluateBicep(node.value, scope);
    case 'object':
      return object(node, scope, place);
    case 'for': {
      const rounds = roundsOf(node, evaluateBicep(node.list, scope), scope);
      return computed(
        rounds instanceof Unknown ? rounds : rounds.map((round) => evaluateBicep(node.body, round)),
        place,
      );
    }
    case 'call':
      return called(node, scope, place);
    case 'operator':
      return applied(node, scope, operation(node.sign, each(node.args)));
    case 'access':
      return applied(node, scope, access(node, scope));
    case 'child':
      return applied(node, scope, {
        kind: 'access',
        holder: argument(node.holder, scope),
        key: constant(`::${node.name}`),
      });
    case 'if':
    case 'lambda':
      return unknownValue(place, 'Bicep needs a value here.');
    default:
      return assertNever(node);
  }
}

export function evaluateBicep(node: BicepExpression, scope: BicepScope): TemplateValue {
  return deferred(() =>
    scope.arm.budget.deeper(() => {
      const value = valueOf(node, scope);
      // Worked out here, so that a value that leads back to itself meets the limit on depth.
      value.content();
      return value;
    }),
  );
}
