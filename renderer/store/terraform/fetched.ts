import { create } from 'zustand';
import { shortHash } from '../../../shared/export/identifier';
import {
  readProviderSchema,
  type ProviderSchema,
  type ResourceSchema,
} from '../../../shared/modules/design/provider-schema';
import { readAddress, remoteKeyOf, remoteNameOf } from '../../../shared/modules/tree/address';
import { fetchedFolder, ModuleTree } from '../../../shared/modules/tree/tree';
import { joinPath } from '../../../shared/support/paths';
import { useWorkingCopy } from '../workspace/working-copy';
import { askIfTrusted } from './trust';

// What Terraform fetches when the user asks. It is kept in memory only.

export const useSchemas = create<ReadonlyMap<string, ProviderSchema>>(() => new Map());

export async function fetchSchema(source: string, constraint: string | undefined): Promise<void> {
  const { json, version } = await askIfTrusted('terraform.readSchema', { source, version: constraint });
  useSchemas.setState(
    new Map(useSchemas.getState()).set(source, readProviderSchema(json, source, version)),
    true,
  );
}

export function useResourceSchema(type: string): ResourceSchema | undefined {
  return useSchemas((schemas) =>
    [...schemas.values()].find(({ resources }) => resources.has(type))?.resources.get(type),
  );
}

export async function fetchModule(source: string, version: string | undefined): Promise<void> {
  const address = readAddress(source, version ?? null, '.');
  const key = remoteKeyOf(address);
  const found = await askIfTrusted('terraform.fetchModule', { source, version });
  // The last part of a module's folder is its name.
  const top = joinPath(fetchedFolder, shortHash(key), remoteNameOf(address));
  const { tree } = useWorkingCopy.getState();
  const files = new Map([
    ...tree.source.files,
    ...found.files.map(([path, text]) => [joinPath(top, path), text] as const),
  ]);
  const fetched = new Map(tree.source.fetched).set(key, joinPath(top, found.folder));
  useWorkingCopy.setState({ tree: new ModuleTree({ ...tree.source, files, fetched }, tree), run: null });
}
