import { sortedBy } from '../../support/collections';
import { argumentOf, entryOf, plainText } from '../../syntax/hcl/query';
import type { Resource } from '../tree/module';
import { anyKey, isItem, type BodyPart } from './body';
import builtInTypes from './built-in-types.json';
import type { BodyShape, TypeTable } from './type-table';

/** What is known about the type of one resource. */
export interface Schema {
  readonly version: string;
  /** False when it is the nearest API version that we have, and not the one in use. */
  readonly isExact: boolean;
  readonly isBuiltIn: boolean;
  readonly isReadOnly: (part: BodyPart) => boolean;
  /** True for a list in whose items Azure fills in read-only properties. */
  readonly gainsReadOnly: (part: BodyPart) => boolean;
}

const builtIn: TypeTable = builtInTypes;

const linkOf = (links: BodyShape['properties'], key: string | undefined): number | null | undefined =>
  links && key !== undefined && Object.hasOwn(links, key) ? links[key] : undefined;

function readerOf(table: TypeTable, root: number | null): Pick<Schema, 'isReadOnly' | 'gainsReadOnly'> {
  const at = (link: number | null | undefined): BodyShape[] => {
    const shape = typeof link === 'number' ? table.shapes[link] : undefined;
    return shape ? [shape] : [];
  };
  const holdersOf = ({ parent, written }: BodyPart): BodyShape[] =>
    (parent ? shapesOf(parent) : at(root)).flatMap((shape) => {
      const choice = plainText(entryOf(written?.object, shape.discriminator ?? '')?.value);
      return [shape, ...at(linkOf(shape.variants, choice))];
    });
  const shapesOf = (part: BodyPart): BodyShape[] => {
    const step = part.steps.at(-1) ?? anyKey;
    return holdersOf(part).flatMap(({ readOnly, properties, others, items }) => {
      if (isItem(step)) return at(items);
      const link = linkOf(properties, step);
      return readOnly?.includes(step) ? [] : at(link === undefined ? others : link);
    });
  };
  return {
    isReadOnly: (part) => {
      const step = part.steps.at(-1);
      // The provider puts its `name` argument in the place of the body's.
      if (typeof step !== 'string' || (!part.parent && step === 'name')) return false;
      return holdersOf(part).some(({ readOnly }) => readOnly?.includes(step));
    },
    gainsReadOnly: (part) => shapesOf(part).some(({ items }) => items !== undefined),
  };
}

/** In lower case, and cut short where the rest is computed. */
function typeOf({ block }: Resource): string {
  const type = argumentOf(block, 'type');
  return (plainText(type) ?? (type?.kind === 'template' ? plainText(type.parts[0]) : '') ?? '').toLowerCase();
}

/** The user's tables go before the built-in one. */
export function schemaOf(resource: Resource, types: readonly TypeTable[]): Schema | undefined {
  const wanted = typeOf(resource);
  const prefix = /^[^@]*@/.exec(wanted)?.[0];
  if (!prefix) return undefined;
  const versions = sortedBy(
    [builtIn, ...types].flatMap((table) =>
      Object.entries(table.resources).flatMap(([type, root]) =>
        type.startsWith(prefix) ? { table, type, root } : [],
      ),
    ),
    ({ type }) => type,
  );
  const nearest = versions.findLast(({ type }) => type <= wanted) ?? versions.at(wanted === prefix ? -1 : 0);
  if (!nearest) return undefined;
  const { table, type, root } = nearest;
  return {
    version: type.slice(prefix.length),
    isExact: type === wanted,
    isBuiltIn: table === builtIn,
    ...readerOf(table, root),
  };
}
