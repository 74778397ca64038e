import fc from 'fast-check';
import moment from 'moment-timezone';
import { expect, it } from 'vitest';
import { offsetAt } from '../../../../shared/time/zone';
import {
  automationNameOf,
  findZone,
  suggestZone,
  windowsNameOf,
  zoneChoices,
  zoneNamed,
  zoneTableVersion,
} from '../../../../shared/time/zone-names';
import { searchZones } from '../../../../shared/time/zone-search';
import { instantIn } from '../../../support/oracle';

it('holds the offsets of the IANA release that it was made from', () => {
  expect(zoneTableVersion).toBe(moment.tz.dataVersion);
  fc.assert(
    fc.property(fc.constantFrom(...zoneChoices), fc.noBias(instantIn(1980, 2099)), ({ name }, instant) => {
      expect(offsetAt(zoneNamed(name), instant) + moment.tz.zone(name).utcOffset(instant)).toBe(0);
    }),
    { numRuns: 3000 },
  );
});

it.each([
  ['europe/berlin', 'Europe/Berlin'],
  ['America/New York', 'America/New_York'],
  ['w. europe standard time', 'Europe/Berlin'],
  ['India Standard Time', 'Asia/Kolkata'],
  ['EST', undefined],
  ['constructor', undefined],
])('finds %j as %s', (text, name) => {
  expect(findZone(text)?.name).toBe(name);
});

it.each([
  ['EST', 'America/New_York'],
  ['Berlin', 'Europe/Berlin'],
  ['Europe/Berln', 'Europe/Berlin'],
  ['Mars/Olympus', undefined],
])('for %j suggests %s', (text, name) => {
  expect(suggestZone(text)).toBe(name);
});

it.each([
  ['Europe/Kyiv', 'FLE Standard Time', 'Europe/Kiev'],
  ['Australia/Melbourne', 'AUS Eastern Standard Time', 'Australia/Sydney'],
  ['Asia/Calcutta', 'India Standard Time', 'Asia/Kolkata'],
  // British Columbia no longer changes its clocks, so Pacific Standard Time would be an hour out each winter.
  ['America/Vancouver', 'Yukon Standard Time', 'America/Vancouver'],
])('gives Azure %s as %s or %s', (name, windows, automation) => {
  expect([windowsNameOf(zoneNamed(name)), automationNameOf(zoneNamed(name))]).toEqual([windows, automation]);
});

it.each([
  ['eastern', 'America/New_York'],
  ['india', 'Asia/Kolkata'],
  ['São Paulo', 'America/Sao_Paulo'],
  ['cet', 'Europe/Berlin'],
  ['w. europe', 'Europe/Berlin'],
  ['syd', 'Australia/Sydney'],
  ['utc', 'UTC'],
])('searching for %j finds %s first', (query, name) => {
  expect(searchZones(query)[0].name).toBe(name);
});

it('finds the zone of every Windows name first', () => {
  const names = [...new Set(zoneChoices.map(({ windows }) => windows))];
  expect(names.filter((name) => searchZones(name)[0].windows !== name)).toEqual([]);
  expect(searchZones('Pacific Standard Time')[0].name).toBe('America/Los_Angeles');
});
