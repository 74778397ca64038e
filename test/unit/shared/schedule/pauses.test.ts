import fc from 'fast-check';
import { DateTime } from 'luxon';
import { describe, expect, it } from 'vitest';
import { describePause } from '../../../../shared/schedule/pause-words';
import { comingPauses, copiedRuns, pauseInForce, pausesOf } from '../../../../shared/schedule/pauses';
import { runsBetween } from '../../../../shared/schedule/runs';
import { timingOf } from '../../../../shared/schedule/timing';
import { isoWallTime } from '../../../../shared/time/format';
import { read } from '../../../support/core';
import { anySchedule, expectedRuns } from '../../../support/oracle';
import { monthWeekday, now, project, schedule, weekly } from '../../../support/projects';

const dayMs = 86_400_000;
const daily = { kind: 'daily', interval: 1 };
const freeze = (from, to) => ({ name: 'F', from, to });
const timingIn = (entry, freezes = []) => timingOf(read(project([entry], { freezes })).schedules[0]);
const inBerlin = (instant) =>
  instant === null
    ? 'at once'
    : DateTime.fromMillis(instant, { zone: 'Europe/Berlin' }).toFormat('MM-dd HH:mm');
const written = (changes, freezes = []) =>
  pausesOf(timingIn(schedule(changes), freezes)).map(
    ({ applyFrom, applyBy, start }) =>
      `${inBerlin(applyFrom)} to ${inBerlin(applyBy)}: ${start === null ? 'no start' : isoWallTime(start)}`,
  );

// The usual schedule runs on 16 Jan, 13 Feb, 13 Mar, 17 Apr and 15 May 2027, from 22:00 to 01:55.
it.each([
  [
    'a skip, with the start on the base weekday',
    { skipRuns: ['2027-03-13'] },
    [],
    ['02-14 01:55 to 03-13 21:00: 2027-04-13T22:00'],
  ],
  [
    'Patch Tuesday + 11, which Azure is given as the third Tuesday + 4',
    { recurrence: monthWeekday(2, 'Tuesday', 11) },
    [freeze('2027-12-18', '2028-01-04')],
    ['11-21 01:55 to 12-25 21:00: 2028-01-18T22:00'],
  ],
  [
    'an offset before the weekday',
    { recurrence: monthWeekday(2, 'Tuesday', -2), skipRuns: ['2027-02-07'] },
    [],
    ['01-11 01:55 to 02-07 21:00: 2027-03-07T22:00'],
  ],
  ['a freeze between two runs', {}, [freeze('2027-12-20', '2028-01-04')], []],
  [
    'a window that only ends in the freeze',
    {},
    [freeze('2027-03-14', '2027-03-14')],
    ['02-14 01:55 to 03-13 21:00: 2027-04-13T22:00'],
  ],
  [
    'first runs that are frozen',
    {},
    [freeze('2027-01-01', '2027-02-28')],
    ['at once to 01-16 21:00: 2027-03-09T22:00'],
  ],
  [
    'causes that overlap or follow each other',
    { skipRuns: ['2027-03-13', '2027-04-17'] },
    [freeze('2027-02-01', '2027-03-20')],
    ['01-17 01:55 to 02-13 21:00: 2027-05-11T22:00'],
  ],
  [
    'skips one run apart',
    { skipRuns: ['2027-02-13', '2027-04-17'] },
    [],
    ['01-17 01:55 to 02-13 21:00: 2027-03-09T22:00', '03-14 01:55 to 04-17 21:00: 2027-05-11T22:00'],
  ],
  [
    'every second week',
    { start: '2027-01-02T22:00', recurrence: weekly(2, 'Saturday'), skipRuns: ['2027-01-16'] },
    [],
    ['01-03 01:55 to 01-16 21:00: 2027-01-30T22:00'],
  ],
  [
    'a quarterly run that its offset carries into July',
    { start: '2027-03-01T22:00', recurrence: monthWeekday(-1, 'Sunday', 6, 3), skipRuns: ['2027-04-03'] },
    [],
    ['at once to 04-03 21:00: 2027-06-27T22:00'],
  ],
  [
    'a quarterly run that its offset carries back into June',
    { recurrence: monthWeekday(1, 'Friday', -6, 3), skipRuns: ['2027-03-27'] },
    [],
    ['at once to 03-27 21:00: 2027-04-30T22:00'],
  ],
  [
    'a weekly run that resumes at a time that the clocks skip',
    { start: '2027-01-01T02:30', recurrence: weekly(1, 'Sunday'), skipRuns: ['2027-03-21'] },
    [],
    ['03-14 06:25 to 03-21 01:30: 2027-03-27T02:30'],
  ],
  [
    'a daily run that does',
    { start: '2027-01-01T02:30', recurrence: daily, skipRuns: ['2027-03-27'] },
    [],
    ['03-26 06:25 to 03-27 01:30: no start'],
  ],
  [
    'an hourly run that resumes the second time that the clocks show 02:30',
    {
      start: '2027-10-30T15:30',
      recurrence: { kind: 'hourly', interval: 6 },
      skipRuns: ['2027-10-30T21:30'],
    },
    [],
    ['10-30 19:25 to 10-30 20:30: no start'],
  ],
  [
    'a freeze that reaches past the end',
    { end: '2027-04-01T00:00' },
    [freeze('2027-03-01', '2027-06-01')],
    ['02-14 01:55 to 03-13 21:00: 2027-03-14T22:00'],
  ],
  [
    'the same for a daily rule, where every start is a run',
    { end: '2027-04-01T00:00', recurrence: daily },
    [freeze('2027-03-02', '2027-06-01')],
    ['03-01 01:55 to 03-01 21:00: no start'],
  ],
  [
    'a single run that is moved earlier',
    {
      start: '2027-01-15T22:00',
      recurrence: { kind: 'once' },
      skipRuns: ['2027-01-15'],
      extraRuns: ['2027-01-08T20:00'],
    },
    [],
    ['at once to 01-08 19:00: 2027-01-08T20:00'],
  ],
  [
    'a day to apply in',
    { recurrence: daily, applyHours: 24, skipRuns: ['2027-02-10'] },
    [],
    ['02-09 01:55 to 02-10 21:00: 2027-02-11T22:00'],
  ],
  [
    'a week to apply in, which never takes the run that ends the pause before',
    { recurrence: daily, applyHours: 168, skipRuns: ['2027-02-10', '2027-02-13'] },
    [],
    ['02-03 01:55 to 02-10 21:00: 2027-02-11T22:00', '02-12 01:55 to 02-13 21:00: 2027-02-14T22:00'],
  ],
])('pauses for %s', (_, changes, freezes, pauses) => {
  expect(written(changes, freezes)).toEqual(pauses);
});

it('copies each extra run, but not one that the rule has or that a single run moves to', () => {
  const copied = (changes) =>
    copiedRuns(timingIn(schedule(changes))).map(({ nominal }) => isoWallTime(nominal));
  const extraRuns = ['2027-03-13T22:00', '2027-03-20T20:00'];
  expect(copied({ extraRuns })).toEqual(['2027-03-20T20:00']);
  expect(copied({ extraRuns, recurrence: { kind: 'once' }, skipRuns: ['2027-01-01'] })).toEqual([
    '2027-03-20T20:00',
  ]);
});

it('marks the runs that an early apply stops, and the one that rests on the moved start', () => {
  const timing = timingIn(schedule({ recurrence: daily, applyHours: 48, skipRuns: ['2027-01-05'] }));
  const runs = [...runsBetween(timing, now, now + 7 * dayMs)];
  expect(
    runs.map(({ nominal, assumptions }) => [isoWallTime(nominal).slice(8, 10), ...assumptions].join(' ')),
  ).toEqual(['01', '02', '03 may-not-run', '04 may-not-run', '06 moved-start', '07']);
});

describe('over time', () => {
  const timing = timingIn(schedule({ skipRuns: ['2027-03-13'] }));
  const [pause] = pausesOf(timing);

  it.each([
    ['2027-02-14T00:54Z', 'Not due yet', false, true],
    ['2027-02-14T00:55Z', 'Due now', true, true],
    ['2027-03-13T20:00Z', 'Due now', true, true],
    ['2027-03-13T20:01Z', 'Deadline has passed', true, true],
    ['2027-04-17T20:00Z', 'Deadline has passed', true, false],
  ])('at %s the apply is: %s', (at, period, isInForce, isComing) => {
    const instant = Date.parse(at);
    expect(describePause(pause, timing.zone, instant)).toBe(
      `For the skip on Sat 13 Mar 2027, apply between Sun 14 Feb 2027 01:55 CET and Sat 13 Mar 2027 21:00 CET. ${period}. Runs resume on Sat 17 Apr 2027 22:00 CEST.`,
    );
    expect(pauseInForce(timing, instant) === pause).toBe(isInForce);
    expect(comingPauses(timing, instant).includes(pause)).toBe(isComing);
  });
});

it('gives the runs of the rule, less the frozen and skipped, plus the extra, and resumes in phase', () => {
  const day = fc.noBias(fc.integer({ min: 0, max: 400 }));
  let moved = 0;
  fc.assert(
    fc.property(
      anySchedule({ offsets: true }),
      fc.constantFrom(30, 90, 235),
      fc.array(fc.tuple(day, fc.constantFrom(0, 3, 17, 70)), { maxLength: 3 }),
      fc.array(fc.tuple(fc.nat(), fc.boolean()), { maxLength: 3 }),
      fc.array(day, { maxLength: 2 }),
      fc.option(day),
      (rule, durationMinutes, ranges, picks, extraDays, endDay) => {
        const from = Date.parse(`${rule.start}Z`) - dayMs;
        const scale = rule.recurrence.kind === 'hourly' ? 0.05 : 1;
        const to = from + 600 * scale * dayMs;
        const dateAt = (days) => new Date(from + days * scale * dayMs).toISOString().slice(0, 10);
        const local = (instant) => DateTime.fromMillis(instant, { zone: rule.timeZone });
        const plain = { ...rule, durationMinutes, end: endDay ? `${dateAt(endDay + 100)}T12:00` : undefined };
        const runs = expectedRuns(plain, from, to);
        const freezes = ranges.map(([first, length]) => freeze(dateAt(first), dateAt(first + length)));
        const skipRuns = picks.flatMap(([index, hasTime]) => {
          const run = runs[index % runs.length];
          return run ? run.iso.slice(0, hasTime && !run.skipped ? 16 : 10) : [];
        });
        const extraRuns = extraDays.map((days) => `${dateAt(days + 40)}T12:15`);
        const kept = runs.filter(({ instant, iso }) => {
          const lastDay = local(instant + durationMinutes * 60_000 - 1).toISODate();
          const isFrozen = freezes.some((each) => iso.slice(0, 10) <= each.to && lastDay >= each.from);
          return !isFrozen && !skipRuns.some((skip) => iso.startsWith(skip));
        });
        const extras = extraRuns.map((text) => DateTime.fromISO(text, { zone: rule.timeZone }).toMillis());
        const expected = [...new Set([...kept.map(({ instant }) => instant), ...extras])].sort(
          (a, b) => a - b,
        );

        const timing = timingIn(schedule({ ...plain, skipRuns, extraRuns }), freezes);
        expect([...runsBetween(timing, from, to)].map(({ start }) => start)).toEqual(expected);
        for (const { start, first, resumes } of pausesOf(timing)) {
          if (start === null) continue;
          // From the moved start, the outside calculator must give the rule's own runs after the pause.
          const after = runs.filter(({ instant }) => instant >= (resumes?.start ?? Infinity));
          expect(expectedRuns({ ...plain, start: isoWallTime(start) }, from, to)).toEqual(after);
          expect(kept.find(({ instant }) => instant > first.start)?.instant).toBe(after[0]?.instant);
          moved++;
        }
      },
    ),
    { seed: 5, numRuns: 150 },
  );
  expect(moved).toBeGreaterThan(100);
});
