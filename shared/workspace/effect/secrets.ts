import { contentOf } from '../../code/read/content';
import type { ResourceInstance } from '../../code/resource-instance';
import { Unknown, type Datum } from '../../evaluate/datum';
import { piecesOf, unknownIn } from '../../evaluate/datum-paths';
import { HiddenValue, type HiddenFacts } from '../../evaluate/hidden-value';
import { knownValues, valueOf } from '../../schedule/field';
import { namesReferredTo } from '../../schedule/secrets';
import { groupBy, unique } from '../../support/collections';
import { rememberingEach } from '../../support/remember';
import type { Compared } from './sides';
import { say, value, type Words } from './words';

// The settings show a secret by its name, so they are the same when only its value changes.

interface Use {
  readonly secret: HiddenValue;
  /** Where it is in its resource. */
  readonly path: string;
}

function collectUses(datum: Datum, path: string, uses: Use[]): Use[] {
  if (datum instanceof Unknown) {
    for (const [index, secret] of piecesOf(datum)
      .filter((piece) => piece instanceof HiddenValue)
      .entries())
      uses.push({ secret, path: `${path} ${index}` });
  } else if (typeof datum === 'object' && datum !== null) {
    for (const [key, inner] of Object.entries(datum))
      if (typeof inner === 'object') collectUses(inner, `${path}.${key}`, uses);
  }
  return uses;
}

const usesIn = rememberingEach(({ body, address, provider }: ResourceInstance) =>
  collectUses(body, address, collectUses(provider?.secret ?? null, 'provider', [])),
);

function usesOf({ member: { code } }: Compared): Use[] {
  return code ? [code.resource, ...code.attached.map(({ resource }) => resource)].flatMap(usesIn) : [];
}

const secretsBehind = ({ from }: HiddenFacts): HiddenValue[] =>
  piecesOf(from ?? null).filter((piece) => piece instanceof HiddenValue);

/** A value that one side does not have, such as one in a var-file that Git ignores, is not known to differ. */
function hasChanged({ facts: old }: HiddenValue, { facts: fresh }: HiddenValue): boolean {
  const [before, after] = [old.value(), fresh.value()];
  if (!unknownIn([before, after])) return contentOf(before) !== contentOf(after);
  if (old.code?.replace(/\s/g, '') !== fresh.code?.replace(/\s/g, '')) return true;
  const [were, are] = [secretsBehind(old), secretsBehind(fresh)];
  return were.some((secret, index) => are[index] !== undefined && hasChanged(secret, are[index]));
}

function changedValues(before: Compared, after: Compared): Words[] {
  // A resource may have another address on the other side, and a secret that is not computed is known by its source.
  const keyOf = ({ secret: { cause, facts }, path }: Use): string =>
    facts.code === undefined && cause.name ? cause.source : `${cause.source} ${path.split('.').at(-1)}`;
  const old = groupBy(usesOf(before), keyOf);
  const changed = usesOf(after).filter((use) => {
    const alike = old.get(keyOf(use)) ?? [];
    const same = alike.filter(({ path }) => path === use.path);
    return (
      alike.length > 0 &&
      (same.length > 0 ? same : alike).every(({ secret }) => hasChanged(secret, use.secret))
    );
  });
  const sourcesOf = (isComputed: boolean): string[] =>
    unique(
      changed
        .filter(({ secret }) => (secret.facts.code !== undefined) === isComputed)
        .map(({ secret }) => secret.cause.source),
    );
  const plain = sourcesOf(false);
  return [
    ...plain.map((source) => say`The secret ${value(source)} has another value.`),
    ...sourcesOf(true)
      .filter((source) => !plain.includes(source))
      .map((source) => say`What is computed from the secret ${value(source)} changes.`),
  ];
}

/** For each name in what looks like a reference, whether it is one. */
function referencesOf({ member: { schedule, code }, programme }: Compared): Map<string, boolean> {
  const { kind, description, sharedTags = [], tags, runbook } = schedule;
  const pairs = [...knownValues([...sharedTags, ...tags]), ...(valueOf(runbook)?.parameters ?? [])];
  const texts = [...(kind === 'update-manager' ? [] : [description]), ...pairs.map((pair) => pair.value)];
  const isSecret = (name: string): boolean =>
    code ? code.secrets.has(name) : programme.project?.file.secrets?.includes(name) === true;
  return new Map(texts.flatMap(namesReferredTo).map((name) => [name, isSecret(name)]));
}

function changedMeanings(before: Compared, after: Compared): Words[] {
  const old = referencesOf(before);
  return [...(old.size > 0 ? referencesOf(after) : [])]
    .filter(([name, isSecret]) => old.get(name) === !isSecret)
    .map(([name, isSecret]) =>
      isSecret
        ? say`The text that names ${value(name)} now refers to that secret, so Azure gets its value.`
        : say`${value(name)} is no longer a secret, so Azure gets the reference to it as plain text.`,
    );
}

/** A sentence for each secret that changes. None holds a value, or anything that is made from one. */
export function compareSecrets(before: Compared, after: Compared): Words[] {
  return [...changedValues(before, after), ...changedMeanings(before, after)];
}
