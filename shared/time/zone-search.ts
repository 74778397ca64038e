import { findZone, suggestZone, zoneChoice, zoneChoices, zoneNamed, type ZoneChoice } from './zone-names';

const plain = (text: string): string =>
  text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase().replaceAll('_', ' ').trim();

/** The zone of a whole IANA or Windows name. One-word aliases, such as CET or Japan, are only search terms. */
export function zoneSpeltOut(text: string): string | undefined {
  return /[/ ]|^utc/i.test(text.trim()) ? findZone(text)?.name : undefined;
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
    .filter(
      ({ name, windows }) =>
        name === named || words.every((word) => plain(`${name} ${windows}`).includes(word)),
    )
    .map((choice) => ({ choice, rank: rank(choice) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ choice }) => choice);
  return exact ? [zoneChoice(exact), ...similar] : similar;
}
