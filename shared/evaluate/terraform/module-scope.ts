import { unique } from '../../support/collections';
import { Budget } from '../../syntax/budget';
import { argumentOf, attributesOf, blocksOf, descendantsOf, isTrue } from '../../syntax/hcl/query';
import { namesUnder, traversalsIn } from '../../syntax/hcl/references';
import type { Block, Expression } from '../../syntax/hcl/syntax';
import type { Evaluated, NameScope } from './context';
import { emptyScope, evaluate } from './evaluate';
import { caught, fail, Failure } from './failure';
import { gapIn, unknownValue } from './value';
import type { Value } from './value-model';
import { Variable } from './variable';

export interface InputScope {
  /** The module's `variable` blocks by name. */
  readonly variables: ReadonlyMap<string, Block>;
  /** They may be circular. */
  readonly locals: ReadonlyMap<string, Expression>;
  /** The caller's values. A reference in one is unknown. */
  readonly given: ReadonlyMap<string, Expression>;
}

/** An outcome as one value. A doubt that the value does not show already makes all of it unknown. */
function settled({ value, failure, doubt }: Evaluated): Value {
  if (failure) fail(failure.message);
  return doubt && !gapIn(value) ? unknownValue(doubt, value.type) : value;
}

function callsSensitive(expression: Expression | undefined): boolean {
  const nodes = expression ? descendantsOf(expression) : [];
  return nodes.some((node) => node.kind === 'call' && /^(?:core::)?sensitive$/.test(node.name));
}

export function variablesIn(expression: Expression): string[] {
  return namesUnder('var', traversalsIn(expression));
}

function reachedFrom(start: Expression, next: (expression: Expression) => Expression[]): Expression[] {
  const reached = new Set([start]);
  for (const each of reached) for (const other of next(each)) reached.add(other);
  return [...reached];
}

/** A module's variables and locals, each worked out once and only when it is read. */
export class ModuleScope implements NameScope {
  private readonly budget = new Budget();
  private readonly values = new Map<string, Value>();

  constructor(private readonly module: InputScope) {}

  evaluate(expression: Expression): Evaluated {
    return evaluate(expression, this, this.budget);
  }

  /** Throws a `Failure` when Terraform refuses the variable before it comes to the validations. */
  variable(name: string): Value {
    const block = this.module.variables.get(name) ?? fail(`The module has no variable ${name}.`);
    const variable = new Variable(name, block, this.budget);
    const given = this.module.given.get(name);
    return variable.valueFor(given && settled(evaluate(given, emptyScope, this.budget)));
  }

  /** A fault in what is read is not the reader's, and `try` would not hide it, so it gives an unknown. */
  lookup(root: string, name: string | undefined): Value {
    if (name === undefined || (root !== 'var' && root !== 'local')) return emptyScope.lookup(root, name);
    const address = `${root}.${name}`;
    const remembered = this.values.get(address);
    if (remembered) return remembered;
    this.values.set(address, unknownValue(`${address} depends on itself.`));
    const found = caught(() => (root === 'var' ? this.variable(name) : this.local(name)));
    const value = found instanceof Failure ? unknownValue(`${address} has no valid value.`) : found;
    this.values.set(address, value);
    return value;
  }

  isSecret(name: string): boolean {
    const block = this.module.variables.get(name);
    const isMarked = ['sensitive', 'ephemeral'].some((flag) => isTrue(argumentOf(block, flag)));
    return isMarked || callsSensitive(this.module.given.get(name));
  }

  /** Whether it reads a secret, itself or through locals. */
  readsSecret(expression: Expression): boolean {
    return reachedFrom(expression, (each) => this.localsIn(each)).some(
      (each) => callsSensitive(each) || variablesIn(each).some((name) => this.isSecret(name)),
    );
  }

  /** A variable is ready only after its validations, so they cannot read anything that waits for it. */
  leadsBackTo(name: string, expression: Expression): boolean {
    const awaited = (each: Expression): Expression[] => [
      ...this.localsIn(each),
      ...unique(variablesIn(each))
        .filter((other) => other !== name)
        .flatMap((other) => blocksOf(this.module.variables.get(other), 'validation'))
        .flatMap((validation) => attributesOf(validation).map(({ value }) => value)),
    ];
    return reachedFrom(expression, awaited).some(
      (each) => each !== expression && variablesIn(each).includes(name),
    );
  }

  private localsIn(expression: Expression): Expression[] {
    return namesUnder('local', traversalsIn(expression)).flatMap(
      (name) => this.module.locals.get(name) ?? [],
    );
  }

  private local(name: string): Value {
    return settled(this.evaluate(this.module.locals.get(name) ?? fail(`The module has no local ${name}.`)));
  }
}
