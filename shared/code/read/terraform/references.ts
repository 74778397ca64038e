import { type Referent } from '../../../evaluate/datum';
import { itemOf } from '../../../evaluate/terraform/access';
import { asString } from '../../../evaluate/terraform/convert';
import { anyType, stringType } from '../../../evaluate/terraform/type';
import { objectValue, tupleValue, unknownValue } from '../../../evaluate/terraform/value';
import type {
  Deferred,
  ExpressionSite,
  UnknownValue as Gap,
  Value,
} from '../../../evaluate/terraform/value-model';
import { formatPath, type JsonPath } from '../../../support/json';
import type { BlockBody } from './body';
import { siteAt } from './documents';
import { orUnknown } from './evaluation';
import type { PlanClock } from './plan-clock';
import type { Repetition, Iteration } from './repetition';
import { gapAt } from './unknowns';

/** Something that only Terraform's run can tell of, and how to say so. */
export interface Referenced {
  readonly address: string;
  readonly site: ExpressionSite;
  readonly explanation: string;
  readonly referentAt?: (path: JsonPath) => Referent;
}

function referenceGap({ address, site, explanation, referentAt }: Referenced, path: JsonPath): Gap {
  const cause = { kind: 'reference', address, attribute: formatPath(path), ...referentAt?.(path) } as const;
  const type = /(^|_)id$/.test(String(path.at(-1))) ? stringType : anyType;
  // The expression that reads it is a better place than the block.
  return { ...gapAt(`${formatPath([address, ...path])} ${explanation}`, site, cause, type), site: undefined };
}

/** An attribute that is not in the code, and so is all that lies inside it. */
export function computed(subject: Referenced, path: JsonPath): Gap {
  const member = (key: Value): Value =>
    computed(subject, [...path, key.kind === 'number' ? key.value : asString(key, 'The key')]);
  return {
    ...referenceGap(subject, path),
    isPresent: path.length === 0 || formatPath(path) === 'id',
    deferred: { member },
  };
}

export function deferredObject(
  subject: Referenced,
  path: JsonPath,
  attribute: (name: string) => Value,
  names: readonly string[],
  isClosed: boolean,
): Value {
  const deferred: Deferred = {
    member: (key) => attribute(asString(key, 'The key')),
    outline: () => orUnknown(subject.site, () => objectValue(names.map((name) => [name, attribute(name)]))),
    isClosed,
  };
  return { ...referenceGap(subject, path), isPresent: true, deferred };
}

/** What is written is known. The provider may fill in anything else, a null included. */
export function resourceValue(
  body: BlockBody,
  address: string,
  special: (name: string) => Value | undefined,
  referentAt?: Referenced['referentAt'],
  path: JsonPath = [],
): Value {
  const site = siteAt(body.section.file, body.section.block);
  const subject = { address, site, explanation: 'is not known until Terraform runs.', referentAt };
  const attribute = (name: string): Value => {
    const written = special(name) ?? body.value(name) ?? body.nested(name);
    if ('kind' in written) return written.kind === 'null' ? computed(subject, [...path, name]) : written;
    if (written.length === 0) return computed(subject, [...path, name]);
    return tupleValue(
      written.map((inner, index) =>
        resourceValue(inner, address, () => undefined, undefined, [...path, name, index]),
      ),
    );
  };
  return deferredObject(
    subject,
    path,
    attribute,
    path.length === 0 ? [...body.names, 'id'] : body.names,
    false,
  );
}

function collected(
  kind: Repetition['kind'],
  instances: readonly (readonly [Iteration | undefined, Value])[],
): Value {
  if (kind === 'count') return tupleValue(instances.map(([, value]) => value));
  return objectValue(instances.map(([turn, value]) => [String(turn?.key), value]));
}

/** What a reference to a block gives, from the values of its instances. */
export function instancesValue(
  { kind, turns, doubt, remaining }: Repetition,
  values: readonly Value[],
  clock: PlanClock,
): Value {
  const [first] = values;
  if (first && doubt) return { ...unknownValue(doubt), deferred: { member: () => first, mayLack: true } };
  if (first && kind === 'single') return first;
  const instances = values.map((value, index) => [turns[index], value] as const);
  if (!remaining) return collected(kind, instances);
  const orders = turns.map(({ departure }) => (departure ? clock.compareWith(departure.from) : -1));
  if (!orders.includes(undefined))
    return collected(
      kind,
      instances.filter((_, index) => orders[index] === -1),
    );
  const all = collected(kind, instances);
  return { ...unknownValue(remaining), deferred: { member: (key) => itemOf(all, key), mayLack: true } };
}
