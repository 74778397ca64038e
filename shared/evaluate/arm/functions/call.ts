import type { Place } from '../../../support/place';
import { Unknown, type Datum } from '../../datum';
import { unknownIn } from '../../datum-paths';
import { fail, type TemplateExpression } from '../expression';
import { fixedDatum } from '../given';
import type { TemplateScope } from '../scope';
import type { TextPart } from '../text';
import { datumOf, fixed, isItems, Members, type Content, type TemplateValue } from '../value';

/** Thrown where a function cannot go on without a value. The call is then unknown for the same reason. */
export class Blocked extends Error {
  constructor(readonly unknown: Unknown) {
    super(unknown.reason);
  }
}

export type Functions = Readonly<Record<string, (call: FunctionCall) => TemplateValue | Content>>;

/** One call of a function. Its arguments are worked out only if they are read. */
export class FunctionCall {
  readonly args: readonly TemplateValue[];

  constructor(
    readonly name: string,
    readonly written: readonly TemplateExpression[],
    readonly scope: TemplateScope,
    readonly place: Place,
    readonly evaluate: (expression: TemplateExpression, scope: TemplateScope) => TemplateValue,
  ) {
    this.args = written.map((arg) => evaluate(arg, scope));
  }

  private get whyFixed(): string {
    return `This value is computed by ${this.name}(), so it cannot be changed here. Change the expression by hand.`;
  }

  result(content: Content): TemplateValue {
    return fixed(content, this.place, this.whyFixed);
  }

  resultOf(datum: Datum): TemplateValue {
    return fixedDatum(datum, this.place, this.whyFixed);
  }

  misfit(index: number, wanted: string): never {
    return fail(`Argument ${index + 1} of ${this.name}() must be ${wanted}.`);
  }

  arg(index: number): TemplateValue {
    return this.args[index] ?? this.misfit(index, 'given');
  }

  known(index: number): Exclude<Content, Unknown> {
    return known(this.arg(index));
  }

  /** Known through and through. */
  whole(value: TemplateValue): Datum {
    const datum = datumOf(value, this.scope.budget);
    const unknown = unknownIn(datum);
    if (unknown) throw new Blocked(unknown);
    return datum;
  }

  /** As `string()` spells it. */
  spell(value: TemplateValue): TextPart {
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
  part(index: number): TextPart {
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

  list(index: number): readonly TemplateValue[] {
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

export function known(value: TemplateValue): Exclude<Content, Unknown> {
  const content = value.content();
  if (content instanceof Unknown) throw new Blocked(content);
  return content;
}
