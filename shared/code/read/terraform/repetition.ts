import { asInteger } from '../../../evaluate/terraform/convert';
import { caught, fail, Failure, known } from '../../../evaluate/terraform/failure';
import { flatText } from '../../../evaluate/terraform/text';
import { numberType, stringType } from '../../../evaluate/terraform/type';
import {
  numberValue,
  objectValue,
  stringValue,
  unknownValue,
  valueInWords,
} from '../../../evaluate/terraform/value';
import type { ExpressionSite, UnknownValue as Gap, Value } from '../../../evaluate/terraform/value-model';
import { Departure } from '../../../evaluate/timeline';
import type { Place } from '../../../support/place';
import type { Instant } from '../../../time/calendar';
import { placeIn, siteAt } from './documents';
import { orUnknown, type RootEvaluation } from './evaluation';
import type { ValueFrom } from './plan-clock';
import type { Argument, Section } from './section';
import { datumOf } from './unknowns';

/** `each`, `count` and the iterators of dynamic blocks. */
export type Bindings = ReadonlyMap<string, Value>;

export const noBindings: Bindings = new Map();

/** One instance of a resource or a module call. */
export interface Iteration {
  /** Undefined where the block is not repeated, or its keys are unknown. */
  readonly key?: string | number;
  /** Its `each.value`, and the `for_each` that holds it. */
  readonly source?: { readonly item: Value; readonly collection: Value };
  readonly bindings: Bindings;
  /** When the plan's time takes it out of the `for_each` or the `count`. */
  readonly departure?: Departure;
}

export interface Repetition {
  readonly kind: 'single' | 'count' | 'for_each';
  readonly turns: readonly Iteration[];
  /** With a doubt there is one turn, which stands for however many there may be. */
  readonly doubt?: Gap;
  /** Where some turns depart: which of them are left is not known without the plan's time. */
  readonly remaining?: Gap;
}

/** `each`, or the iterator of a dynamic block. */
export function iteratorValue(key: Value, value: Value): Value {
  const iterator = caught(() => objectValue(Object.entries({ key, value })));
  return iterator instanceof Failure ? unknownValue(iterator.message) : iterator;
}

const counting = (index: Value): Bindings => new Map([['count', objectValue([['index', index]])]]);
const iterating = (key: Value, item: Value): Bindings => new Map([['each', iteratorValue(key, item)]]);

function checkedCount(given: Value): Value {
  const count = asInteger(given, 'count');
  return count < 0 ? fail('count must not be negative.') : numberValue(count);
}

function checkedForEach(given: Value): Value {
  const collection = known(given);
  if ('entries' in collection) return collection;
  if (collection.kind !== 'set' || collection.items.some(({ kind }) => kind !== 'string'))
    fail(`for_each needs a map or a set of strings, not ${valueInWords(collection)}.`);
  return collection;
}

function turnsOf(value: Value): Iteration[] {
  if (value.kind === 'number')
    return Array.from({ length: value.value }, (_, key) => ({ key, bindings: counting(numberValue(key)) }));
  if ('items' in value)
    return value.items.map((item) => ({
      key: flatText(item),
      source: { item, collection: value },
      bindings: iterating(item, item),
    }));
  return Array.from('entries' in value ? value.entries : [], ([key, item]) => ({
    key,
    source: { item, collection: value },
    bindings: iterating(stringValue(key), item),
  }));
}

function sizeOf(value: Value): number {
  if ('items' in value) return value.items.length;
  if ('entries' in value) return value.entries.size;
  return value.kind === 'number' ? value.value : 1;
}

/** The turns that there are at first, if time only takes some away and changes none. */
function departingTurns(
  [first, ...later]: readonly ValueFrom<Value>[],
  place: Place,
): Iteration[] | undefined {
  if (!first || [first, ...later].some(({ result }) => result.kind === 'unknown')) return undefined;
  const spelling = ({ source }: Iteration): string =>
    JSON.stringify(source ? datumOf(source.item, place, false) : null);
  const turns = turnsOf(first.result);
  const left = new Map(turns.map((turn) => [turn.key, spelling(turn)]));
  const departures = new Map<Iteration['key'], Departure>();
  for (const { from, result } of later) {
    const present = new Map(turnsOf(result).map((turn) => [turn.key, spelling(turn)]));
    if ([...present].some(([key, item]) => left.get(key) !== item)) return undefined;
    for (const key of left.keys()) {
      if (!present.has(key) && left.delete(key)) departures.set(key, new Departure(place, from));
    }
  }
  return turns.map((turn) => ({ ...turn, departure: departures.get(turn.key) }));
}

/** `end` is when the module that holds it departs. */
export function repetitionOf(
  section: Section,
  evaluation: RootEvaluation,
  valueOf: (argument: Argument) => Value,
  end?: Instant,
): Repetition {
  const kind = section.arguments.has('for_each') ? 'for_each' : 'count';
  const argument = section.arguments.get(kind);
  if (!argument) return { kind: 'single', turns: [{ bindings: noBindings }] };
  const site: ExpressionSite = siteAt(argument.file, argument.attribute);
  const read = (): Value =>
    orUnknown(site, () => (kind === 'count' ? checkedCount : checkedForEach)(valueOf(argument)));
  const { result: given, asks } = evaluation.clock.outside(read);
  const steps = (given.kind === 'unknown' && asks && evaluation.clock.walk(read, end)) || [];
  const refusal = evaluation.admit(
    Math.max(sizeOf(given), ...steps.map(({ result }) => sizeOf(result))),
    site,
  );
  const value = refusal ?? given;
  if (value.kind !== 'unknown') return { kind, turns: turnsOf(value) };
  const turns = !refusal && departingTurns(steps, placeIn(site.file, site.node));
  if (turns) return { kind, turns, ...(turns.some(({ departure }) => departure) && { remaining: value }) };
  const bindings =
    kind === 'count'
      ? counting(unknownValue(value, numberType))
      : iterating(unknownValue(value, stringType), unknownValue(value));
  return { kind, turns: [{ bindings }], doubt: value };
}
