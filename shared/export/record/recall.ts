import { unique } from '../../support/collections';
import { folderOf } from '../../support/paths';
import type { ExportedFiles } from '../deployment';
import { aliasOf } from '../terraform/addresses';
import { keptNamesIn, mergeKeptNames } from './kept-names';
import { newRoot, noMemory, type ExportRecord, type Memory, type RootMemory } from './record';

/** What the export folder holds. */
export interface LastExport {
  readonly record: ExportRecord | null;
  /** Exported code of which the record has no memory: the record is of format 1, was lost, or came from another branch. */
  readonly unrecorded: ExportedFiles;
  /** The text of each exported ARM template, by its root's folder. */
  readonly templates?: ReadonlyMap<string, string>;
}

export const noLastExport: LastExport = { record: null, unrecorded: new Map() };

/** Of the IDs in a root's code, those whose alias it has too. */
function withProvidersIn(code: string, root: RootMemory): RootMemory {
  const ids = unique(code.match(/[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g) ?? []);
  const subscriptions = ids.filter((id) => code.includes(`"${aliasOf(id)}"`));
  return {
    ...root,
    subscriptions: unique([...root.subscriptions, ...subscriptions]),
    usesAzapi: root.usesAzapi || code.includes('provider "azapi"'),
  };
}

/** The record's memory, and whatever the code shows that the record lacks. */
export function recall({ record, unrecorded }: LastExport): Memory {
  const { keptNames, roots } = record ?? noMemory;
  const folders = unique([...Object.keys(roots), ...Array.from(unrecorded.keys(), folderOf)]);
  const codeIn = (folder: string): string =>
    Array.from(unrecorded, ([path, text]) => (folderOf(path) === folder ? text : '')).join('\n');
  const recorded = new Map(Object.entries(roots));
  return {
    keptNames: mergeKeptNames([...Array.from(unrecorded.values(), keptNamesIn), keptNames]),
    roots: Object.fromEntries(
      folders.map((folder) => [folder, withProvidersIn(codeIn(folder), recorded.get(folder) ?? newRoot)]),
    ),
  };
}
