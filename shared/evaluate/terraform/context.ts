import { once } from '../../support/remember';
import type { Budget } from '../../syntax/budget';
import type { Expression, Range } from '../../syntax/hcl/syntax';
import { Failure, NotKnown } from './failure';
import { revealed } from './reveal';
import type { Type } from './type';
import { unknownValue } from './value';
import type { UnknownValue, Value } from './value-model';

/** All that an expression can learn from outside itself. Either method may throw a `Failure`. */
export interface NameScope {
  /** The value of `root.name`, as in `var.tags`, or that of a bare `root`. */
  readonly lookup: (root: string, name: string | undefined) => Value;
  /** Functions that read the clock or the disk. Undefined for a name that the scope lacks too. */
  readonly call?: (name: string, args: readonly Value[], node: Expression) => Value | undefined;
  /** Sees the value of every expression, and may add marks to it. */
  readonly mark?: (node: Expression, value: Value) => Value;
}

export interface Problem extends Range {
  readonly message: string;
}

interface Notes {
  /** The first error that Terraform would raise. The value then means nothing. */
  failure?: Problem;
  /** A step that could not be worked out. Terraform may fail on it, even where the value is known. */
  doubt?: UnknownValue;
}

export interface Evaluated extends Readonly<Notes> {
  readonly value: Value;
}

/** The meaning of each kind of expression. It holds contexts and they hold it, so it is handed in. */
export interface Semantics {
  readonly valueOf: (node: Expression, context: Context) => Value;
  /** The type that an expression has even when it has no value. */
  readonly typeOf: (node: Expression) => Type;
}

interface Setting extends Semantics {
  readonly scope: NameScope;
  readonly budget: Budget;
  /** Each secret counts as its value. */
  readonly reveals?: boolean;
}

interface Binding {
  readonly name: string | null;
  readonly value: Value;
  readonly outer: Binding | undefined;
}

const isDoubtful = ({ bounds, deferred, isPresent, hidden }: UnknownValue): boolean =>
  !bounds && !isPresent && !hidden?.isPlain && (!deferred || deferred.mayLack === true);

/**
 * As in Terraform, a failure is noted and evaluation goes on with an unknown in its place,
 * because even the failed result of a conditional has a say in the type of the other.
 */
export class Context {
  constructor(
    readonly setting: Setting,
    private readonly binding?: Binding,
    private readonly notes: Notes = {},
  ) {}

  with(name: string | null, value: Value): Context {
    return new Context(this.setting, { name, value, outer: this.binding }, this.notes);
  }

  bound(name: string): Value | undefined {
    let { binding } = this;
    while (binding && binding.name !== name) binding = binding.outer;
    return binding?.value;
  }

  evaluate(node: Expression): Value {
    const plain = this.setting.budget.nested(() => this.caught(node));
    const own = plain.kind === 'unknown' && plain.isSecret ? this.revealable(plain, node) : plain;
    const marked = this.setting.scope.mark?.(node, own) ?? own;
    const value = this.setting.reveals ? revealed(marked) : marked;
    if (value.kind === 'unknown' && node.kind !== 'variable' && isDoubtful(value)) this.notes.doubt ??= value;
    return value;
  }

  /** Evaluates on the side. What goes wrong counts only if the outcome is adopted. */
  attempt(node: Expression): Evaluated {
    const notes: Notes = {};
    const value = new Context(this.setting, this.binding, notes).evaluate(node);
    return { value, failure: notes.failure, doubt: notes.doubt };
  }

  adopt({ value, failure, doubt }: Evaluated): Value {
    this.notes.failure ??= failure;
    this.notes.doubt ??= doubt;
    return value;
  }

  /** The context of the argument of `nonsensitive`. */
  revealing(): Context {
    return new Context({ ...this.setting, reveals: true }, this.binding, this.notes);
  }

  /** What is computed from a secret is worked out only if `nonsensitive` or a comparison asks for it. */
  private revealable(value: UnknownValue, node: Expression): Value {
    if (value.hidden || value.parts || this.setting.reveals) return value;
    const reveal = once(() => this.revealing().attempt(node).value);
    return { ...value, hidden: { reveal, isPlain: false } };
  }

  private caught(node: Expression): Value {
    try {
      return this.setting.valueOf(node, this);
    } catch (error) {
      if (!(error instanceof Failure || error instanceof NotKnown)) throw error;
      // Throwing takes as long as many plain steps.
      this.setting.budget.spend(10);
      const { message } = error;
      if (error instanceof Failure) this.notes.failure ??= { message, start: node.start, end: node.end };
      return unknownValue(error instanceof NotKnown ? error.why : message, this.setting.typeOf(node));
    }
  }
}
