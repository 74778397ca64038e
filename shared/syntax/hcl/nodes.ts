import { isList } from '../../support/json';

/** Code that is written as it stands. Users' text gets into one only through `ref` or the printer. */
export class Reference {
  constructor(readonly code: string) {}
}

export class CallNode {
  constructor(
    readonly name: string,
    readonly args: readonly ValueNode[],
  ) {}
}

/** A string is always text. An undefined attribute is left out. */
export type ValueNode =
  | string
  | number
  | boolean
  | null
  | Reference
  | CallNode
  | readonly ValueNode[]
  | Attributes;

export interface Attributes {
  readonly [name: string]: ValueNode | undefined;
}

export type Item =
  | { readonly kind: 'attributes'; readonly attributes: Attributes }
  | {
      readonly kind: 'block';
      readonly type: string;
      readonly labels: readonly string[];
      readonly body: BodyNode;
    }
  | { readonly kind: 'comment'; readonly text: string };

/** Items are set apart by a blank line, except that a comment sits on the item after it. */
export type BodyNode = readonly (Item | false)[];

const name = String.raw`[A-Za-z_][\w-]*`;
const referencePattern = new RegExp(String.raw`^${name}(\.${name}|\[\d+\]|\["[^"\\$%\p{Cc}]*"\])*$`, 'u');

/** A name followed by attributes and literal indexes, such as `module.server["db"].id`. */
export function isReference(code: string): boolean {
  return referencePattern.test(code);
}

export function ref(code: string): Reference {
  if (!isReference(code)) throw new Error(`Not a Terraform reference: ${code}`);
  return new Reference(code);
}

/** An expression of our own, in the form that `terraform fmt` gives it. No text of a user's may be in it. */
export function code(...lines: readonly string[]): Reference {
  return new Reference(lines.join('\n'));
}

export function call(functionName: string, ...args: readonly ValueNode[]): CallNode {
  return new CallNode(functionName, args);
}

export function attributes(values: Attributes): Item {
  return { kind: 'attributes', attributes: values };
}

export function block(type: string, labels: readonly string[], ...body: BodyNode): Item {
  return { kind: 'block', type, labels, body };
}

export function comment(text: string): Item {
  return { kind: 'comment', text };
}

/** Undefined for an empty list or object, so that an attribute at its default is left out. */
export function unlessEmpty<T extends readonly ValueNode[] | Attributes>(value: T): T | undefined {
  return (isList(value) ? value : Object.keys(value)).length > 0 ? value : undefined;
}
