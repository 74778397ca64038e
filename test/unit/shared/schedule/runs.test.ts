import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { startForExport } from '../../../../shared/schedule/export-start';
import { withSmallestOffset } from '../../../../shared/schedule/recurrence';
import { runsBetween } from '../../../../shared/schedule/runs';
import { take } from '../../../../shared/support/collections';
import { runsOf, startsOf, timing } from '../../../support/core';
import { anySchedule, expectedRuns, instantIn } from '../../../support/oracle';
import { monthDays, monthWeekday, schedule, weekly } from '../../../support/projects';

const daily = { kind: 'daily', interval: 1 };
const dayMs = 86_400_000;

it('agrees with an independent recurrence library', () => {
  fc.assert(
    fc.property(
      fc.noBias(anySchedule({ offsets: true })),
      fc.noBias(instantIn(2026, 2030)),
      (entry, from) => {
        const to = from + ({ hourly: 8, daily: 90, weekly: 200 }[entry.recurrence.kind] ?? 800) * dayMs;
        const starts = Array.from(runsBetween(timing(schedule(entry)), from, to), ({ start }) => start);
        expect(starts).toEqual(expectedRuns(entry, from, to).map(({ instant }) => instant));
      },
    ),
    { numRuns: 300 },
  );
});

it('keeps the same runs with the start and the offset that are exported', () => {
  fc.assert(
    fc.property(fc.noBias(anySchedule({ offsets: true })), (entry) => {
      const own = timing(schedule(entry));
      const recurrence =
        own.recurrence.kind === 'monthWeekday' ? withSmallestOffset(own.recurrence) : own.recurrence;
      const starts = (each) => take(runsBetween(each, 0), 20).map(({ start }) => start);
      expect(starts({ ...own, recurrence, start: startForExport(own) })).toEqual(starts(own));
    }),
    { numRuns: 1000 },
  );
});

it('says the same of a run wherever the listing begins', () => {
  fc.assert(
    fc.property(fc.noBias(anySchedule({ offsets: true })), (entry) => {
      const runs = runsOf(schedule(entry), 8);
      expect(runs.map(({ start }) => runsOf(schedule(entry), 1, start)[0])).toEqual(runs);
    }),
    { numRuns: 200 },
  );
});

it('lists a run that starts now, and not one under way or at the end', () => {
  const entry = schedule({ timeZone: 'UTC', recurrence: daily, end: '2027-01-04T22:00' });
  const at = Date.parse('2027-01-02T22:00Z');
  expect(startsOf(entry, 9, at)).toEqual(['2027-01-02T22:00:00+00:00', '2027-01-03T22:00:00+00:00']);
  expect(startsOf(entry, 9, at + 1)).toEqual(['2027-01-03T22:00:00+00:00']);
});

it('ends for a rule that never runs', () => {
  expect(startsOf(schedule({ start: '2027-02-01T22:00', recurrence: monthDays(12, 30) }), 1)).toEqual([]);
});

it('measures a window in elapsed time, and notes a clock change inside it', () => {
  const [run] = runsOf(schedule({ start: '2027-03-27T23:00', recurrence: { kind: 'once' } }), 2);
  expect(run).toMatchObject({
    end: Date.parse('2027-03-28T03:55+02:00'),
    meetsClockChange: true,
    assumptions: [],
  });
});

describe('names the assumption that a run rests on', () => {
  it.each([
    [{}, '2027-01-16T22:00:00+01:00', []],
    [{ recurrence: weekly(2, 'Monday') }, '2027-01-11T22:00:00+01:00', ['interval-anchor']],
    [
      { start: '2027-02-01T22:00', recurrence: monthDays(1, 31) },
      '2027-03-31T22:00:00+02:00',
      ['short-month'],
    ],
    [
      { start: '2027-01-20T22:00', recurrence: monthWeekday(-1, 'Sunday', 3) },
      '2027-02-03T22:00:00+01:00',
      ['offset-leaves-month'],
    ],
    [{ start: '2027-03-28T02:30', recurrence: daily }, '2027-03-28T03:30:00+02:00', ['skipped-time']],
    [{ start: '2027-10-31T02:30', recurrence: daily }, '2027-10-31T02:30:00+02:00', ['repeated-time']],
    [
      { start: '2026-07-01T06:00', recurrence: { kind: 'hourly', interval: 24 } },
      '2027-01-01T05:00:00+01:00',
      ['elapsed-hours'],
    ],
    [{ timeZone: 'Antarctica/Troll' }, '2027-01-16T22:00:00+00:00', ['zone-diverges']],
  ])('%j', (changes, start, assumptions) => {
    expect(startsOf(schedule(changes), 1)).toEqual([start]);
    expect(runsOf(schedule(changes), 1)[0].assumptions).toEqual(assumptions);
  });
});
