import { nearestSpelling } from '../support/spelling';
import { minuteMs } from './calendar';
import type { ZonePeriod, Zone } from './zone';
import generated from './zone-table.json';

/** Written by build/generate-zones.ts. */
export interface ZoneTable {
  readonly version: string;
  /** Each is "states|sequence|gaps": the offsets in use, which one each period has, and minutes between them. */
  readonly rules: readonly string[];
  readonly zones: Readonly<Record<string, ZoneEntry>>;
  /** Each Windows name with the IANA zone that stands for it. */
  readonly windows: Readonly<Record<string, string>>;
}

export interface ZoneEntry {
  readonly rules: number;
  /** The accepted Windows name whose clocks are nearest. */
  readonly windows: string;
  /** The accepted Automation name whose clocks are nearest, where it is not the zone's own. */
  readonly automation?: string;
  /** Set on old spellings, which open but are not offered. */
  readonly alias?: boolean;
}

const table: ZoneTable = generated;
export const zoneTableVersion: string = table.version;

const key = (name: string): string =>
  name
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, ' ');
const ianaNames = new Map([
  ...Object.entries(table.windows).map(([windows, iana]) => [key(windows), iana] as const),
  ...Object.keys(table.zones).map((iana) => [key(iana), iana] as const),
]);
const unpacked = new Map<string, Zone>();

function entryOf(iana: string): ZoneEntry {
  const entry = table.zones[iana];
  if (!entry) throw new Error(`The zone table lacks ${iana}`);
  return entry;
}

function unpack(rules: string): Zone['periods'] {
  const [states = [], sequence = [], gaps = []] = rules.split('|').map((part) => part.split(' '));
  let from = 0;
  const [first, ...rest] = sequence.map((state, index): ZonePeriod => {
    const [abbreviation = '', offset] = (states[Number(state)] ?? '').split(',');
    from += parseInt(gaps[index] ?? '0', 36) * minuteMs;
    return { from, abbreviation, offsetMinutes: Number(offset) };
  });
  if (!first) throw new Error('The zone table holds an empty rule');
  return [first, ...rest];
}

/** A zone that the table is known to hold. */
export function zoneNamed(name: string): Zone {
  const iana = unpacked.has(name) ? name : (ianaNames.get(key(name)) ?? name);
  const zone = unpacked.get(iana) ?? { name: iana, periods: unpack(table.rules[entryOf(iana).rules] ?? '') };
  unpacked.set(iana, zone);
  return zone;
}

/** The zone of an IANA or Windows name, in any letter case. */
export function findZone(name: string): Zone | undefined {
  return ianaNames.has(key(name)) ? zoneNamed(name) : undefined;
}

export function windowsNameOf(zone: Zone): string {
  return entryOf(zone.name).windows;
}

export function automationNameOf(zone: Zone): string {
  return entryOf(zone.name).automation ?? zone.name;
}

/** "Berlin", "New York", "UTC". */
export function cityOf(iana: string): string {
  // The sign in Etc/GMT+5 is the reverse of the offset's, so the name alone would mislead.
  if (/^Etc\/GMT[+-]/.test(iana)) return iana;
  return iana.slice(iana.lastIndexOf('/') + 1).replaceAll('_', ' ');
}

export interface ZoneChoice {
  readonly name: string;
  readonly city: string;
  readonly windows: string;
}

export function zoneChoice(name: string): ZoneChoice {
  return { name, city: cityOf(name), windows: entryOf(name).windows };
}

export const zoneChoices: readonly ZoneChoice[] = Object.entries(table.zones)
  .filter(([, entry]) => !entry.alias)
  .map(([name]) => zoneChoice(name));

const abbreviations = new Map(
  Object.entries({
    'America/New_York': ['est', 'edt', 'et'],
    'America/Chicago': ['cst', 'cdt', 'ct'],
    'America/Denver': ['mst', 'mdt', 'mt'],
    'America/Los_Angeles': ['pst', 'pdt', 'pt'],
    'Europe/London': ['bst'],
    'Europe/Berlin': ['cet', 'cest'],
    'Australia/Sydney': ['aest', 'aedt'],
  }).flatMap(([iana, names]) => names.map((name) => [name, iana] as const)),
);

/** The zone probably meant by a city, an abbreviation or a misspelt name. */
export function suggestZone(text: string): string | undefined {
  // UTC+1 and UTC-11 are spelt alike and half a day apart.
  if (/\d/.test(text)) return undefined;
  return (
    abbreviations.get(key(text)) ??
    zoneChoices.find((choice) => key(choice.city) === key(cityOf(text)))?.name ??
    nearestSpelling(text, [...Object.keys(table.zones), ...Object.keys(table.windows)])
  );
}
