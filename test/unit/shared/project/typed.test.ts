import { expect, it } from 'vitest';
import { readSchedule } from '../../../../shared/project/read/schedule';
import { separatorsOf } from '../../../../shared/project/typed';
import { knownValues } from '../../../../shared/schedule/field';
import { itemsIn } from '../../../../shared/support/typed-list';
import { parseAmount } from '../../../../shared/time/length';
import { zoneMeant } from '../../../../shared/time/zone-search';
import { schedule } from '../../../support/projects';

it.each([
  ...['180', '3h', '3 H', '3:00', '03:00:00', '3 hours', 'PT3H', '2h 60m'].map((text) => [
    text,
    'minutes',
    180,
  ]),
  ...['2h30', '2 h 30 min', '2.5h', '2,5 h', '2:30 h', 'PT2H30M'].map((text) => [text, 'minutes', 150]),
  ['2d', 'hours', 48],
  ['6 weeks', 'days', 42],
  ['+4', 'days', 4],
  ['-2', 'days', -2],
  ...['', '3:0', '3:75', '3 months', 'P3M', '1,000', '1e2', '3h x'].map((text) => [text, 'minutes', null]),
  ['3h', undefined, null],
])('takes %j in %s for %s', (text, unit, amount) => {
  expect(parseAmount(text, unit)).toBe(amount);
});

it.each([
  ['New York', 'America/New_York'],
  [' são paulo ', 'America/Sao_Paulo'],
  ['Pacific time', 'America/Los_Angeles'],
  ['india', 'Asia/Kolkata'],
  ['los ang', 'America/Los_Angeles'],
  ['W. Europe Standard Time', 'W. Europe Standard Time'],
  ...['', 'ind', 'australia', 'IST', 'UTC+5', 'Mordor'].map((text) => [text, undefined]),
])('takes the zone %j for %s', (text, zone) => {
  expect(zoneMeant(text)).toBe(zone);
});

it.each([
  [['tags', 'ring'], 'prod, test ,', ['prod', 'test']],
  [['tags', 'exclude'], 'on hold, "Sales, EMEA"', ['on hold', 'Sales, EMEA']],
  [['tags', 'size'], '15" screen, 17" screen', ['15" screen', '17" screen']],
  [['windows', 'exclude'], '5034441 KB 5034442;kb3', ['5034441', 'KB 5034442', 'kb3']],
  [
    ['locations'],
    'westeurope uksouth, East US 2, westus 3',
    ['westeurope', 'uksouth', 'East US 2', 'westus 3'],
  ],
  [['resourceGroups'], '"rg-a", "rg-b" rg-c', ['rg-a', 'rg-b', 'rg-c']],
])('splits %j', (field, text, items) => {
  expect(itemsIn(text, separatorsOf(field))).toEqual(items);
});

it('reads several updates in one item of the file as several', () => {
  const { updates } = readSchedule(
    schedule({
      windows: { exclude: ['5034441 5034442', 'KB1, KB 2', 'the bad one'] },
      linux: { exclude: ['kernel*, docker-ce', 'curl = 7'] },
    }),
    0,
  );
  expect(updates.map(({ exclude }) => knownValues(exclude))).toEqual([
    ['5034441', '5034442', '1', '2', 'the bad one'],
    ['kernel*', 'docker-ce', 'curl = 7'],
  ]);
});
