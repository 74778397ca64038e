import { parseJsonSyntax } from '../../evaluate/terraform/json-syntax';
import type { Source } from '../../modules/tree/tree';
import { lastPartOf } from '../../support/paths';
import { parseHcl } from '../../syntax/hcl/parse';
import type { Root, RootInputs } from '../resource-instance';

// One root is often deployed several times, each with its own var-file, and only one of them has been read.

export interface Environment {
  readonly inputs: RootInputs;
  /** Undefined for the root without the inputs that were chosen. That stands for environments that are in no file. */
  readonly varFile: string | undefined;
}

/** The variables that a Terraform var-file sets. */
export function variablesIn(path: string, { files }: Source): Set<string> {
  const text = files.get(path) ?? '';
  const { items } = path.endsWith('.json') ? parseJsonSyntax(text, path) : parseHcl(text, path);
  return new Set(items.flatMap((item) => (item.kind === 'attribute' ? item.name : [])));
}

const sampleName = /(^|[^a-z])(example|sample|template)s?[^a-z]/i;

/** Of several var-files, the last names the environment, and those before it are common to all. */
export function otherEnvironments(
  root: Root,
  { varFiles, values }: RootInputs,
  source: Source,
): Environment[] {
  const [common, own] = [varFiles.slice(0, -1), varFiles.at(-1)];
  const ownNames = own === undefined || root.language === 'arm' ? undefined : variablesIn(own, source);
  // A file with other variables, such as secrets or a backend's settings, is no alternative to the chosen one.
  const isAlternative = (path: string): boolean =>
    root.language === 'arm' ||
    [...variablesIn(path, source)].some((name) => root.takes?.(name) && (ownNames?.has(name) ?? true));
  const inputsWith = (varFile: string): RootInputs => {
    const names = root.language === 'arm' ? undefined : variablesIn(varFile, source);
    const left = Object.entries(values).filter(([name]) => names && !names.has(name));
    return { varFiles: [...common, varFile], values: Object.fromEntries(left) };
  };
  const named = root.varFiles.offered
    .filter((path) => (root.language === 'arm' || !sampleName.test(lastPartOf(path))) && isAlternative(path))
    .map((varFile) => ({ varFile, inputs: inputsWith(varFile) }));
  const hasChoices = own !== undefined || Object.keys(values).length > 0;
  return hasChoices ? [...named, { varFile: undefined, inputs: { varFiles: common, values: {} } }] : named;
}

/**
 * Those that can be read whole. Files that set different variables are deployed together, and unless the
 * user has chosen some, nothing says which with which.
 */
export function wholeEnvironments(root: Root, inputs: RootInputs, source: Source): Environment[] {
  const named = otherEnvironments(root, inputs, source).filter(({ varFile }) => varFile !== undefined);
  if (root.language === 'arm' || inputs.varFiles.length > 0) return named;
  const sets = named.map(({ varFile = '' }) => variablesIn(varFile, source));
  const areRivals = sets.every((one) => sets.every((other) => [...one].some((name) => other.has(name))));
  return areRivals ? named : [];
}
