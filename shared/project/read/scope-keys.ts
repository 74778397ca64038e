import { z } from 'zod';
import { remove, type Fix } from '../../diagnostics/finding';
import { within, type Origin } from '../../diagnostics/origin';
import { invalid, type Field } from '../../schedule/field';
import { isRecord, type Json, type JsonPath } from '../../support/json';
import { matchSpelling, nearestSpelling } from '../../support/spelling';
import { listInWords, quoted } from '../../support/words';
import { isScopeEntry, knownKeys, type ScopeEntry } from '../schema';

/** The portal and azurerm have other words for some filters. */
const otherNames: Readonly<Record<string, string>> = {
  os: 'osTypes',
  resourceType: 'machineTypes',
  resourceTypes: 'machineTypes',
  region: 'locations',
  regions: 'locations',
  tagFilter: 'tagOperator',
  subscriptionId: 'subscriptions',
};

function meantBy(key: string, keys: readonly string[]): string | undefined {
  const other = otherNames[matchSpelling(key, Object.keys(otherNames)) ?? ''];
  return nearestSpelling(key, keys) ?? matchSpelling(`${key}s`, keys) ?? keys.find((each) => each === other);
}

/** A fix must leave a file that opens, so it is offered only if the value fits the other key, alone or as a list. */
function renaming(
  entry: ScopeEntry,
  part: JsonPath,
  key: string,
  meant: string,
  value: Json,
  origin: Origin,
): Fix[] {
  const fits = (each: Json): boolean =>
    isScopeEntry(part.length > 0 ? { adopt: { ...entry.adopt, [meant]: each } } : { [meant]: each });
  const fitting = [value, [value]].find(fits);
  if (fitting === undefined) return [];
  const edits = [
    { origin: within(origin, ...part, meant), value: fitting },
    { origin: within(origin, ...part, key), value: undefined },
  ];
  return [{ label: `Rename it to ${quoted(meant)}`, edits }];
}

/** Elsewhere an unknown key is ignored. Here it may be a filter, without which the scope takes in more machines. */
export function unknownKeyIn(entry: ScopeEntry, origin: Origin): Field<never> | undefined {
  const parts = [
    {
      part: [],
      object: entry,
      keys: knownKeys.scope,
      risk: 'If it were ignored, the scope could take in more machines than you mean.',
    },
    {
      part: ['adopt'],
      object: entry.adopt,
      keys: knownKeys.adopt,
      risk: 'If it were ignored, another assignment could be adopted.',
    },
  ];
  for (const { part, object, keys, risk } of parts) {
    const written = new Map<string, unknown>(Object.entries(isRecord(object) ? object : {}));
    const key = [...written.keys()].find((each) => !keys.includes(each) && written.get(each) !== undefined);
    if (key === undefined) continue;
    const value = z.json().safeParse(written.get(key)).data ?? null;
    const [place, meant] = [within(origin, ...part, key), meantBy(key, keys)];
    const renames =
      meant && written.get(meant) === undefined ? renaming(entry, part, key, meant, value, origin) : [];
    const advice = meant
      ? `${renames.length > 0 ? 'Rename it to' : 'Move its values to'} ${quoted(meant)}.`
      : `Remove it, or use ${listInWords(keys, 'or')}.`;
    const fixes = meant ? renames : [remove('Remove the key', place)];
    return invalid(
      value,
      place,
      `A scope${part.length > 0 ? "'s adopt" : ''} has no key ${quoted(key)}. ${risk} ${advice}`,
      fixes,
    );
  }
  return undefined;
}
