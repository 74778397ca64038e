import { readType } from '../../evaluate/terraform/type';
import { UserError } from '../../support/user-error';
import { addMember, removeMembers, replaceCode, type TextEdit } from '../../syntax/hcl/edit';
import { liftedCode } from '../../syntax/hcl/layout';
import { parseExpression } from '../../syntax/hcl/parse';
import { plainText } from '../../syntax/hcl/query';
import type { ObjectEntry, Expression } from '../../syntax/hcl/syntax';
import {
  checkedCode,
  editedFragment,
  fragmentOf,
  namesOf,
  requireName,
  unusedName,
  type CodeFragment,
} from './code';

// A type is held as its code, one level at a time, so that a change to one part leaves the rest as it was written.

export const typeKinds = ['string', 'number', 'bool', 'list', 'set', 'map', 'object', 'any'] as const;
export type TypeKind = (typeof typeKinds)[number];

export interface ShapeAttribute {
  readonly name: string;
  readonly type: string;
  readonly isOptional: boolean;
  readonly default?: string | undefined;
}

export type TypeShape =
  | { readonly kind: 'string' | 'number' | 'bool' | 'any' }
  | { readonly kind: 'list' | 'set' | 'map'; readonly element: string }
  | { readonly kind: 'object'; readonly attributes: readonly ShapeAttribute[] }
  /** A tuple, or anything else that the form cannot show. */
  | { readonly kind: 'code' };

function onlyArgumentOf(expression: Expression | undefined): Expression | undefined {
  return expression?.kind === 'call' && expression.args.length === 1 ? expression.args[0] : undefined;
}

function partsOf({ value }: ObjectEntry): {
  type: Expression;
  isOptional: boolean;
  fallback: Expression | undefined;
} {
  const [type, fallback] = value.kind === 'call' && value.name === 'optional' ? value.args : [];
  return { type: type ?? value, isOptional: type !== undefined, fallback };
}

export function shapeOf(code: string | undefined): TypeShape {
  const fragment = fragmentOf(code ?? 'any');
  if (!fragment) return { kind: 'code' };
  const { file, expression } = fragment;
  const inner = onlyArgumentOf(expression);
  const kind = typeKinds.find(
    (each) => (expression.kind === 'variable' || expression.kind === 'call') && expression.name === each,
  );
  if (kind === 'list' || kind === 'set' || kind === 'map')
    return inner ? { kind, element: liftedCode(file, inner) } : { kind: 'code' };
  if (kind !== 'object') return { kind: (expression.kind === 'variable' && kind) || 'code' };
  if (inner?.kind !== 'object' || inner.entries.some(({ key }) => key.kind !== 'text'))
    return { kind: 'code' };
  const attributes = inner.entries.map((entry) => {
    const { type, isOptional, fallback } = partsOf(entry);
    return {
      name: plainText(entry.key) ?? '',
      type: liftedCode(file, type),
      isOptional,
      default: fallback && liftedCode(file, fallback),
    };
  });
  return { kind, attributes };
}

export function checkedType(typed: string): string {
  const code = checkedCode(typed);
  if (!readType(parseExpression(code).expression ?? undefined))
    throw new UserError('That is not a type. Write one like list(string).');
  return code;
}

/** `map(object)`: a type without its attributes. */
export function outlineOf(code: string | undefined): string {
  const shape = shapeOf(code);
  if ('element' in shape) return `${shape.kind}(${outlineOf(shape.element)})`;
  return shape.kind === 'code' ? (code?.split('(')[0] ?? '') : shape.kind;
}

/** What was built is kept where it can be: an object that becomes a list is a list of that object. */
export function withKind(code: string, kind: TypeKind): string {
  const shape = shapeOf(code);
  const core = 'element' in shape ? shape.element : shape.kind === 'any' ? 'string' : code;
  if (kind === 'list' || kind === 'set' || kind === 'map') return `${kind}(${core})`;
  return kind !== 'object' ? kind : shapeOf(core).kind === 'object' ? core : 'object({})';
}

function changeInner(
  code: string,
  change: (fragment: CodeFragment, inner: Expression) => TextEdit[],
): string {
  const fragment = fragmentOf(code);
  const inner = onlyArgumentOf(fragment?.expression);
  return fragment && inner ? editedFragment(fragment, change(fragment, inner)) : code;
}

export function withElement(code: string, element: string): string {
  return changeInner(code, ({ file }, inner) => replaceCode(file, inner, element));
}

function attributeCode({ type, isOptional, default: fallback }: ShapeAttribute): string {
  return isOptional ? `optional(${type}${fallback === undefined ? '' : `, ${fallback}`})` : type;
}

export function objectType(attributes: readonly ShapeAttribute[]): string {
  return `object({${attributes.map((each) => `\n${each.name} = ${attributeCode(each)}`).join('')}${attributes.length > 0 ? '\n' : ''}})`;
}

function attributesIn(code: string): readonly ShapeAttribute[] {
  const shape = shapeOf(code);
  return shape.kind === 'object' ? shape.attributes : [];
}

export function withNewAttribute(code: string, attribute?: ShapeAttribute): string {
  const taken = namesOf(attributesIn(code));
  const added = attribute ?? { name: unusedName('attribute', taken), type: 'string', isOptional: false };
  requireName(added.name, taken);
  return changeInner(code, ({ file }, inner) =>
    inner.kind === 'object' ? addMember(file, inner, `${added.name} = ${attributeCode(added)}`) : [],
  );
}

/** Null removes the attribute. */
export function withAttribute(
  code: string,
  index: number,
  changes: Partial<Omit<ShapeAttribute, 'name'>> | null,
): string {
  const attributes = attributesIn(code);
  return changeInner(code, ({ file }, inner) => {
    const before = attributes[index];
    const entry = inner.kind === 'object' ? inner.entries[index] : undefined;
    if (inner.kind !== 'object' || !entry || !before) return [];
    if (!changes) return removeMembers(file, inner, [entry]);
    const after = { ...before, ...changes };
    // Only the part that differs is written, so that comments beside the others stay.
    const { type, fallback } = partsOf(entry);
    if (after.type !== before.type) return replaceCode(file, type, after.type);
    if (after.isOptional && fallback && after.default !== undefined)
      return replaceCode(file, fallback, after.default);
    return replaceCode(file, entry.value, attributeCode(after));
  });
}
