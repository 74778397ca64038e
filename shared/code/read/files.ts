import type { Source } from '../../modules/tree/tree';
import { projectFileName } from '../../project/schema';
import { lastPartOf } from '../../support/paths';
import type { CodeFiles } from '../resource-instance';
import { manifestName } from './exported';

/** Terraform files, var-files, templates and parameter files, and what says which code is exported. */
export function isCodePath(path: string): boolean {
  return /\.(tf|tofu|tfvars|jsonc?|bicep|bicepparam)$/i.test(path) && lastPartOf(path) !== projectFileName;
}

/** `asked` fills with the paths that are read. */
export function filesOf({ files, unreadable }: Source): { files: CodeFiles; asked: ReadonlySet<string> } {
  const asked = new Set<string>();
  const all = [...files.keys(), ...(unreadable?.keys() ?? [])];
  const read = (path: string): string | undefined => {
    asked.add(path);
    return files.get(path);
  };
  const paths = all.filter((path) => isCodePath(path) && lastPartOf(path) !== manifestName).sort();
  const characters = [...files.values()].reduce((sum, { length }) => sum + length, 0);
  return { files: { paths, characters, read, problemWith: (path) => unreadable?.get(path) }, asked };
}
