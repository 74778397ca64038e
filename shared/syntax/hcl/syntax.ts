import type { Token } from './scan';

/** Half-open, in UTF-16 units of the file's text, as editors count. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

export type BinaryOperator =
  | '||'
  | '&&'
  | '=='
  | '!='
  | '<'
  | '<='
  | '>'
  | '>='
  | '+'
  | '-'
  | '*'
  | '/'
  | '%';

interface Shapes {
  literal: { value: boolean | null };
  /** `digits` is as written, for numbers that a double cannot hold. */
  number: { value: number; digits: string };
  /** A part of a template or a bare object key, with escapes, strip markers and heredoc indents applied. */
  text: { value: string };
  /** Every string is one. When its only part is an interpolation, the value passes through unconverted. */
  template: { form: 'quoted' | 'heredoc' | 'file'; parts: readonly Expression[] };
  interpolation: { expression: Expression };
  templateIf: { condition: Expression; whenTrue: readonly Expression[]; whenFalse: readonly Expression[] };
  templateFor: {
    keyName: string | null;
    valueName: string;
    collection: Expression;
    parts: readonly Expression[];
  };
  variable: { name: string };
  /** `target.name`. The name is the end of the range. */
  member: { target: Expression; name: string };
  /** `target[key]`, or the older `target.0`. */
  index: { target: Expression; key: Expression };
  /** `each` is what follows the star, applied to an `element`. */
  splat: { target: Expression; each: Expression };
  element: object;
  call: { name: string; args: readonly Expression[]; expandsLast: boolean };
  tuple: { items: readonly Expression[] };
  object: { entries: readonly ObjectEntry[] };
  /** It makes an object when it has a `key`. */
  for: {
    keyName: string | null;
    valueName: string;
    collection: Expression;
    key: Expression | null;
    value: Expression;
    groups: boolean;
    condition: Expression | null;
  };
  conditional: { condition: Expression; whenTrue: Expression; whenFalse: Expression };
  binary: { operator: BinaryOperator; left: Expression; right: Expression };
  unary: { operator: '-' | '!'; operand: Expression };
  parentheses: { expression: Expression };
}

export type Expression<Kind extends keyof Shapes = keyof Shapes> = {
  [Each in Kind]: Range & { readonly kind: Each } & Readonly<Shapes[Each]>;
}[Kind];

export interface ObjectEntry extends Range {
  readonly key: Expression;
  readonly value: Expression;
}

export interface Attribute extends Range {
  readonly kind: 'attribute';
  readonly name: string;
  readonly value: Expression;
}

/** Its range includes the quotes, if it has any. */
export interface Label extends Range {
  readonly value: string;
}

/** What a file or a block holds. */
export interface Container extends Range {
  readonly items: readonly (Attribute | Block)[];
}

export interface Block extends Container {
  readonly kind: 'block';
  readonly type: string;
  readonly labels: readonly Label[];
  /** Where the opening brace is. */
  readonly open: number;
}

export interface SyntaxProblem extends Range {
  readonly message: string;
}

/** An item with a problem is left out of `items`. Its tokens, like all others, are in `tokens`. */
export interface HclFile extends Container {
  readonly kind: 'file';
  readonly path: string;
  readonly text: string;
  readonly tokens: readonly Token[];
  readonly problems: readonly SyntaxProblem[];
}
