import { groupBy, reachableFrom } from '../../support/collections';
import { rememberingEach } from '../../support/remember';
import {
  asTraversal,
  keysOf,
  namesUnder,
  traversalsBelow,
  traversalsIn,
  type Traversal,
} from '../../syntax/hcl/references';
import type { Expression } from '../../syntax/hcl/syntax';
import type { Declaration, Local, Module, ModuleCall, Resource } from '../tree/module';

/** What a traversal starts from: `var.a`, `local.a`, `module.a`, `type.a` or `data.type.a`. */
export function addressOf(traversal: Traversal): string {
  const keys = keysOf(traversal);
  return keys.slice(0, keys[0] === 'data' ? 3 : 2).join('.');
}

export const addressesIn = (expression: Expression): string[] => traversalsIn(expression).map(addressOf);

/** The variable's name, when the whole expression is `var.name`. */
export function plainVariableOf(expression: Expression | undefined): string | undefined {
  const traversal = asTraversal(expression);
  return traversal?.steps.length === 2 ? namesUnder('var', [traversal])[0] : undefined;
}

/** A module's declarations by address, and what refers to what. */
class Scope {
  readonly variables: ReadonlyMap<string, Declaration>;
  readonly outputs: ReadonlyMap<string, Declaration>;
  readonly locals: ReadonlyMap<string, Local>;
  readonly resources: ReadonlyMap<string, Resource>;
  readonly calls: ReadonlyMap<string, ModuleCall>;
  private readonly uses: ReadonlyMap<string, readonly string[]>;
  private readonly users: ReadonlyMap<string, readonly { readonly user: string }[]>;

  constructor({ variables, outputs, locals, resources, dataSources, calls }: Module) {
    const under = <T extends Declaration>(root: string, declarations: readonly T[]): Map<string, T> =>
      new Map(declarations.map((each) => [`${root}.${each.name}`, each]));
    this.variables = under('var', variables);
    this.outputs = under('output', outputs);
    this.locals = under('local', locals);
    this.calls = under('module', calls);
    this.resources = new Map([...resources, ...dataSources].map((each) => [each.address, each]));
    this.uses = new Map(
      Array.from(this.locals, ([address, { attribute }]) => [address, addressesIn(attribute.value)]),
    );
    this.users = groupBy(
      [...this.uses].flatMap(([user, used]) => used.map((address) => ({ user, address }))),
      ({ address }) => address,
    );
  }

  /** These addresses, and all that the locals among them refer to. */
  behind(addresses: readonly string[]): Set<string> {
    return reachableFrom(addresses, (address) => this.uses.get(address) ?? []);
  }

  /** Also through resources and module calls, as Terraform orders its work. */
  neededBy(address: string): Set<string> {
    return reachableFrom([address], (each) => {
      const owner = this.resources.get(each) ?? this.calls.get(each) ?? this.variables.get(each);
      return owner ? traversalsBelow(owner.block).map(addressOf) : (this.uses.get(each) ?? []);
    });
  }

  /** A test of whether an expression refers to something of a kind, itself or through locals. */
  reaches(isWanted: (address: string) => boolean): (expression: Expression) => boolean {
    const carriers = reachableFrom(
      [...this.users.keys()].filter(isWanted),
      (address) => this.users.get(address)?.map(({ user }) => user) ?? [],
    );
    return (expression) =>
      addressesIn(expression).some((address) => isWanted(address) || carriers.has(address));
  }

  /** The expression, or if it only names a local, that local's. */
  resolved(expression: Expression): Expression {
    const seen = new Set([expression]);
    for (const each of seen) {
      const traversal = asTraversal(each);
      const local = traversal?.steps.length === 2 ? this.locals.get(addressOf(traversal)) : undefined;
      if (local) seen.add(local.attribute.value);
    }
    return [...seen].at(-1) ?? expression;
  }
}

export const scopeOf: (module: Module) => Scope = rememberingEach((module: Module) => new Scope(module));
