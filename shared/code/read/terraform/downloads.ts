import { getNodeValue } from 'jsonc-parser';
import { satisfies } from 'semver';
import { z } from 'zod';
import { jsonTreeOf } from '../../../evaluate/terraform/json-syntax';
import { readAddress, remoteNameOf, type Address } from '../../../modules/tree/address';
import { rangeOf } from '../../../modules/tree/constraint';
import { joinPath } from '../../../support/paths';
import type { Documents } from './documents';

// What `terraform init` has fetched for a root.

const downloadSchema = z.object({
  Key: z.string(),
  Source: z.string().optional(),
  Version: z.string().optional(),
  Dir: z.string(),
});
const manifestSchema = z.object({ Modules: z.array(downloadSchema) });

export type Download = z.infer<typeof downloadSchema>;

/** By their keys. */
export function downloadsOf(root: string, documents: Documents): Map<string, Download> {
  const file = documents.at(joinPath(root, '.terraform/modules/modules.json'), 'text');
  const tree = file && jsonTreeOf(file.text);
  const manifest = tree && 'type' in tree ? manifestSchema.safeParse(getNodeValue(tree)).data : undefined;
  return new Map(manifest?.Modules.map((download) => [download.Key, download]));
}

const refOf = (address: Address): string | null => (address.kind === 'git' ? address.ref : null);

/** False when the call has changed since. Terraform respells sources, so their texts cannot be compared. */
export function isCurrent({ Source, Version }: Download, called: Address): boolean {
  if (Source === undefined) return true;
  const fetched = readAddress(Source, null, '.');
  const constraint = called.kind === 'registry' ? called.version : null;
  return (
    remoteNameOf(fetched).toLowerCase() === remoteNameOf(called).toLowerCase() &&
    refOf(fetched) === refOf(called) &&
    (!constraint || !Version || satisfies(Version.replace(/[-+].*/, ''), rangeOf(constraint)))
  );
}
