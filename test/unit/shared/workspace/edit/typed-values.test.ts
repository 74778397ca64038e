import { expect, it } from 'vitest';
import { readTypedEdit } from '../../../../../shared/workspace/edit/typed-values';
import { schedule } from '../../../../support/projects';

const entry = schedule({ windows: { exclude: ['1 2', 'KB3'] }, scopes: [{ name: 'all' }] });

it.each([
  ['durationMinutes=3h', 180],
  ['durationMinutes=3:00', 180],
  ['timeZone=New York', 'America/New_York'],
  ['localTime=10pm', '22:00'],
  ['windows.include=5034441 5034442', ['5034441', '5034442']],
  ['windows.exclude-=2 KB 3', ['1']],
  ['scopes.0.locations=westeurope uksouth', ['westeurope', 'uksouth']],
  ['scopes.0.tags.env=prod, "Sales, EMEA"', ['prod', 'Sales, EMEA']],
  ['tags.durationMinutes=3h', '3h'],
])('takes %s as the forms do', (assignment, value) => {
  expect(readTypedEdit([assignment], entry).values[0].value).toEqual(value);
});
