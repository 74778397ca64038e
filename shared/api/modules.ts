import { z } from 'zod';
import { bicepBuild } from '../code/read/bicep/build';
import { lintSettingsName } from '../modules/lint/settings-name';
import { providerSourcePattern, readAddress } from '../modules/tree/address';
import type { TextChange } from '../modules/tree/editor';
import { isModulePath, isSkipped } from '../modules/tree/tree';
import { projectFileName } from '../project/schema';
import { limits } from '../support/limits';

const text = z.string().max(limits.fileBytes);
const byPath = z.array(z.tuple([z.string(), z.string()]));

/** A file that is none of a module's own, such as a template, can be changed but neither made nor removed. */
function isWritable({ path, before, after }: TextChange): boolean {
  if (path.includes('\\')) return false;
  if (path === lintSettingsName || isModulePath(path)) return true;
  if (path === projectFileName) return after !== null;
  return (
    before !== null &&
    after !== null &&
    /\.(jsonc?|bicep|bicepparam|ya?ml|csv|hcl|tftpl|tpl|tmpl)$/i.test(path) &&
    !path.split('/').some(isSkipped)
  );
}

const change = z
  .strictObject({ path: z.string(), before: text.nullable(), after: text.nullable() })
  .refine(isWritable, 'Only Terraform files, templates and READMEs are written.');

/** Terraform would also copy a folder of this machine, which would take the page outside the open one. */
export function isFetchable(source: string): boolean {
  const { kind } = readAddress(source, null, '.');
  return (
    kind === 'registry' ||
    (kind === 'git' && /^(git::(https?|ssh):\/\/|(git::)?git@|github\.com\/|bitbucket\.org\/)/.test(source))
  );
}

export const moduleOperations = {
  /** Null if nothing has changed since the read that gave this stamp. `alsoWanted` are the files that the code refers to. */
  'modules.read': {
    input: z.strictObject({
      stamp: z.string().nullable(),
      alsoWanted: z.array(z.string()).max(limits.entries),
    }),
    output: z.object({ stamp: z.string(), files: byPath, unreadable: byPath }).nullable(),
  },
  /** Writes only over the texts that the changes started from. False if one has changed on disk. */
  'modules.write': {
    input: z.array(change),
    output: z.boolean(),
  },
  'modules.readTypes': {
    input: z.string().regex(/\.json$/i, 'Type data is a .json file.'),
    output: z.string(),
  },
  'modules.listTags': { input: z.null(), output: z.array(z.string()) },
  'modules.readAtTag': { input: z.string(), output: byPath },
  /** Of the files that modules read, at a tag or with null on disk. */
  'modules.readDigests': {
    input: z.strictObject({
      tag: z.string().nullable(),
      patterns: z.array(z.strictObject({ start: z.string(), end: z.string().nullable() })).max(10_000),
    }),
    output: z.array(z.tuple([z.string(), z.string().nullable()])),
  },
  'bicep.build': {
    input: z.string().regex(/\.bicep(param)?$/i, 'That is not a Bicep file.'),
    output: z.object({
      errors: bicepBuild.shape.errors,
      template: z.string().nullable(),
      parameters: z.string().nullable(),
    }),
  },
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
