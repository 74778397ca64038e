import { reachableFrom } from '../../support/collections';
import { rememberingEach } from '../../support/remember';
import { namesUnder, traversalsIn, type Traversal } from '../../syntax/hcl/references';
import type { Block, Expression } from '../../syntax/hcl/syntax';
import type { Module } from './module';

interface Definitions {
  readonly variables: ReadonlyMap<string, Block>;
  readonly locals: ReadonlyMap<string, Expression>;
}

/** What `var.` and `local.` lead to in a module, by name. */
export const definitionsOf = rememberingEach(({ variables, locals }: Module): Definitions => ({
  variables: new Map(variables.map(({ name, block }) => [name, block])),
  locals: new Map(locals.map(({ name, attribute }) => [name, attribute.value])),
}));

/** What the expressions refer to, directly or through locals. */
export function traversalsFeeding(module: Module, expressions: readonly Expression[]): Traversal[] {
  const { locals } = definitionsOf(module);
  const reached = reachableFrom(expressions, (expression) =>
    namesUnder('local', traversalsIn(expression)).flatMap((name) => locals.get(name) ?? []),
  );
  return [...reached].flatMap((expression) => traversalsIn(expression));
}
