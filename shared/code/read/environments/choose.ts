import type { RootChoices, RootEnvironment, RootInputs } from '../../resource-instance';
import { doubtsFrom } from './doubt';

// Which environments of a root are shown, given what lies in its files and what the user has chosen.

export interface Environment {
  /** Undefined for the root with only the files that Terraform loads by itself. */
  readonly name: string | undefined;
  readonly inputs: RootInputs;
  /** The files among its inputs that no other environment has. */
  readonly own: readonly string[];
}

/** A root, with the environments that its files show. */
export interface RootOffer extends Pick<RootEnvironment, 'path' | 'language'> {
  /** At least one. */
  readonly environments: readonly Environment[];
  /** Every var-file or parameter file that could be chosen for it. */
  readonly files: readonly string[];
  /** Whether a file that the user names means anything to this root. */
  readonly takes: (path: string) => boolean;
  /** The variables that a file sets, each with its text if that is a plain string. ARM's are in lower case. */
  readonly valuesIn: (path: string) => ReadonlyMap<string, string | undefined>;
}

export const noInputs: RootInputs = { varFiles: [], values: {} };
export const withoutFiles: Environment = { name: undefined, inputs: noInputs, own: [] };

export const plainOffer = (path: string, language: RootOffer['language']): RootOffer => ({
  path,
  language,
  environments: [withoutFiles],
  files: [],
  takes: () => false,
  valuesIn: () => new Map(),
});

/** Those that the project file names, and the others that use none of their files. */
function withNamed({ environments }: RootOffer, named: RootChoices['environments']): readonly Environment[] {
  if (!named?.size) return environments;
  const usersOf = (path: string): number =>
    [...named.values()].filter(({ varFiles }) => varFiles.includes(path)).length;
  const isFree = ({ name, own }: Environment): boolean =>
    name !== undefined && !named.has(name) && own.every((path) => usersOf(path) === 0);
  return [
    ...Array.from(named, ([name, inputs]) => ({
      name,
      inputs,
      own: inputs.varFiles.filter((path) => usersOf(path) === 1),
    })),
    ...environments.filter(isFree),
  ];
}

const withValues = (each: Environment, values: RootInputs['values']): Environment => ({
  ...each,
  inputs: { ...each.inputs, values: { ...each.inputs.values, ...values } },
});

/** For each of the values that the environment sets too, whether it says the same. */
function agreement(
  offer: RootOffer,
  { inputs }: Environment,
  values: RootInputs['values'],
): Map<string, boolean> {
  return new Map(
    Object.entries(values).flatMap(([name, text]) => {
      if (Object.hasOwn(inputs.values, name)) return [[name, inputs.values[name] === text] as const];
      const key = offer.language === 'arm' ? name.toLowerCase() : name;
      const set = inputs.varFiles.map(offer.valuesIn).findLast((each) => each.has(key));
      return set ? [[name, set.get(key) === text] as const] : [];
    }),
  );
}

/** `--var env=prod` means the environment that says so. A value that none sets is for all of them. */
function chosenByValues(
  offer: RootOffer,
  all: readonly Environment[],
  values: RootInputs['values'],
): Environment[] {
  const answers = all.map((each) => [...agreement(offer, each, values).values()]);
  const agreeing = all.filter((_, at) => answers[at]?.length && answers[at].every(Boolean));
  if (agreeing.length > 0) return agreeing;
  // A template's only parameter file is always meant.
  const isSettled = all.length === 1 && (offer.language === 'arm' || all[0]?.name === undefined);
  if (isSettled || answers.flat().length === 0) return [...all];
  const paths = all.flatMap(({ inputs }) => inputs.varFiles);
  const doubts = doubtsFrom(paths, (path) => offer.valuesIn(path).keys());
  return [{ ...withoutFiles, inputs: { ...noInputs, ...doubts } }];
}

/** The files are read as they are given. They take the name of the environment that they belong to. */
function chosenByFiles(
  all: readonly Environment[],
  { environments }: RootChoices,
  varFiles: readonly string[],
): Environment[] {
  const named = all.filter(
    ({ name = '', inputs }) =>
      environments?.has(name) && varFiles.every((path) => inputs.varFiles.includes(path)),
  );
  if (named.length > 0) return named;
  const ownerOf = (path: string): Environment | undefined => all.find(({ own }) => own.includes(path));
  const name = varFiles.map(ownerOf).findLast(Boolean)?.name ?? varFiles.at(-1);
  return [{ name, inputs: { varFiles, values: {} }, own: varFiles }];
}

/** An environment that was not chosen takes the chosen files and values that are no other environment's own. */
function unchosen(
  offer: RootOffer,
  each: Environment,
  common: readonly string[],
  values: RootInputs['values'],
): Environment {
  const set = agreement(offer, each, values);
  const { inputs } = withValues(
    each,
    Object.fromEntries(Object.entries(values).filter(([name]) => !set.has(name))),
  );
  const added = common.filter((path) => !inputs.varFiles.includes(path));
  const doubts = Object.entries(inputs.doubts ?? {}).filter(([, path]) => !added.includes(path));
  return {
    ...each,
    inputs: {
      varFiles: [...added, ...inputs.varFiles],
      values: inputs.values,
      ...(doubts.length > 0 && { doubts: Object.fromEntries(doubts) }),
    },
  };
}

/** `others` are left out by the user's choice. No edit may change them unasked. */
export function environmentsOf(
  offer: RootOffer,
  choices: RootChoices,
): Record<'chosen' | 'others', RootEnvironment[]> {
  const { path, language } = offer;
  const { values } = choices;
  const all = withNamed(offer, choices.environments);
  const varFiles = choices.varFiles.filter(offer.takes);
  const chosen =
    varFiles.length > 0 ? chosenByFiles(all, choices, varFiles) : chosenByValues(offer, all, values);
  const common = varFiles.filter((file) => !all.some(({ own }) => own.includes(file)));
  // Where the files show no environment, the chosen ones say how the root is deployed.
  const others = all.filter(
    ({ name }) => !chosen.some((each) => each.name === name) && (name !== undefined || all.length > 1),
  );
  const isOneOfSeveral = chosen.length + others.length > 1;
  const placed = ({ name, inputs }: Environment): RootEnvironment => ({
    path,
    language,
    environment: name,
    inputs,
    isOneOfSeveral,
  });
  // A file that no environment has may be one itself, so it is common only beside another.
  const shared = common.length < varFiles.length ? common : common.slice(0, -1);
  return {
    chosen: chosen.map((each) => placed(withValues(each, values))),
    others: others.map((each) => placed(unchosen(offer, each, shared, values))),
  };
}
