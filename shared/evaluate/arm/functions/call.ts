import { Unknown, type Datum, type Place } from '../../datum';
import { fail, type Expression } from '../expression';
import { fixedDatum } from '../given';
import type { Scope } from '../scope';
import type { Part } from '../text';
import { datumOf, fixed, isItems, Members, unknownIn, type Content, type Value } from '../value';

/** Thrown where a function cannot go on without a value. The call is then unknown for the same reason. */
export class Blocked extends Error {
  constructor(readonly unknown: Unknown) {
    super(unknown.reason);
  }
}

export type Functions = Readonly<Record<string, (call: Call) => Value | Content>>;

/** One call of a function. Its arguments are worked out only if they are read. */
export class Call {
  readonly args: readonly Value[];

  constructor(
    readonly name: string,
    readonly written: readonly Expression[],
    readonly scope: Scope,
    readonly place: Place,
    readonly evaluate: (expression: Expression, scope: Scope) => Value,
  ) {
    this.args = written.map((arg) => evaluate(arg, scope));
  }

  private get whyFixed(): string {
    return `This value is computed by ${this.name}(), so it cannot be changed here. Change the expression by hand.`;
  }

  result(content: Content): Value {
    return fixed(content, this.place, this.whyFixed);
  }

  resultOf(datum: Datum): Value {
    return fixedDatum(datum, this.place, this.whyFixed);
  }

  misfit(index: number, wanted: string): never {
    return fail(`Argument ${index + 1} of ${this.name}() must be ${wanted}.`);
  }

  arg(index: number): Value {
    return this.args[index] ?? this.misfit(index, 'given');
  }

  known(index: number): Exclude<Content, Unknown> {
    return known(this.arg(index));
  }

  /** Known through and through. */
  whole(value: Value): Datum {
    const datum = datumOf(value, this.scope.budget);
    const unknown = unknownIn(datum);
    if (unknown) throw new Blocked(unknown);
    return datum;
  }

  /** As `string()` spells it. */
  spell(value: Value): Part {
    const content = value.content();
    if (typeof content === 'string' || content instanceof Unknown) return content;
    if (typeof content === 'boolean') return content ? 'True' : 'False';
    return content === null ? '' : JSON.stringify(this.whole(value));
  }

  text(index: number): string {
    const content = this.known(index);
    return typeof content === 'string' ? content : this.misfit(index, 'a string');
  }

  /** Text that may be known only in part. */
  part(index: number): Part {
    const content = this.arg(index).content();
    return content instanceof Unknown ? content : this.text(index);
  }

  integer(index: number): number {
    const content = this.known(index);
    return typeof content === 'number' && Number.isSafeInteger(content)
      ? content
      : this.misfit(index, 'a whole number');
  }

  flag(index: number): boolean {
    const content = this.known(index);
    return typeof content === 'boolean' ? content : this.misfit(index, 'true or false');
  }

  list(index: number): readonly Value[] {
    const content = this.known(index);
    if (!isItems(content)) this.misfit(index, 'an array');
    this.scope.budget.spend(content.length);
    return content;
  }

  members(index: number): Members {
    const content = this.known(index);
    if (!(content instanceof Members)) this.misfit(index, 'an object');
    this.scope.budget.spend(content.entries.length);
    return content;
  }

  isText(index: number): boolean {
    return typeof this.known(index) === 'string';
  }

  each<T>(read: (index: number) => T): T[] {
    return this.args.map((_, index) => read(index));
  }
}

export function known(value: Value): Exclude<Content, Unknown> {
  const content = value.content();
  if (content instanceof Unknown) throw new Blocked(content);
  return content;
}
