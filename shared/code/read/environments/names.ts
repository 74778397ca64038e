import { folderOf, lastPartOf, routeBetween } from '../../../support/paths';

// What the path of a var-file says about it, by the habits of teams.

const stage =
  /^(dev|develop|development|test|tst|testing|qa|uat|sit|int|acc|stage|staging|stg|preprod|nonprod|prod|prd|production|live|sandbox|sbx|demo|dr)\d*$/;

const roles = {
  /** Nobody deploys it, or it configures the backend and sets no variable. */
  unused: /^(examples?|samples?|templates?|backends?|tfbackend)$/,
  /** It goes with some environment, and is none itself. */
  secret: /^(secrets?|credentials?|creds|sensitive|private)$/,
  /** It goes with every environment. */
  common: /^(common|defaults|base)$/,
  /** It is common, or is the environment of shared services. */
  shared: /^(shared|globals?)$/,
} as const;

export interface PathHints {
  readonly role: keyof typeof roles | undefined;
  /** The words that name a stage, such as `prod`. */
  readonly stages: readonly string[];
}

const wordsOf = (text: string): string[] => text.toLowerCase().split(/[^a-z\d]+/);

export const stagesIn = (text: string): string[] => wordsOf(text).filter((word) => stage.test(word));

/** Only the way from the root counts, so that a root in `examples` or `prod` has environments like any other. */
export function hintsOf(path: string, root: string): PathHints {
  const route = routeBetween(root, path);
  const folders = folderOf(route).toLowerCase().split('/');
  const words = wordsOf(lastPartOf(route));
  const isNamed = (name: RegExp): boolean => [...words, ...folders].some((word) => name.test(word));
  const isFixture = folders.some((folder) => /^(tests|fixtures?|testdata)$/.test(folder));
  const role = (['unused', 'secret', 'common', 'shared'] as const).find((each) => isNamed(roles[each]));
  return { role: isFixture ? 'unused' : role, stages: stagesIn(route) };
}
