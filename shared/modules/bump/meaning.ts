import { ModuleScope } from '../../evaluate/terraform/module-scope';
import { boolValue, gapIn, unknownValue } from '../../evaluate/terraform/value';
import type { Value } from '../../evaluate/terraform/value-model';
import { sortedBy } from '../../support/collections';
import type { JsonKey, JsonPath } from '../../support/json';
import { limits } from '../../support/limits';
import { UserError } from '../../support/user-error';
import { argumentOf } from '../../syntax/hcl/query';
import type { Attribute, BinaryOperator, Block, Expression } from '../../syntax/hcl/syntax';
import { definitionsOf } from '../tree/definitions';
import type { Module } from '../tree/module';
import type { StateMove } from './moves';
import type { Print, Prints } from './prints';
import { Wording } from './wording';

/** The deepest expression that can be parsed, on top of the longest chain of locals. */
const deepestMeaning = 2 * limits.depth;

class CallerScope extends ModuleScope {
  constructor(
    module: Module,
    private readonly leftOut: ReadonlySet<string>,
  ) {
    super({ ...definitionsOf(module), given: new Map() });
  }

  override variable(name: string): Value {
    return this.leftOut.has(name) ? super.variable(name) : unknownValue('The caller sets it.');
  }
}

/**
 * Prints of what code means to a caller who leaves some variables out. Locals and data sources are put in,
 * what can be worked out is, and a resource that has moved goes by its new address.
 */
export class Meaning extends Wording {
  private readonly scope: CallerScope;
  private readonly definitions = new Map<Print, () => Print>();
  private readonly found = new Map<Expression, Print>();
  private depth = 0;

  constructor(
    prints: Prints,
    module: Module,
    leftOut: ReadonlySet<string>,
    moves: readonly StateMove[] = [],
  ) {
    super(prints);
    this.scope = new CallerScope(module, leftOut);
    for (const { name, attribute } of module.locals)
      this.define(['local', name], () => this.of(attribute.value));
    for (const { type, name, block } of module.dataSources)
      this.define(['data', type, name], () =>
        prints.of(
          'data',
          type,
          sortedBy(this.itemsOf(block), ([key]) => key),
        ),
      );
    for (const { from, to } of moves)
      this.define(from, () => this.ofAddress(to, (target, key) => this.ofStep(target, key)));
  }

  override of(expression: Expression | undefined): Print {
    if (!expression) return super.of(expression);
    const found = this.found.get(expression);
    if (found !== undefined) return found;
    if (this.depth >= deepestMeaning)
      throw new UserError(
        `Locals and expressions nest more than ${deepestMeaning} deep, which is the limit.`,
      );
    this.depth++;
    const { value, failure, doubt } = this.scope.evaluate(expression);
    const print = failure || doubt || gapIn(value) ? super.of(expression) : this.prints.ofValue(value);
    this.found.set(expression, print);
    this.depth--;
    return print;
  }

  protected override ofItem(item: Attribute | Block): Print | undefined {
    if (item.kind === 'attribute') return this.isNull(item.value) ? undefined : super.ofItem(item);
    return item.type === 'dynamic' && this.isEmpty(argumentOf(item, 'for_each'))
      ? undefined
      : super.ofItem(item);
  }

  protected override ofStep(target: Print, key: JsonKey): Print {
    const address = super.ofStep(target, key);
    const definition = this.definitions.get(address);
    if (!definition) return address;
    // Whatever leads back here ends at the address.
    this.definitions.delete(address);
    const print = definition();
    this.definitions.set(address, () => print);
    return print;
  }

  protected override ofOperation(operator: BinaryOperator, left: Print, right: Print): Print {
    if (operator !== '&&' && operator !== '||') return super.ofOperation(operator, left, right);
    const neutral = this.prints.ofValue(boolValue(operator === '&&'));
    if (left === neutral) return right;
    return right === neutral ? left : super.ofOperation(operator, left, right);
  }

  protected override ofNode(node: Expression): Print {
    const chosen = this.chosenPartOf(node);
    return chosen ? this.of(chosen) : super.ofNode(node);
  }

  /** The usual ways of adding an option leave one part standing for a caller who does not use it. */
  private chosenPartOf(node: Expression): Expression | undefined {
    if (node.kind === 'conditional') {
      const condition = this.prints.valueOf(this.of(node.condition));
      if (condition?.kind !== 'bool') return undefined;
      return condition.value ? node.whenTrue : node.whenFalse;
    }
    if (node.kind !== 'call' || node.expandsLast || !['coalesce', 'concat', 'merge'].includes(node.name))
      return undefined;
    const [only, another] = node.args.filter(
      (each) => !this.isNull(each) && (node.name === 'coalesce' || !this.isEmpty(each)),
    );
    return another ? undefined : only;
  }

  private isNull(expression: Expression): boolean {
    return this.of(expression) === this.of(undefined);
  }

  private isEmpty(expression: Expression | undefined): boolean {
    const value = this.prints.valueOf(this.of(expression));
    if (!value) return false;
    return 'items' in value ? value.items.length === 0 : 'entries' in value && value.entries.size === 0;
  }

  private ofAddress([root, ...keys]: JsonPath, step: (target: Print, key: JsonKey) => Print): Print {
    return keys.reduce<Print>(step, this.prints.of('variable', root ?? '', []));
  }

  private define(address: JsonPath, definition: () => Print): void {
    this.definitions.set(
      this.ofAddress(address, (target, key) => this.prints.ofStep(target, key)),
      definition,
    );
  }
}
