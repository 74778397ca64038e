import type { Datum, DatumObject } from '../../../evaluate/datum';
import { fail, known } from '../../../evaluate/terraform/failure';
import { numberValue, objectValue, stringValue, valueInWords } from '../../../evaluate/terraform/value';
import type { Value } from '../../../evaluate/terraform/value-model';
import { metaArguments } from '../../../modules/tree/module';
import { unique } from '../../../support/collections';
import { weightOf } from '../../../syntax/budget';
import { plainText } from '../../../syntax/hcl/query';
import { placeIn, siteAt } from './documents';
import { orUnknown, type RootEvaluation } from './evaluation';
import { iteratorValue, type Bindings } from './repetition';
import { nestedIn, typeMadeBy, type Argument, type Section } from './section';
import { datumOf } from './unknowns';

/** The module in which a body is worked out. */
export interface Surroundings {
  readonly evaluation: RootEvaluation;
  valueOf(argument: Argument, bindings: Bindings): Value;
}

/** Reads one argument, as often as it takes to follow it over time. */
export type Settle = (read: () => Datum) => Datum;

export const stepsOfABlock = 10;

const resourceMeta = new Set([
  'count',
  'for_each',
  'provider',
  'depends_on',
  'lifecycle',
  'provisioner',
  'connection',
]);

export function iteratorOf(dynamic: Section): string {
  const written = dynamic.arguments.get('iterator')?.attribute.value;
  return (written?.kind === 'variable' ? written.name : plainText(written)) ?? typeMadeBy(dynamic);
}

/** The arguments and nested blocks of one instance, each worked out when it is first read. */
export class BlockBody {
  private readonly values = new Map<string, Value | undefined>();
  private readonly blocks = new Map<string, readonly BlockBody[] | Value>();

  constructor(
    readonly section: Section,
    private readonly module: Surroundings,
    private readonly bindings: Bindings,
    /** Of the content of a dynamic block: what it is made for. */
    readonly source?: { forEach: Argument; collection: Value; key: string | number; item: Value },
  ) {}

  get names(): string[] {
    const { block, nested } = this.section;
    const meta =
      block.type === 'module' ? metaArguments : block.labels.length === 2 ? resourceMeta : undefined;
    return unique([...this.section.arguments.keys(), ...nested.map(typeMadeBy)]).filter(
      (name) => !meta?.has(name),
    );
  }

  evaluate(argument: Argument): Value {
    return this.module.valueOf(argument, this.bindings);
  }

  value(name: string): Value | undefined {
    const argument = this.section.arguments.get(name);
    if (!argument) return undefined;
    const { evaluation } = this.module;
    const value = evaluation.clock.once(this.values, name, () => this.evaluate(argument));
    return value ?? evaluation.cycleAt(name, siteAt(argument.file, argument.attribute));
  }

  /** An unknown where a dynamic block's `for_each` is. */
  nested(type: string): readonly BlockBody[] | Value {
    const remembered = this.blocks.get(type);
    if (remembered) return remembered;
    const { clock } = this.module.evaluation;
    const made = this.section.nested
      .filter((each) => typeMadeBy(each) === type)
      .flatMap((each): (BlockBody | Value)[] =>
        each.block.type === 'dynamic'
          ? clock.outside(() => this.expanded(each)).result
          : [new BlockBody(each, this.module, this.bindings)],
      );
    const result =
      made.find((each): each is Value => !(each instanceof BlockBody)) ??
      made.filter((each) => each instanceof BlockBody);
    this.blocks.set(type, result);
    return result;
  }

  /** A map, which Terraform 0.11 could write as a block. */
  mapping(name: string): Value | undefined {
    const member = this.value(name) ?? this.nested(name);
    if ('kind' in member) return member;
    const [block] = member;
    if (!block) return undefined;
    const { file, block: written, arguments: entries } = block.section;
    return orUnknown(siteAt(file, written), () => ({
      ...objectValue(Array.from(entries, ([key, argument]) => [key, block.evaluate(argument)])),
      trail: { kind: 'arguments', file, container: written },
    }));
  }

  datum(name: string): Datum {
    const { file, block } = this.section;
    const whole = this.value(name) ?? this.nested(name);
    // A value is worked out once, but copied into every instance that has it.
    const steps = 'kind' in whole ? weightOf(whole) : whole.length * stepsOfABlock;
    const member = this.module.evaluation.spend(steps, siteAt(file, block)) ?? whole;
    return 'kind' in member ? datumOf(member, placeIn(file, block)) : member.map((body) => body.data());
  }

  data(only?: readonly string[], settle: Settle = (read) => read()): DatumObject {
    const names = only ? this.names.filter((name) => only.includes(name)) : this.names;
    return Object.fromEntries(names.map((name) => [name, settle(() => this.datum(name))]));
  }

  private expanded(dynamic: Section): (BlockBody | Value)[] {
    const site = siteAt(dynamic.file, dynamic.block);
    const [forEach, content] = [dynamic.arguments.get('for_each'), nestedIn(dynamic, 'content')];
    const collection = orUnknown(site, () => {
      if (!forEach || !content) return fail('A dynamic block needs for_each and content.');
      const value = known(this.evaluate(forEach));
      return 'gap' in value ? value : fail(`for_each needs a collection, not ${valueInWords(value)}.`);
    });
    if (!forEach || !content || !('gap' in collection)) return [collection];
    const members = [...('items' in collection ? collection.items : collection.entries).entries()];
    const refusal = this.module.evaluation.admit(members.length, site);
    if (refusal) return [refusal];
    return members.map(([key, item]) => {
      const keyValue =
        collection.kind === 'set' ? item : typeof key === 'number' ? numberValue(key) : stringValue(key);
      const bindings = new Map([...this.bindings, [iteratorOf(dynamic), iteratorValue(keyValue, item)]]);
      return new BlockBody(content, this.module, bindings, { forEach, collection, key, item });
    });
  }
}
