import type { Unknown } from '../../evaluate/datum';
import { piecesOf } from '../../evaluate/datum-paths';
import { isPlainSecret } from '../../evaluate/hidden-value';
import { toSnakeCase } from '../../modules/tree/principles';
import { referenceTo, secretNameOf } from '../../schedule/secrets';
import type { Place } from '../../support/place';
import { firstFreeName } from '../../support/words';
import type { CodeSecret } from '../code-schedule';

/** Its text is known but for secrets. */
export const lacksOnlySecrets = (text: Unknown): boolean =>
  piecesOf(text).every((piece) => typeof piece === 'string' || piece.cause.kind === 'secret');

/** What is computed from a secret has no name in the code, so it is named after where it is used too. */
function nameFor(value: Unknown, key: string): string {
  const own = value.cause.kind === 'secret' ? secretNameOf(toSnakeCase(value.cause.name)) : '';
  const use = toSnakeCase(key) || 'text';
  if (!own) return use;
  return isPlainSecret(value) ? own : `${own}_in_${use}`;
}

/** The text with a reference for each secret, which is added to `secrets`. `key` and `place` say where it is used. */
export function withReferences(
  text: Unknown,
  key: string,
  place: Place,
  secrets: Map<string, CodeSecret>,
): string {
  const spell = (value: Unknown): string => {
    const isTaken = (name: string): boolean => (secrets.get(name)?.value ?? value) !== value;
    const name = firstFreeName(nameFor(value, key), isTaken);
    if (!secrets.has(name)) secrets.set(name, { value, usedAt: place });
    return referenceTo(name);
  };
  return piecesOf(text)
    .map((piece) => (typeof piece === 'string' ? piece : spell(piece)))
    .join('');
}
