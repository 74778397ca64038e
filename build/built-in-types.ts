import { relinked, type BodyShape, type TypeTable } from '../shared/modules/azapi/type-table';
import { sortedBy } from '../shared/support/collections';

export const isBuiltIn = (type: string): boolean =>
  /^microsoft\.(maintenance\/|automation\/|app\/jobs@)/.test(type);

/** One table of the chosen types, in which equal shapes are stored once. None of them may hold itself. */
export function combineTables(tables: readonly TypeTable[], isChosen: (type: string) => boolean): TypeTable {
  const shapes: BodyShape[] = [];
  const places = new Map<string, number>();
  const store = (table: TypeTable, link: number): number => {
    const shape = relinked(table.shapes[link] ?? {}, (inner) => store(table, inner));
    const key = JSON.stringify(shape);
    const place = places.get(key) ?? shapes.push(shape) - 1;
    places.set(key, place);
    return place;
  };
  const chosen = tables.flatMap((table) =>
    Object.entries(table.resources).flatMap(([type, link]) => (isChosen(type) ? { table, type, link } : [])),
  );
  const resources = sortedBy(chosen, ({ type }) => type).map(
    ({ table, type, link }) => [type, link === null ? null : store(table, link)] as const,
  );
  return { resources: Object.fromEntries(resources), shapes };
}
