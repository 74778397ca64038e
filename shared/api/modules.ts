import { z } from 'zod';
import { providerSourcePattern } from '../design/versions';
import { lintSettingsName } from '../lint/settings';
import { readAddress } from '../module/address';
import { isModulePath } from '../module/tree';
import { projectLimits } from '../project/parse';

const text = z.string().max(projectLimits.bytes);
const byPath = z.array(z.tuple([z.string(), z.string()]));

const writablePath = z
  .string()
  .refine(
    (path) => path === lintSettingsName || (isModulePath(path) && !path.includes('\\')),
    'Only Terraform files and READMEs are written.',
  );

/** Terraform would also copy a folder of this machine, which would take the page outside the open one. */
export function isFetchable(source: string): boolean {
  const { kind } = readAddress(source, null, '.');
  return (
    kind === 'registry' ||
    (kind === 'git' && /^(git::(https?|ssh):\/\/|(git::)?git@|github\.com\/|bitbucket\.org\/)/.test(source))
  );
}

export const moduleOperations = {
  /** Null if nothing has changed since the read that gave this stamp. */
  'modules.read': {
    input: z.string().nullable(),
    output: z.object({ stamp: z.string(), files: byPath, unreadable: byPath }).nullable(),
  },
  /** Writes only over the texts that the changes started from. False if one has changed on disk. */
  'modules.write': {
    input: z.array(z.strictObject({ path: writablePath, before: text.nullable(), after: text.nullable() })),
    output: z.boolean(),
  },
  'modules.readTypes': {
    input: z.string().regex(/\.json$/i, 'Type data is a .json file.'),
    output: z.string(),
  },
  'modules.listTags': { input: z.null(), output: z.array(z.string()) },
  'modules.readAtTag': { input: z.string(), output: byPath },
  'terraform.readSchema': {
    input: z.strictObject({
      source: z.string().regex(providerSourcePattern, 'Write the provider like hashicorp/azurerm.'),
      version: z.string().optional(),
    }),
    output: z.object({ version: z.string(), json: z.string() }),
  },
  'terraform.fetchModule': {
    input: z.strictObject({
      source: z.string().refine(isFetchable, 'Give a Git address over HTTPS or SSH, or a registry address.'),
      version: z.string().optional(),
    }),
    /** `folder` is where the module is among the files of its package. */
    output: z.object({ folder: z.string(), files: byPath }),
  },
};
