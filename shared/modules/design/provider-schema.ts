import { z } from 'zod';
import { isList, isRecord } from '../../support/json';
import { objectType } from './type-code';

/** Something that a resource takes: an argument, or a nested block with fields of its own. */
export interface SchemaField {
  readonly name: string;
  readonly description: string;
  readonly isRequired: boolean;
  readonly isSensitive: boolean;
  /** An argument's type, as code. Null for a block. */
  readonly type: string | null;
  /** Whether the block can be repeated. */
  readonly isMany: boolean;
  readonly fields: readonly SchemaField[];
}

export interface ResourceSchema {
  readonly fields: readonly SchemaField[];
  /** Counting what only the provider sets, such as a key. */
  readonly holdsSecrets: boolean;
  readonly timeouts: readonly string[];
}

export interface ProviderSchema {
  readonly source: string;
  readonly version: string;
  readonly resources: ReadonlyMap<string, ResourceSchema>;
}

const attribute = z.object({
  type: z.unknown().optional(),
  get nested_type() {
    return z
      .object({ nesting_mode: z.string(), attributes: z.record(z.string(), attribute).default({}) })
      .optional();
  },
  description: z.string().default(''),
  required: z.boolean().default(false),
  optional: z.boolean().default(false),
  sensitive: z.boolean().default(false),
  deprecated: z.boolean().default(false),
  write_only: z.boolean().default(false),
});
type RawAttribute = z.infer<typeof attribute>;

const block = z.object({
  attributes: z.record(z.string(), attribute).default({}),
  get block_types() {
    const nested = z.object({
      nesting_mode: z.string(),
      min_items: z.number().default(0),
      max_items: z.number().optional(),
      block,
    });
    return z.record(z.string(), nested).optional();
  },
  description: z.string().default(''),
  deprecated: z.boolean().default(false),
});
type RawBlock = z.infer<typeof block>;

const listing = z.object({
  provider_schemas: z
    .record(z.string(), z.object({ resource_schemas: z.record(z.string(), z.object({ block })).default({}) }))
    .default({}),
});

/** Terraform writes a type as a name, or as a pair of a kind and what it holds. */
function typeCode(type: unknown): string {
  if (type === 'string' || type === 'number' || type === 'bool') return type;
  const [kind, inner] = isList(type) ? type : [];
  if (kind === 'list' || kind === 'set' || kind === 'map') return `${kind}(${typeCode(inner)})`;
  if (kind !== 'object' || !isRecord(inner)) return 'any';
  // The provider wants every attribute, and takes null for those that are left out.
  return objectType(
    Object.entries(inner).map(([name, each]) => ({ name, type: typeCode(each), isOptional: true })),
  );
}

// A write-only argument needs Terraform 1.11 and an ephemeral value, so it is left to be added by hand.
const isOffered = ({ required, optional, deprecated, write_only }: RawAttribute): boolean =>
  required || (optional && !deprecated && !write_only);

function attributeType({ type, nested_type: nested }: RawAttribute): string {
  if (!nested) return typeCode(type);
  const offered = Object.entries(nested.attributes).filter(([, each]) => isOffered(each));
  const object = objectType(
    offered.map(([name, each]) => ({ name, type: attributeType(each), isOptional: !each.required })),
  );
  return ['list', 'set', 'map'].includes(nested.nesting_mode) ? `${nested.nesting_mode}(${object})` : object;
}

const isSecret = ({ sensitive, nested_type: nested }: RawAttribute): boolean =>
  sensitive || Object.values(nested?.attributes ?? {}).some(isSecret);

const holdsSecrets = ({ attributes, block_types: nested = {} }: RawBlock): boolean =>
  Object.values(attributes).some(isSecret) || Object.values(nested).some((each) => holdsSecrets(each.block));

function fieldsOf(
  { attributes, block_types: nested = {} }: RawBlock,
  leftOut: readonly string[] = [],
): SchemaField[] {
  const args = Object.entries(attributes)
    .filter(([, each]) => isOffered(each))
    .map(([name, each]) => ({
      name,
      description: each.description,
      isRequired: each.required,
      isSensitive: isSecret(each),
      type: attributeType(each),
      isMany: false,
      fields: [],
    }));
  const blocks = Object.entries(nested)
    .filter(([, each]) => each.nesting_mode !== 'map' && (each.min_items > 0 || !each.block.deprecated))
    .map(([name, each]) => ({
      name,
      description: each.block.description,
      isRequired: each.min_items > 0,
      isSensitive: false,
      type: null,
      isMany: (each.nesting_mode === 'list' || each.nesting_mode === 'set') && each.max_items !== 1,
      fields: fieldsOf(each.block),
    }));
  const rank = ({ name, isRequired, type }: SchemaField): number =>
    name === 'name' ? 0 : (isRequired ? 1 : 3) + Number(type === null);
  return [...args, ...blocks]
    .filter(({ name, isRequired }) => isRequired || !leftOut.includes(name))
    .sort((a, b) => rank(a) - rank(b));
}

/** From the output of `terraform providers schema -json` in a folder that requires this provider alone. */
export function readProviderSchema(json: string, source: string, version: string): ProviderSchema {
  const resources = Object.values(listing.parse(JSON.parse(json)).provider_schemas).flatMap((provider) =>
    Object.entries(provider.resource_schemas).map(([type, { block: raw }]): [string, ResourceSchema] => [
      type,
      {
        fields: fieldsOf(raw, ['id', 'timeouts']),
        holdsSecrets: holdsSecrets(raw),
        timeouts: Object.keys(raw.block_types?.['timeouts']?.block.attributes ?? {}),
      },
    ]),
  );
  return { source, version, resources: new Map(resources) };
}
