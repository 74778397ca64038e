import { parseHcl } from '../../hcl/parse';
import { argumentOf, blocksOf, plainText } from '../../hcl/query';
import { guidPattern } from '../../schedule/azure-names';
import { unique } from '../../support/collections';
import { folderOf, joinPath } from '../../support/paths';
import type { Files } from '../deployment';
import { aliasOf } from '../terraform/addresses';
import { keptNamesIn, mergeKeptNames } from './kept-names';
import { newRoot, noMemory, type ExportRecord, type Memory, type RootMemory } from './record';

/** What the export folder holds. */
export interface LastExport {
  readonly record: ExportRecord | null;
  /** Exported code of which the record has no memory: the record is of format 1, was lost, or came from another branch. */
  readonly unrecorded: Files;
  /** The text of each exported ARM template, by its root's folder. */
  readonly templates?: ReadonlyMap<string, string>;
}

export const noLastExport: LastExport = { record: null, unrecorded: new Map() };

function withProvidersIn(code: string | undefined, root: RootMemory): RootMemory {
  if (code === undefined) return root;
  const providers = blocksOf(parseHcl(code, 'terraform.tf'), 'provider');
  const subscriptions = providers.flatMap((provider) => {
    const id = plainText(argumentOf(provider, 'subscription_id')) ?? '';
    return guidPattern.test(id) && plainText(argumentOf(provider, 'alias')) === aliasOf(id) ? [id] : [];
  });
  return {
    ...root,
    subscriptions: unique([...root.subscriptions, ...subscriptions]),
    usesAzapi: root.usesAzapi || providers.some(({ labels }) => labels[0]?.value === 'azapi'),
  };
}

/** The record's memory, and whatever the code shows that the record lacks. */
export function recall({ record, unrecorded }: LastExport): Memory {
  const { keptNames, roots } = record ?? noMemory;
  const folders = unique([...Object.keys(roots), ...Array.from(unrecorded.keys(), folderOf)]);
  const recorded = new Map(Object.entries(roots));
  return {
    keptNames: mergeKeptNames([...Array.from(unrecorded.values(), keptNamesIn), keptNames]),
    roots: Object.fromEntries(
      folders.map((folder) => [
        folder,
        withProvidersIn(unrecorded.get(joinPath(folder, 'terraform.tf')), recorded.get(folder) ?? newRoot),
      ]),
    ),
  };
}
