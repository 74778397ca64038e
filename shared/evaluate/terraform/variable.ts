import type { Budget } from '../../syntax/budget';
import { argumentOf, descendantsOf, isFalse, plainText } from '../../syntax/hcl/query';
import { traversalsIn } from '../../syntax/hcl/references';
import type { Block, Expression } from '../../syntax/hcl/syntax';
import type { NameScope } from './context';
import { convert } from './convert';
import { emptyScope, evaluate } from './evaluate';
import { fail, Failure } from './failure';
import { asDefault, markedLike } from './marks';
import { partAt, partsOf, readType, type Type, type TypeAttribute } from './type';
import { objectValue, tupleValue } from './value';
import type { Value } from './value-model';

/** A failure whose message holds nothing of the value, not even a key, so it can be shown for a secret. */
export class PlainFailure extends Failure {}

function refuse(message: string): never {
  throw new PlainFailure(message);
}

/** A variable's block, ready to take values. Its methods throw a `Failure` where Terraform refuses. */
export class Variable {
  readonly type: Type;
  private readonly isNullable: boolean;
  private readonly written: Value | undefined;
  private readonly fallback: Value | undefined;
  private readonly attributeDefaults = new Map<TypeAttribute, Value>();

  /** Fails on a block that Terraform refuses whatever the value. */
  constructor(
    private readonly name: string,
    block: Block,
    private readonly budget: Budget,
    private readonly scopeOf: (argument: 'type' | 'default') => NameScope = () => emptyScope,
  ) {
    const constraint = argumentOf(block, 'type');
    if (plainText(constraint) !== undefined) refuse(`The type of ${name} is in quotes. Remove them.`);
    this.type = readType(constraint) ?? refuse(`The type of ${name} is not one that Terraform has.`);
    this.readAttributeDefaults(this.type);
    this.isNullable = !isFalse(argumentOf(block, 'nullable'));
    const written = argumentOf(block, 'default');
    const subject = `The default of ${name}`;
    // Terraform converts a default twice, which a few that hold `any` do not survive.
    this.written = written && this.literal(written, subject, 'default');
    this.fallback = this.written && convert(this.typed(this.written, subject), this.type, [subject]);
    if (!this.isNullable && this.fallback?.kind === 'null')
      refuse(`${subject} is null, but nullable is false.`);
  }

  /** What `var.name` is when the caller gives this value, or none. `holder` is where it could give one. */
  valueFor(given: Value | undefined, holder?: Value): Value {
    if (!given) return this.defaultFor(holder) ?? refuse(`${this.name} needs a value.`);
    const value = this.typed(given, this.name);
    if (value.kind !== 'null' || this.isNullable) return value;
    return (
      this.defaultFor(holder && objectValue([[this.name, given]])) ?? refuse(`${this.name} must not be null.`)
    );
  }

  private defaultFor(holder: Value | undefined): Value | undefined {
    if (!holder || !this.written) return this.fallback;
    return this.typed(asDefault(this.written, holder, this.name), this.name);
  }

  private literal(expression: Expression, subject: string, argument: 'type' | 'default'): Value {
    if (traversalsIn(expression).length > 0 || descendantsOf(expression).some(({ kind }) => kind === 'call'))
      refuse(`${subject} must be a plain value, with no reference or function.`);
    const { value, failure } = evaluate(expression, this.scopeOf(argument), this.budget);
    return failure ? fail(`${subject} fails. ${failure.message}`) : value;
  }

  private readAttributeDefaults(type: Type): void {
    for (const part of partsOf(type)) this.readAttributeDefaults(part);
    for (const [name, attribute] of type.kind === 'object' ? type.attributes : []) {
      if (!attribute.default) continue;
      const subject = `The default of ${name}`;
      const value = convert(this.literal(attribute.default, subject, 'type'), attribute.type, [subject]);
      this.attributeDefaults.set(attribute, value);
    }
  }

  private typed(value: Value, subject: string): Value {
    const filled = this.attributeDefaults.size > 0 ? this.withDefaults(value, this.type) : value;
    return convert(filled, this.type, [subject]);
  }

  /** A default stands in for a missing attribute and for a null, and gets the defaults inside it too. */
  private withDefaults(value: Value, type: Type | undefined): Value {
    this.budget.spend(1);
    if (!type || partsOf(type).length === 0) return value;
    if ('items' in value) {
      const items = value.items.map((item, index) => this.withDefaults(item, partAt(type, index)));
      // A list stays unfit for a tuple type.
      return type.kind === 'tuple' && value.kind !== 'tuple' ? value : markedLike(value, tupleValue(items));
    }
    if (!('entries' in value)) return value;
    const entries = new Map(value.entries);
    for (const [name, attribute] of type.kind === 'object' ? type.attributes : []) {
      const fallback = this.attributeDefaults.get(attribute);
      if (fallback && (entries.get(name)?.kind ?? 'null') === 'null')
        entries.set(name, asDefault(fallback, value, name));
    }
    return markedLike(
      value,
      objectValue(Array.from(entries, ([key, part]) => [key, this.withDefaults(part, partAt(type, key))])),
    );
  }
}
