import { remove, setTo } from '../../diagnostics/finding';
import { within, type Origin } from '../../diagnostics/origin';
import { guidPattern, regionName, regionPattern, resourceGroupPattern } from '../../schedule/azure-names';
import { invalid, known, type Field } from '../../schedule/field';
import type { Pair } from '../../schedule/model';
import { matchSpelling, nearestSpelling } from '../../support/spelling';
import { listInWords, quoted } from '../../support/words';
import type { PairsEntry } from '../schema';

export type Reader<T> = (text: string, origin: Origin) => Field<T>;

/** Reads each item of a list, leaving out blank ones. */
export function readEach<T>(
  items: readonly (string | number)[] | undefined,
  origin: Origin,
  read: Reader<T>,
): Field<T>[] {
  return (items ?? []).flatMap((item, index) => {
    const text = String(item).trim();
    return text ? [read(text, within(origin, index))] : [];
  });
}

/** Reads a value that may be absent or blank. */
export function readOptional<T>(
  text: string | null | undefined,
  origin: Origin,
  read: Reader<T>,
): Field<T | null> {
  return text?.trim() ? read(text.trim(), origin) : known(null, origin);
}

/** One of a fixed set, in any letter case. `what` is a noun with its article. */
export function choiceOf<T extends string>(choices: readonly T[], what: string): Reader<T> {
  return (text, origin) => {
    const choice = matchSpelling(text, choices);
    if (choice) return known(choice, origin);
    const near = nearestSpelling(text, choices);
    const inList = origin.kind === 'project' && typeof origin.path.at(-1) === 'number';
    return invalid(
      text,
      origin,
      `${quoted(text)} is not ${what}. Use ${listInWords(choices, 'or')}.`,
      near ? [setTo(`Use ${near}`, origin, near)] : inList ? [remove('Remove it', origin)] : [],
    );
  };
}

export function matching(
  pattern: RegExp,
  complaint: string,
  tidy = (text: string): string => text,
): Reader<string> {
  return (text, origin) =>
    pattern.test(tidy(text))
      ? known(tidy(text), origin)
      : invalid(text, origin, `${quoted(text)} ${complaint}`);
}

export const readSubscription: Reader<string> = matching(
  guidPattern,
  'is not a subscription ID. Use the GUID, not the name.',
  (text) => text.toLowerCase().replace(/^\/subscriptions\//, ''),
);

export const readResourceGroup: Reader<string> = matching(
  resourceGroupPattern,
  'is not a resource group name. Use up to 90 letters, digits and _ - . ( ), with no full stop at the end.',
);

export const readRegion: Reader<string> = matching(
  regionPattern,
  'is not a region. Use a name like westeurope.',
  regionName,
);

export function readTags(tags: PairsEntry | undefined, origin: Origin): Field<Pair>[] {
  return Object.entries(tags ?? {}).map(([name, written]) => {
    const place = within(origin, name);
    const value = String(written);
    if (!/^[^<>%&\\?/\p{Cc}]{1,512}$/u.test(name) || !name.trim()) {
      const reason = `Azure refuses the tag name ${quoted(name)}. Use 1 to 512 characters, without < > % & \\ ? or /.`;
      return invalid(name, place, reason, [remove('Remove the tag', place)]);
    }
    if (value.length > 256) {
      return invalid(
        value,
        place,
        `The value of tag ${quoted(name)} is longer than Azure's limit of 256 characters.`,
      );
    }
    return known({ name, value }, place);
  });
}
