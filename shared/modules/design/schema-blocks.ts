import { attributes, block, type Item } from '../../syntax/hcl/nodes';
import { verbatim } from './code';
import type { SchemaField } from './provider-schema';
import { objectType, type ShapeAttribute } from './type-code';

/** The field with only what is required or ticked inside it. Ticks are dotted paths. */
export function prunedTo(field: SchemaField, ticked: ReadonlySet<string>, path = field.name): SchemaField {
  const kept = field.fields.filter(({ name, isRequired }) => isRequired || ticked.has(`${path}.${name}`));
  return { ...field, fields: kept.map((inner) => prunedTo(inner, ticked, `${path}.${inner.name}`)) };
}

export const hasSecret = ({ isSensitive, fields }: SchemaField): boolean =>
  isSensitive || fields.some(hasSecret);

/** The type of the value that fills a field, and its default if it has one. */
export function typeOfField({ name, type, isRequired, isMany, fields }: SchemaField): ShapeAttribute {
  const object = type ?? objectType(fields.map(typeOfField));
  return {
    name,
    type: isMany ? `list(${object})` : object,
    isOptional: !isRequired,
    default: isMany && !isRequired ? '[]' : undefined,
  };
}

// An iterator is named after its block, and must not hide what the code inside refers to.
const reservedRoots = ['var', 'local', 'each', 'count', 'data', 'module', 'path', 'self', 'terraform'];

function dynamicBlock(
  field: SchemaField,
  value: string,
  isSecret: boolean,
  enclosing: readonly string[],
): Item {
  const { name, isMany, fields } = field;
  const iterator = [...reservedRoots, ...enclosing].includes(name) ? `${name}_${enclosing.length + 1}` : name;
  // Terraform will not repeat a block over a sensitive value, so only its length is let out.
  const [each, element] = !isSecret
    ? [isMany ? value : `${value}[*]`, `${iterator}.value`]
    : isMany
      ? [`range(nonsensitive(length(${value})))`, `${value}[${iterator}.value]`]
      : [`nonsensitive(${value} == null) ? [] : [true]`, value];
  const content = itemsFor(
    fields,
    (inner) => `${element}.${inner.name}`,
    () => isSecret,
    [...enclosing, iterator],
  );
  const head = attributes({
    for_each: verbatim(each),
    iterator: iterator === name ? undefined : verbatim(iterator),
  });
  return block('dynamic', [name], head, block('content', [], ...content));
}

/** The arguments and nested blocks that take their values from the code that `valueOf` gives. */
export function itemsFor(
  fields: readonly SchemaField[],
  valueOf: (field: SchemaField) => string,
  isSecret: (field: SchemaField) => boolean,
  enclosing: readonly string[] = [],
): Item[] {
  const args = fields
    .filter(({ type }) => type !== null)
    .map((field) => [field.name, verbatim(valueOf(field))] as const);
  const blocks = fields
    .filter(({ type }) => type === null)
    .map((field) => {
      const value = valueOf(field);
      if (field.isMany || !field.isRequired) return dynamicBlock(field, value, isSecret(field), enclosing);
      return block(
        field.name,
        [],
        ...itemsFor(
          field.fields,
          (inner) => `${value}.${inner.name}`,
          () => isSecret(field),
          enclosing,
        ),
      );
    });
  return [...(args.length > 0 ? [attributes(Object.fromEntries(args))] : []), ...blocks];
}
