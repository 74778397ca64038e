import { groupBy, unique } from '../../support/collections';
import { removeMembers } from '../../syntax/hcl/edit';
import type { TreeEditor, Operation } from '../tree/editor';
import type { Module, Resource } from '../tree/module';
import { dotted, partsOf, type BodyPart } from './body';
import { azapiResourceAt } from './resource';
import { schemaOf } from './schema';
import type { TypeTable } from './type-table';

export const withoutIndexes = (path: string): string => path.replace(/\.(\d+|\*)(?=\.|$)/g, '');

const generalPathOf = ({ steps }: BodyPart): string => withoutIndexes(dotted(steps));

/** Empty unless there is data for the very API version in use. */
export function readOnlyPathsIn(module: Module, resource: Resource, types: readonly TypeTable[]): string[] {
  const schema = schemaOf(resource, types);
  return schema?.isExact
    ? unique(partsOf(module, resource).filter(schema.isReadOnly).map(generalPathOf))
    : [];
}

export function removeParts(editor: TreeEditor, parts: readonly BodyPart[]): void {
  for (const [file, own] of groupBy(parts, (part) => part.file)) {
    const objects = groupBy(
      own.flatMap(({ written }) => written ?? []),
      ({ object }) => object,
    );
    editor.edit(
      file,
      [...objects].flatMap(([object, doomed]) =>
        removeMembers(
          file,
          object,
          doomed.map(({ entry }) => entry),
        ),
      ),
    );
  }
}

/** Removes each path from every item of the lists on its way. The types need not know it. */
export function removeReadOnly(
  folder: string,
  address: string,
  paths: readonly string[],
  types: readonly TypeTable[],
): Operation {
  return (editor) => {
    const module = editor.module(folder);
    const resource = azapiResourceAt(module, address);
    const schema = schemaOf(resource, types);
    const properties = partsOf(module, resource).filter(({ written }) => written);
    const byPath = groupBy(properties, generalPathOf);
    const doomed = paths.flatMap((path) => {
      const all = byPath.get(withoutIndexes(path)) ?? [];
      // The items of one list may be of several kinds, of which only some refuse the property.
      const refused = schema ? all.filter(schema.isReadOnly) : [];
      return refused.length > 0 ? refused : all;
    });
    removeParts(editor, doomed);
  };
}
