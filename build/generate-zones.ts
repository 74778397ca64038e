// Writes shared/time/zone-table.json from the IANA data in moment-timezone, CLDR's Windows names,
// and the names that the azurerm provider accepts. Needs `terraform` on PATH.
import { writeFileSync } from 'node:fs';
import cldr from 'cldr-core/supplemental/windowsZones.json' with { type: 'json' };
import moment from 'moment-timezone';
import { minuteMs } from '../shared/time/calendar';
import { endOfZoneTable, offsetAt, periodsBetween, type ZonePeriod, type Zone } from '../shared/time/zone';
import type { ZoneEntry } from '../shared/time/zone-names';
import { askProviderForZones } from './provider-zones';

const releaseYear = parseInt(moment.tz.dataVersion);
const compared = { from: Date.UTC(releaseYear + 1, 0), to: Date.UTC(releaseYear + 11, 0) };
// In the IANA data these never change for summer, which is not what people who type them mean.
const misleading = new Set(['EST', 'MST', 'Factory']);

function load(name: string): Zone {
  const data = moment.tz.zone(name);
  if (!data) throw new Error(`No data for ${name}`);
  const periods = data.untils.map((until, index) => ({
    until,
    from: Math.max(0, Math.round((data.untils[index - 1] ?? 0) / minuteMs) * minuteMs),
    offsetMinutes: Math.round(-(data.offsets[index] ?? 0)) || 0,
    abbreviation: data.abbrs[index] ?? '',
  }));
  const [first, ...rest] = periods.filter(({ from, until }) => until > 0 && from < endOfZoneTable);
  if (!first) throw new Error(`No periods for ${name}`);
  return { name, periods: [first, ...rest] };
}

function pack({ periods }: Zone): string {
  const stateOf = (period: ZonePeriod): string => `${period.abbreviation},${period.offsetMinutes}`;
  const states = [...new Set(periods.map(stateOf))];
  const sequence = periods.map((period) => states.indexOf(stateOf(period)));
  const gaps = periods.map(({ from }, index) =>
    ((from - (periods[index - 1]?.from ?? 0)) / minuteMs).toString(36),
  );
  return [states, sequence, gaps].map((part) => part.join(' ')).join('|');
}

/** How far apart two zones' clocks are, summed over the compared years. */
function disagreement(a: Zone, b: Zone): number {
  const starts = [a, b].flatMap((zone) =>
    periodsBetween(zone, compared.from, compared.to).map(({ from }) => from),
  );
  starts.sort((x, y) => x - y);
  return starts.reduce(
    (sum, from, index) =>
      sum + Math.abs(offsetAt(a, from) - offsetAt(b, from)) * ((starts[index + 1] ?? compared.to) - from),
    0,
  );
}

const zones = new Map(
  moment.tz.names().flatMap((name) => (misleading.has(name) ? [] : [[name, load(name)] as const])),
);
const packed = new Map([...zones].map(([name, zone]) => [name, pack(zone)]));
const countryOf = new Map(
  moment.tz
    .countries()
    .flatMap((country) => moment.tz.zonesForCountry(country).map((name) => [name, country] as const)),
);
const isCurrent = (name: string): boolean => countryOf.has(name) || name === 'UTC';

// CLDR keeps old spellings, such as Asia/Calcutta.
function currentSpelling(name: string): string {
  if (isCurrent(name) || name.startsWith('Etc/')) return name;
  return (
    [...zones.keys()].find((other) => isCurrent(other) && packed.get(other) === packed.get(name)) ?? name
  );
}

const mappings = cldr.supplemental.windowsZones.mapTimezones.map(({ mapZone }) => ({
  windows: mapZone['_other'],
  isDefault: mapZone['_territory'] === '001',
  members: mapZone['_type']
    .trim()
    .split(' ')
    .flatMap((name) => [currentSpelling(name), name]),
}));
const windowsZones = new Map(
  mappings.filter(({ isDefault }) => isDefault).map(({ windows, members }) => [windows, members[0] ?? '']),
);
const cldrNameOf = (iana: string): string | undefined =>
  mappings.find(({ members }) => members.includes(iana))?.windows;

/** The accepted name with the nearest clocks; among equals, the one most closely related to the zone. */
function nearest(zone: Zone, accepted: ReadonlyMap<string, string>): string {
  const [cldrName, country] = [cldrNameOf(zone.name), countryOf.get(zone.name)];
  const ranked = [...accepted].flatMap(([name, iana]) => {
    const other = zones.get(iana);
    if (!other) return [];
    const relations = [
      name === zone.name || name === cldrName,
      packed.get(iana) === packed.get(zone.name),
      country !== undefined && countryOf.get(iana) === country,
      iana === windowsZones.get(cldrName ?? ''),
      iana.split('/')[0] === zone.name.split('/')[0],
    ];
    const kinship = relations.reduce((score, holds) => score * 2 + Number(holds), 0);
    return [{ name, apart: disagreement(zone, other), kinship }];
  });
  ranked.sort((a, b) => a.apart - b.apart || b.kinship - a.kinship);
  return ranked[0]?.name ?? zone.name;
}

const provider = askProviderForZones();
const forMaintenance = new Map([...windowsZones].filter(([name]) => provider.maintenance.includes(name)));
const forAutomation = new Map(provider.automation.map((name) => [name, name]));
const rules = [...new Set(packed.values())];

const entries = [...zones].map(([name, zone]): [string, ZoneEntry] => {
  const automation = nearest(zone, forAutomation);
  return [
    name,
    {
      rules: rules.indexOf(pack(zone)),
      windows: nearest(zone, forMaintenance),
      ...(automation !== name && { automation }),
      ...(!isCurrent(name) && { alias: true }),
    },
  ];
});

// One entry a line, so that a refresh reads as a diff.
const lines = (pairs: Iterable<readonly [string, unknown]>): string =>
  [...pairs].map(([name, value]) => `${JSON.stringify(name)}: ${JSON.stringify(value)}`).join(',\n');
writeFileSync(
  'shared/time/zone-table.json',
  `{
"version": ${JSON.stringify(moment.tz.dataVersion)},
"zones": {\n${lines(entries)}\n},
"windows": {\n${lines(windowsZones)}\n},
"rules": [\n${rules.map((rule) => JSON.stringify(rule)).join(',\n')}\n]
}\n`,
);
