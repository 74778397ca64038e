import { findZone, suggestZone, zoneChoice, zoneChoices, zoneNamed, type ZoneChoice } from './zone-names';

const plain = (text: string): string =>
  text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase().replaceAll('_', ' ').trim();

/** The zone of a whole IANA or Windows name. One-word aliases, such as CET or Japan, are only search terms. */
export function zoneSpeltOut(text: string): string | undefined {
  return /[/ ]|^utc/i.test(text.trim()) ? findZone(text)?.name : undefined;
}

const fitsWords = ({ name, windows }: ZoneChoice, words: readonly string[]): boolean =>
  words.every((word) => plain(`${name} ${windows}`).includes(word));

/**
 * The one zone that the text can mean: by its whole name, its city, its Windows name without "Standard Time", or as
 * the only match. A whole name stays as it is spelt.
 */
export function zoneMeant(text: string): string | undefined {
  if (zoneSpeltOut(text)) return text.trim();
  const query = plain(text);
  const cities = zoneChoices.filter(({ city }) => plain(city) === query);
  const windows = findZone(`${query.replace(/ time$/, '')} standard time`);
  if (cities.length === 0 && windows) return windows.name;
  // UTC+1 is a part of UTC+10.
  const matches = /\d/.test(query) ? [] : zoneChoices.filter((each) => fitsWords(each, query.split(/\s+/)));
  const [only, other] = cities.length > 0 ? cities : matches;
  // A few letters are more likely an abbreviation than a part of a name.
  return !other && (cities.length > 0 || query.length > 4) ? only?.name : undefined;
}

/** Zones by city, IANA name or Windows name, the likeliest first. */
export function searchZones(text: string): ZoneChoice[] {
  const query = plain(text);
  const words = query.split(/\s+/);
  const named = findZone(suggestZone(query) ?? query)?.name;
  const rank = ({ name, city, windows }: ZoneChoice): number => {
    const standsForWindowsName = zoneNamed(windows).name === name;
    return [
      plain(name) === query || plain(city) === query,
      standsForWindowsName && plain(windows) === `${query} standard time`,
      name === named && query.length <= 4,
      plain(city).startsWith(query),
      standsForWindowsName,
      true,
    ].indexOf(true);
  };
  const exact = zoneSpeltOut(text);
  const similar = zoneChoices
    .filter(({ name }) => name !== exact)
    .filter((choice) => choice.name === named || fitsWords(choice, words))
    .map((choice) => ({ choice, rank: rank(choice) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ choice }) => choice);
  return exact ? [zoneChoice(exact), ...similar] : similar;
}
