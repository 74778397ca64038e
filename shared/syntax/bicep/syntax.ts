import type { Range } from '../hcl/syntax';

/** A member of an object or, without a key, a spread. */
export interface Property extends Range {
  readonly key: BicepExpression | undefined;
  readonly value: BicepExpression;
}

export type BicepExpression = Range &
  (
    | { readonly kind: 'literal'; readonly value: null | boolean | number | string }
    /** The plain text between the expressions of a string. */
    | { readonly kind: 'fragment'; readonly value: string }
    | { readonly kind: 'interpolation'; readonly parts: readonly BicepExpression[] }
    | { readonly kind: 'name'; readonly name: string }
    | { readonly kind: 'array'; readonly items: readonly BicepExpression[] }
    | { readonly kind: 'spread'; readonly value: BicepExpression }
    | {
        readonly kind: 'object';
        readonly properties: readonly Property[];
        readonly resources: readonly Deployable[];
      }
    | {
        readonly kind: 'for';
        readonly names: readonly string[];
        readonly list: BicepExpression;
        readonly body: BicepExpression;
      }
    | { readonly kind: 'if'; readonly condition: BicepExpression; readonly body: BicepExpression }
    | { readonly kind: 'lambda'; readonly names: readonly string[]; readonly body: BicepExpression }
    | {
        readonly kind: 'call';
        readonly holder?: BicepExpression;
        readonly name: string;
        readonly args: readonly BicepExpression[];
      }
    | { readonly kind: 'operator'; readonly sign: string; readonly args: readonly BicepExpression[] }
    /** `isSafe` from a `?` on to the end of its chain. */
    | {
        readonly kind: 'access';
        readonly holder: BicepExpression;
        readonly key: BicepExpression;
        readonly isSafe: boolean;
        readonly isFromEnd: boolean;
      }
    /** As in `parent::child`. */
    | { readonly kind: 'child'; readonly holder: BicepExpression; readonly name: string }
  );

export type NodeOf<Kind extends BicepExpression['kind']> = Extract<BicepExpression, { kind: Kind }>;

/** Its range takes in its decorators. */
interface Named extends Range {
  readonly name: string;
  /** Where its name is written. */
  readonly nameStart: number;
  readonly decorators: readonly NodeOf<'call'>[];
}

export interface Deployable extends Named {
  readonly kind: 'resource' | 'module';
  /** A resource's type, or the path or registry address of a module. */
  readonly source: string;
  readonly isExisting: boolean;
  readonly value: BicepExpression;
}

export interface ValueDeclaration extends Named {
  readonly kind: 'param' | 'var' | 'output' | 'type' | 'func';
  /** As it is written. Types are not worked out. */
  readonly type: string;
  /** Of a function, this is a lambda. */
  readonly value: BicepExpression | undefined;
}

export interface Import extends Named {
  readonly kind: 'import';
  readonly source: string;
  /** Its name in that file. Undefined for all of the file. */
  readonly original: string | undefined;
}

export type Declaration = Deployable | ValueDeclaration | Import;

export interface BicepFile {
  readonly path: string;
  readonly text: string;
  readonly declarations: readonly Declaration[];
  readonly targetScope: string | undefined;
  /** Of a parameter file: its template, and the parameter file that it builds on. */
  readonly using: string | undefined;
  readonly extended: string | undefined;
  /** Nothing after it was read. */
  readonly problem: { readonly offset: number; readonly cause: string } | undefined;
}

export const isDeployable = (declaration: Declaration): declaration is Deployable =>
  declaration.kind === 'resource' || declaration.kind === 'module';

export const valueOf = (declaration: Declaration): BicepExpression | undefined =>
  declaration.kind === 'import' ? undefined : declaration.value;

export const textOf = (node: BicepExpression | undefined): string | undefined =>
  node?.kind === 'literal' && typeof node.value === 'string' ? node.value : undefined;

export function childrenOf(node: BicepExpression): readonly BicepExpression[] {
  switch (node.kind) {
    case 'interpolation':
      return node.parts;
    case 'array':
      return node.items;
    case 'spread':
      return [node.value];
    case 'object':
      return [
        ...node.resources.map(({ value }) => value),
        ...node.properties.flatMap(({ key, value }) => (key ? [key, value] : [value])),
      ];
    case 'for':
      return [node.list, node.body];
    case 'if':
      return [node.condition, node.body];
    case 'lambda':
      return [node.body];
    case 'call':
      return node.holder ? [node.holder, ...node.args] : node.args;
    case 'operator':
      return node.args;
    case 'access':
      return [node.holder, node.key];
    case 'child':
      return [node.holder];
    default:
      return [];
  }
}

export function nodesIn(roots: readonly (BicepExpression | undefined)[]): BicepExpression[] {
  const nodes = roots.filter((node) => node !== undefined);
  for (const node of nodes) for (const inner of childrenOf(node)) nodes.push(inner);
  return nodes;
}

interface DeployableParts {
  readonly loop: NodeOf<'for'> | undefined;
  readonly condition: BicepExpression | undefined;
  readonly body: BicepExpression;
}

export function partsOfDeployable({ value }: Deployable): DeployableParts {
  const loop = value.kind === 'for' ? value : undefined;
  const inner = loop?.body ?? value;
  return inner.kind === 'if'
    ? { loop, condition: inner.condition, body: inner.body }
    : { loop, condition: undefined, body: inner };
}

export function nestedIn(declaration: Deployable): readonly Deployable[] {
  const { body } = partsOfDeployable(declaration);
  return body.kind === 'object' ? body.resources : [];
}

export function propertyOf(node: BicepExpression | undefined, name: string): Property | undefined {
  const properties = node?.kind === 'object' ? node.properties : [];
  return properties.findLast(({ key }) => textOf(key)?.toLowerCase() === name.toLowerCase());
}
