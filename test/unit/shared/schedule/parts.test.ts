import fc from 'fast-check';
import { DateTime } from 'luxon';
import { expect, it } from 'vitest';
import { partsOf } from '../../../../shared/schedule/parts';
import { endInstantOf } from '../../../../shared/schedule/rule-runs';
import { runsBetween } from '../../../../shared/schedule/runs';
import { timingOf } from '../../../../shared/schedule/timing';
import { isoWallTime } from '../../../../shared/time/format';
import { read } from '../../../support/core';
import { anySchedule, expectedRuns } from '../../../support/oracle';
import { monthWeekday, project, schedule, weekly } from '../../../support/projects';

const dayMs = 86_400_000;
const freeze = (from, to) => ({ from, to, enforce: true });
const timingIn = (entry, freezes = []) => timingOf(read(project([entry], { freezes })).schedules[0]);
const written = (changes, freezes) =>
  partsOf('prod', timingIn(schedule(changes), freezes)).map(({ name, timing: { start, end, recurrence } }) =>
    [name, isoWallTime(start), recurrence.kind === 'once' ? 'once' : end && isoWallTime(end)]
      .filter(Boolean)
      .join(' '),
  );

it.each([
  [
    'Patch Tuesday + 11 on Christmas Day',
    { recurrence: monthWeekday(2, 'Tuesday', 11) },
    [freeze('2027-12-18', '2028-01-04')],
    ['prod 2027-01-01T22:00 2027-12-25T21:00', 'prod-from-2028-01-22 2028-01-22T22:00'],
  ],
  ['a freeze between two runs', {}, [freeze('2027-12-20', '2028-01-04')], ['prod 2027-01-01T22:00']],
  [
    'a window that only ends in the freeze',
    { end: '2029-01-01T00:00' },
    [freeze('2027-03-14', '2027-03-14')],
    ['prod 2027-01-01T22:00 2027-03-13T21:00', 'prod-from-2027-04-17 2027-04-17T22:00 2029-01-01T00:00'],
  ],
  ['first runs that are frozen', {}, [freeze('2027-01-01', '2027-02-28')], ['prod 2027-03-13T22:00']],
  [
    'a moved run',
    { skipRuns: ['2027-03-13'], extraRuns: ['2027-03-20T20:00'] },
    [],
    [
      'prod 2027-01-01T22:00 2027-03-13T21:00',
      'prod-from-2027-04-17 2027-04-17T22:00',
      'prod-on-2027-03-20-2000 2027-03-20T20:00 once',
    ],
  ],
  [
    'an extra run that the rule has anyway',
    { extraRuns: ['2027-03-13T22:00'] },
    [],
    ['prod 2027-01-01T22:00'],
  ],
  [
    'a single run that is moved',
    { recurrence: { kind: 'once' }, skipRuns: ['2027-01-01'], extraRuns: ['2027-01-08T22:00'] },
    [],
    ['prod 2027-01-08T22:00 once'],
  ],
  [
    'windows half an hour apart',
    { recurrence: { kind: 'hourly', interval: 4 }, durationMinutes: 210, skipRuns: ['2027-01-02T06:00'] },
    [],
    ['prod 2027-01-01T22:00 2027-01-02T05:30', 'prod-from-2027-01-02-1000 2027-01-02T10:00'],
  ],
  [
    'a quarterly run that its offset carries into July',
    { start: '2027-03-01T22:00', recurrence: monthWeekday(-1, 'Sunday', 6, 3), skipRuns: ['2027-04-03'] },
    [],
    ['prod 2027-06-30T22:00'],
  ],
  [
    'resuming at a time that the clocks skip',
    { start: '2027-01-01T02:30', recurrence: weekly(1, 'Sunday'), skipRuns: ['2027-03-21'] },
    [],
    [
      'prod 2027-01-01T02:30 2027-03-21T01:30',
      'prod-from-2027-03-28 2027-03-28T03:30 once',
      'prod-from-2027-04-04 2027-04-04T02:30',
    ],
  ],
  ['no run left', { end: '2027-03-01T00:00' }, [freeze('2027-01-01', '2027-02-28')], []],
])('splits for %s', (_, changes, freezes, parts) => {
  expect(written(changes, freezes)).toEqual(parts);
});

it('resumes an hourly rule the second time that the clocks show 02:30', () => {
  const entry = schedule({
    start: '2027-10-30T15:30',
    recurrence: { kind: 'hourly', interval: 6 },
    skipRuns: ['2027-10-30T21:30'],
  });
  const [run] = runsBetween(partsOf('prod', timingIn(entry))[1].timing, 0);
  expect(new Date(run.start).toISOString()).toBe('2027-10-31T01:30:00.000Z');
});

it('renames no part when another comes', () => {
  const names = (skipRuns, extraRuns) => written({ skipRuns, extraRuns }).map((part) => part.split(' ')[0]);
  expect(names(['2027-03-13', '2027-06-12', '2027-09-18'], ['2027-06-19T08:00', '2027-06-19T20:00'])).toEqual(
    expect.arrayContaining(names(['2027-06-12'], ['2027-06-19T20:00'])),
  );
});

it('gives the runs of the rule, less the frozen and skipped, plus the extra', () => {
  const day = fc.noBias(fc.integer({ min: 0, max: 400 }));
  let split = 0;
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
        const parts = partsOf('prod', timing);
        const found = parts.flatMap((part) => [...runsBetween(part.timing, from, to)]);
        expect(found.map(({ start }) => start).sort((a, b) => a - b)).toEqual(expected);
        expect([...runsBetween(timing, from, to)].map(({ start }) => start)).toEqual(expected);
        expect(new Set(parts.map(({ name }) => name)).size).toBe(parts.length);
        expect(parts.filter((part) => part.timing.exceptions)).toEqual([]);
        // No window outlasts an expiry, unless the windows themselves overlap.
        if (rule.recurrence.kind !== 'hourly' || rule.recurrence.interval > 3) {
          for (const part of parts.filter(({ stopsFor, timing }) => stopsFor && timing.end !== null))
            expect([...runsBetween(part.timing, from)].at(-1).end).toBeLessThanOrEqual(
              endInstantOf(part.timing),
            );
        }
        split += Number(parts.length > extraRuns.length + 1);
      },
    ),
    { seed: 5, numRuns: 150 },
  );
  expect(split).toBeGreaterThan(50);
});
