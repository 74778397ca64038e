import { expect, it } from 'vitest';
import { parseInstant, parseWallTime } from '../../../../shared/time/parse';

it.each([
  '2027-01-16T22:00',
  '2027-01-16 22:00',
  '2027-01-16t22:00:00',
  '2027-01-16T22:00:00.000',
  ' 2027/1/16 22:00 ',
  '16.01.2027 22:00',
  '1/16/2027 10:00 PM',
  '16 Jan 2027, 22:00',
  'January 16, 2027 10:00pm',
])('reads %j as 16 January, 22:00', (text) => {
  expect(parseWallTime(text)).toEqual({ time: Date.UTC(2027, 0, 16, 22) });
});

it.each([
  ['01/02/2027 22:00', 'day first or month first', ['2027-02-01T22:00', '2027-01-02T22:00']],
  ['2027-01-16', 'no time of day', ['2027-01-16T00:00']],
  ['2027-01-16T22:00:00Z', 'UTC offset', ['2027-01-16T22:00']],
  ['2027-01-16T22:00+02:00', 'UTC offset', ['2027-01-16T22:00']],
  ['2027-01-16T22:00:30', 'seconds', ['2027-01-16T22:00']],
  ['2027-01-16T24:00', 'no such time', []],
  ['2027-02-30T22:00', 'not a date', []],
  ['banana', 'not a date', []],
])('refuses %j and names the cause', (text, cause, suggestions) => {
  expect(parseWallTime(text)).toEqual({ problem: expect.stringContaining(cause), suggestions });
});

it('reads an instant without an offset as UTC, and never completes one from the clock', () => {
  expect(parseInstant('2027-01-01')).toBe(Date.UTC(2027, 0));
  expect(parseInstant('2027-01-01T02:00+02:00')).toBe(Date.UTC(2027, 0));
  expect(parseInstant('12:00')).toBeNull();
});
