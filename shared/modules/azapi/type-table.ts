import { z } from 'zod';
import { groupBy, reachableFrom } from '../../support/collections';
import { UserError } from '../../support/user-error';

/** As much of a type as leads to a read-only property. Numbers are places in the table's `shapes`. */
export interface BodyShape {
  readonly readOnly?: readonly string[];
  /** Null marks a property to which `others` does not apply. */
  readonly properties?: Readonly<Record<string, number | null | undefined>>;
  readonly others?: number;
  readonly items?: number;
  /** The property whose value picks one of the `variants`, which adds to this shape. */
  readonly discriminator?: string;
  readonly variants?: Readonly<Record<string, number | null | undefined>>;
}

export interface TypeTable {
  /** By `type@version` in lower case. Null where nothing is read-only. */
  readonly resources: Readonly<Record<string, number | null>>;
  readonly shapes: readonly BodyShape[];
}

const flag = { required: 1, readOnly: 2 };

// A reference into another file leads nowhere.
const reference = z
  .object({ $ref: z.string() })
  .transform(({ $ref }) => Number(/^#\/(\d+)$/.exec($ref)?.[1]));
const properties = z.record(z.string(), z.object({ type: reference, flags: z.number() }));
const bicepType = z.object({
  $type: z.string(),
  name: z.string().optional(),
  body: reference.optional(),
  properties: properties.optional(),
  baseProperties: properties.optional(),
  additionalProperties: reference.optional(),
  itemType: reference.optional(),
  discriminator: z.string().optional(),
  elements: z.union([z.array(reference), z.record(z.string(), reference)]).optional(),
});
type BicepType = z.infer<typeof bicepType>;

function parseTypes(text: string): BicepType[] {
  try {
    return z.array(bicepType).parse(JSON.parse(text.replace(/^\ufeff/, '')));
  } catch {
    return [];
  }
}

/** A union takes what any member takes, so it refuses for certain only if one member alone is not a scalar. */
function throughUnion(types: readonly BicepType[], type: BicepType): BicepType | undefined {
  if (!Array.isArray(type.elements)) return type;
  const [only, another] = type.elements
    .map((element) => types[element])
    .filter((member) => !/^(String|Integer|Boolean|Null)/.test(member?.$type ?? ''));
  return another ? undefined : only;
}

function toShape(type: BicepType | undefined): BodyShape {
  const own = Object.entries(type?.properties ?? type?.baseProperties ?? {});
  const writable = own.filter(([, { flags }]) => !(flags & flag.readOnly));
  return {
    // The provider lets a property through that is also marked as required.
    readOnly: own.flatMap(([key, { flags }]) =>
      flags & flag.readOnly && !(flags & flag.required) ? key : [],
    ),
    properties: Object.fromEntries(writable.map(([key, property]) => [key, property.type])),
    others: type?.additionalProperties,
    items: type?.itemType,
    discriminator: type?.discriminator,
    variants: Array.isArray(type?.elements) ? undefined : type?.elements,
  };
}

const linksOf = ({ properties = {}, variants = {}, others, items }: BodyShape): number[] =>
  [...Object.values(properties), ...Object.values(variants), others, items].flatMap((link) => link ?? []);

/** The shape with each link moved to its new place. Links that have none are left out, as is all that is empty. */
export function relinked(shape: BodyShape, placeOf: (link: number) => number | undefined): BodyShape {
  const move = (link: number | null | undefined): number | undefined =>
    typeof link === 'number' ? placeOf(link) : undefined;
  const moveAll = (links: BodyShape['properties'], keepsNull: boolean): BodyShape['properties'] => {
    const moved = Object.entries(links ?? {}).map(([key, link]) => [key, move(link) ?? null] as const);
    const kept = moved.filter(([, link]) => keepsNull || link !== null);
    return kept.length > 0 ? Object.fromEntries(kept) : undefined;
  };
  const [others, items] = [move(shape.others), move(shape.items)];
  const properties = moveAll(shape.properties, others !== undefined);
  const variants = moveAll(shape.variants, false);
  return {
    ...(shape.readOnly?.length ? { readOnly: shape.readOnly } : {}),
    ...(properties && { properties }),
    ...(others !== undefined && { others }),
    ...(items !== undefined && { items }),
    ...(variants && { discriminator: shape.discriminator, variants }),
  };
}

/** Reads a `types.json` of Azure/bicep-types-az, the data against which the provider checks a body. */
export function readTypeTable(text: string, label: string): TypeTable {
  const types = parseTypes(text);
  const resources = types.filter(({ $type, name }) => $type === 'ResourceType' && name?.includes('@'));
  if (resources.length === 0)
    throw new UserError(
      `${label} describes no Azure resource type. Choose a types.json from the generated folder of Azure/bicep-types-az.`,
    );
  const shapes = types.map((type) => toShape(throughUnion(types, type)));
  const linksTo = groupBy(
    shapes.flatMap((shape, from) => linksOf(shape).map((to) => ({ from, to }))),
    ({ to }) => to,
  );
  const needed = reachableFrom(
    shapes.flatMap(({ readOnly }, index) => (readOnly?.length ? index : [])),
    (index) => linksTo.get(index)?.map(({ from }) => from) ?? [],
  );
  const places = new Map([...needed].map((index, place) => [index, place]));
  return {
    resources: Object.fromEntries(
      resources.map(({ name = '', body = NaN }) => [name.toLowerCase(), places.get(body) ?? null]),
    ),
    shapes: [...needed].map((index) => relinked(shapes[index] ?? {}, (link) => places.get(link))),
  };
}
