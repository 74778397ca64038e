import fc from 'fast-check';
import { DateTime } from 'luxon';
import { expect, it } from 'vitest';
import { Agenda } from '../../../../shared/programme/agenda';
import { freezeStates } from '../../../../shared/programme/freezes/state';
import { readFreezes } from '../../../../shared/project/read/exceptions';
import { valueOf } from '../../../../shared/schedule/field';
import { describeFrozenTime } from '../../../../shared/schedule/freeze';
import { pausesOf } from '../../../../shared/schedule/pauses';
import { runsBetween } from '../../../../shared/schedule/runs';
import { dayOf } from '../../../../shared/time/calendar';
import { isoDay } from '../../../../shared/time/format';
import { zoneNamed } from '../../../../shared/time/zone-names';
import { projectAlone } from '../../../../shared/workspace/workspace';
import { now, project, schedule, weekly } from '../../../support/projects';

const programmeWith = (changes, freeze, settings = {}) =>
  projectAlone({ file: project([schedule(changes)], { freezes: [freeze], ...settings }) }).programme;
const saturdays = { start: '2027-01-02T00:30', durationMinutes: 120, recurrence: weekly(1, 'Saturday') };
const endOf2029 = Date.parse('2030-01-01');

// The window of 12 June 2027 is from 00:30 to 02:30 in Berlin, which is 22:30 to 00:30 in UTC.
it.each([
  ['2027-06-11T06:00Z', '2027-06-11T23:30Z', true],
  ['2027-06-11T06:00Z', '2027-06-11T22:30Z', false],
  ['2027-06-11T06:00Z', '2027-06-11T22:30:01Z', true],
  ['2027-06-11T06:00', '2027-06-11T23:30', false],
  ['2027-06-11', '2027-06-12T00:30', false],
  ['2027-06-11', '2027-06-11T24:00', false],
  ['2027-06-11', '12 Jun 2027 12:31 am', true],
  ['2027-06-12T02:30', '2027-06-12', false],
  ['2027-06-12T02:29', '2027-06-12', true],
  ['2027-06-11T17:29-07:00', '2027-06-11T18:00-07:00', true],
])('a freeze from %s to %s touches it: %s', (from, to, isTouched) => {
  const starts = isTouched ? [Date.parse('2027-06-11T22:30Z')] : [];
  const { timing } = programmeWith(saturdays, { from, to }).members[0];
  expect(pausesOf(timing).map(({ first }) => first.start)).toEqual(starts);
  const [drawn] = freezeStates(programmeWith(saturdays, { from, to, enforce: false }), now, endOf2029);
  expect(drawn.conflicts.flatMap(({ windows }) => windows.map(({ start }) => start))).toEqual(starts);
});

it('leaves out just the windows that meet it, in any zone and over a change of the clocks', () => {
  const zones = fc.constantFrom('Europe/Berlin', 'Pacific/Kiritimati', 'Pacific/Pago_Pago', 'Asia/Kathmandu');
  const suffixes = fc.constantFrom('', 'Z', '+14:00', '-12:00');
  const [start, days] = [DateTime.utc(2027, 3, 15), 50];
  const hours = fc.integer({ min: 1, max: 24 * 15 });
  const property = fc.property(
    zones,
    suffixes,
    hours,
    hours,
    fc.integer({ min: 4, max: 23 }),
    (zone, suffix, after, length, hour) => {
      const [from, to] = [after, after + length].map(
        (each) => start.plus({ hours: each, minutes: 30 }).toFormat("yyyy-MM-dd'T'HH:mm") + suffix,
      );
      const [begins, ends] = [from, to].map((text) => DateTime.fromISO(text, { zone }).toMillis());
      const first = DateTime.fromObject({ year: 2027, month: 3, day: 10, hour }, { zone });
      const all = Array.from({ length: days }, (_, index) => first.plus({ days: index }).toMillis());
      const daily = {
        timeZone: zone,
        start: first.toFormat("yyyy-MM-dd'T'HH:mm"),
        durationMinutes: 90,
        recurrence: { kind: 'daily' },
      };
      const { timing } = programmeWith(daily, { from, to }).members[0];
      expect(Array.from(runsBetween(timing, all[0], all[days - 1] + 1), (run) => run.start)).toEqual(
        all.filter((each) => each + 90 * 60_000 <= begins || each >= ends),
      );
    },
  );
  fc.assert(property, { seed: 3, numRuns: 60 });
});

it('keeps its times in each year', () => {
  const freeze = { from: '2027-12-31T22:00Z', to: '2028-01-01T00:00Z', yearly: true };
  const daily = { ...saturdays, recurrence: { kind: 'daily' } };
  const { timing } = programmeWith(daily, freeze, { pausesUntil: '2028-12-31' }).members[0];
  expect(pausesOf(timing).map(({ first, last }) => [first.start, last.start])).toEqual(
    ['2027-12-31T23:30Z', '2028-12-31T23:30Z'].map((each) => [Date.parse(each), Date.parse(each)]),
  );
});

it("marks the days that an instant has in the calendar's zone", () => {
  const programme = programmeWith(saturdays, { from: '2027-06-11T20:00Z', to: '2027-06-11T23:00Z' });
  const days = [10, 11, 12, 13].map((date) => dayOf(Date.UTC(2027, 5, date)));
  const marked = (zone) => {
    const agenda = new Agenda(
      programme,
      programme.members,
      { from: days[0], to: days[3] },
      zoneNamed(zone),
      now,
    );
    return days.filter((day) => agenda.stretchesOn(day).length > 0).map(isoDay);
  };
  expect(marked('Europe/Berlin')).toEqual(['2027-06-11', '2027-06-12']);
  expect(marked('Australia/Sydney')).toEqual(['2027-06-12']);
});

it.each([
  ['2027-12-18T18:00', '2028-01-04', 'Sat 18 Dec 2027 18:00 to the end of Tue 4 Jan 2028'],
  [
    '2027-12-18T18:00:00Z',
    '2028-01-04T06:00+01:00',
    'Sat 18 Dec 2027 18:00 UTC to Tue 4 Jan 2028 06:00 UTC+01:00',
  ],
  ['2027-12-18T18:00', '2027-12-18T18:00', 'The freeze ends before it begins.'],
  ['2027-12-18T18:00Z', '2027-12-18T18:30+01:00', 'The freeze ends before it begins.'],
  ['2027-12-18T25:00', '2028-01-04', '"2027-12-18T25:00" has no such time of day. Use 00:00 to 23:59.'],
  ['2027-12-18 18:00-22:00', '2028-01-04', expect.stringContaining('has no such offset')],
])('%s to %s is %s', (from, to, words) => {
  const [field] = readFreezes([{ from, to }], undefined).freezes;
  expect(field.state === 'invalid' ? field.reason : describeFrozenTime(valueOf(field))).toEqual(words);
});
