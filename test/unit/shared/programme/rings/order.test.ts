import { describe, expect, test } from 'vitest';
import { ringBreaches } from '../../../../../shared/programme/rings/order';
import { applyEdits } from '../../../../../shared/project/edit';
import { legacy, monthDays, monthWeekday, weekly } from '../../../../support/projects';
import { inCode, inRing, programmeFor, ringed, ringFindings } from '../../../../support/rings';

// From a calendar, the Patch Tuesdays of 2027 are 12 January, 9 February, 9 March, 13 April, 11 May, 8 June,
// 13 July, 10 August, 14 September, 12 October, 9 November and 14 December.

function breachesOf(file, { from = '2027-01-01', to = '2028-01-01', code = {} } = {}) {
  return ringBreaches(programmeFor(file, code), Date.parse(from), Date.parse(to)).map(
    ({ member, kind, cycle }) => `${member.schedule.name} ${kind} ${(cycle % 12) + 1}`,
  );
}
const inMonths = (what, ...months) => months.map((month) => `${what} ${month}`);
const everyMonth = (what) => inMonths(what, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12);
const thirdWednesday = inRing('prod', 0, { recurrence: monthWeekday(3, 'Wednesday') });
const sydney = inRing('prod', 5, { timeZone: 'Australia/Sydney', start: '2027-01-01T07:00' });
const onlyLinux = { windows: undefined, linux: {} };

describe('the breaches of 2027', () => {
  test.each([
    ['rings in order', [inRing('dev', 1), inRing('test', 4), inRing('prod', 11)], {}, []],
    // September and December begin on a Wednesday, so their third is the day after Patch Tuesday.
    ['the third Wednesday', [inRing('test', 4), thirdWednesday], {}, inMonths('prod overtakes', 9, 12)],
    // Berlin is 21:00 UTC in winter and 20:00 in summer; Sydney is the reverse. In October both are 20:00.
    [
      "Sunday morning in Sydney, after Berlin's Saturday",
      [inRing('test', 4), sydney],
      {},
      inMonths('prod overtakes', 1, 2, 3, 11, 12),
    ],
    ['equal starts', [inRing('test', 4), inRing('prod', 4)], {}, []],
    [
      'equal starts with a soak time',
      [inRing('test', 4), inRing('prod', 4)],
      { soakHours: 1 },
      everyMonth('prod soak'),
    ],
    ['just the soak time', [inRing('test', 4), inRing('prod', 11)], { soakHours: 168 }, []],
    // The clocks go forward on 28 March, between the 20th and the 29th.
    [
      'a soak that loses an hour',
      [inRing('test', 11), inRing('prod', 20)],
      { soakHours: 216 },
      ['prod soak 3'],
    ],
    ['other systems', [inRing('test', 4), inRing('prod', 1, onlyLinux)], {}, []],
    [
      'a ring two places earlier',
      [inRing('dev', 4), inRing('test', 5, onlyLinux), inRing('prod', 1)],
      {},
      everyMonth('prod overtakes'),
    ],
    [
      'a second, later schedule of the earlier ring',
      [inRing('test', 1), inRing('test', 11, { name: 'late' }), inRing('prod', 4)],
      {},
      [],
    ],
    [
      'a day early in the next month',
      [inRing('test', 4), inRing('prod', 0, { recurrence: monthDays(1, 2) })],
      {},
      [],
    ],
    [
      'a quarterly earlier ring',
      [inRing('test', 0, { recurrence: monthWeekday(2, 'Tuesday', 1, 3) }), inRing('prod', 4)],
      {},
      [],
    ],
    [
      'an earlier ring that begins in June',
      [inRing('test', 1, { start: '2027-06-01T22:00' }), inRing('prod', 4)],
      {},
      [],
    ],
    [
      'an earlier ring that ends in March',
      [inRing('test', 4, { end: '2027-03-01T00:00' }), inRing('prod', 1)],
      {},
      inMonths('prod overtakes', 1, 2),
    ],
    [
      'a skipped run',
      [inRing('dev', 1, { skipRuns: ['2027-03-10'] }), inRing('test', 4), inRing('prod', 11)],
      {},
      ['test untried 3'],
    ],
    [
      'a moved run',
      [inRing('test', 1, { skipRuns: ['2027-03-10'], extraRuns: ['2027-03-14T22:00'] }), inRing('prod', 4)],
      {},
      ['prod overtakes 3'],
    ],
    [
      'an enforced freeze',
      [inRing('test', 4), inRing('prod', 11)],
      { freezes: [{ from: '2027-05-14', to: '2027-05-16', enforce: true }] },
      ['prod untried 5'],
    ],
    [
      'a freeze that is not enforced',
      [inRing('test', 4), inRing('prod', 11)],
      { freezes: [{ from: '2027-05-14', to: '2027-05-16', enforce: false }] },
      [],
    ],
  ])('%s', (_, schedules, changes, expected) => {
    expect(breachesOf(ringed(schedules, changes))).toEqual(expected);
  });
});

describe('a cycle is judged whole', () => {
  const weeklyRings = (first, second) =>
    ringed([
      inRing('test', 0, { recurrence: weekly(1, first) }),
      inRing('prod', 0, { recurrence: weekly(1, second) }),
    ]);

  test('a ring that has run in it is not late', () => {
    expect(breachesOf(weeklyRings('Wednesday', 'Saturday'), { from: '2027-02-11' })).toEqual([]);
  });

  test('a breach that has happened is not reported', () => {
    const range = { from: '2027-02-11', to: '2027-04-01' };
    expect(breachesOf(weeklyRings('Saturday', 'Wednesday'), range)).toEqual(['prod overtakes 3']);
  });

  test('the soak time counts from a start that has passed', () => {
    const file = ringed([inRing('test', 1), inRing('prod', 4)], { soakHours: 96 });
    expect(breachesOf(file, { from: '2027-02-12', to: '2027-03-01' })).toEqual(['prod soak 2']);
  });

  test('the earlier ring may start past the end of the range', () => {
    const file = ringed([inRing('test', 11), inRing('prod', 1)]);
    expect(breachesOf(file, { to: '2027-01-15' })).toEqual(['prod overtakes 1']);
    expect(breachesOf(file, { to: '2027-01-13' })).toEqual([]);
  });
});

test('a schedule whose name ends in a date has the ring of the name without it', () => {
  const file = ringed([inRing('test', 11)], { ringOf: { mc: 'prod' } });
  const code = inCode('mc-from-2027-04-14', 1, { start_date_time: '"2027-04-14 22:00"' });
  expect(ringFindings(programmeFor(file, code))).toMatchObject([
    { code: 'ring-order', schedule: 'mc-from-2027-04-14' },
  ]);
});

describe('ring-order', () => {
  test('names the months, once for a schedule with both systems', () => {
    const file = ringed([inRing('test', 4, { linux: {} }), { ...thirdWednesday, linux: {} }]);
    // March and November 2028 and August 2029 also begin on a Wednesday.
    expect(ringFindings(programmeFor(file))).toMatchObject([
      {
        code: 'ring-order',
        schedule: 'prod',
        message:
          'Ring prod starts before ring test in the patch cycles of September, December 2027 and March 2028 (and 2 later months). In the first of them, this schedule starts on Wed 15 Sep 2027 22:00 CEST, and test on Sat 18 Sep 2027 22:00 CEST.',
      },
    ]);
  });

  test.each([
    ['the same weekday first', [inRing('test', 4), thirdWednesday], {}, [8, 4]],
    ['another zone', [inRing('test', 4), sydney], {}, [6]],
    ['the soak time', [inRing('test', 4), inRing('prod', 5)], { soakHours: 60 }, [7]],
    [
      'whole weeks, for a service with no offsets',
      [inRing('test', 8), legacy({ ring: 'prod', windows: {} })],
      {},
      [14],
    ],
    ['none past what Azure takes', [inRing('test', 20), inRing('prod', 11)], { soakHours: 24 }, []],
    [
      'none that crowds the next ring',
      [inRing('dev', 1), inRing('test', 2), inRing('prod', 4)],
      { soakHours: 36 },
      [],
    ],
    ['none for a skipped ring', [inRing('test', 1, { skipRuns: ['2027-03-10'] }), inRing('prod', 4)], {}, []],
  ])('offers offsets that mend it: %s', (_, schedules, changes, offsets) => {
    const file = ringed(schedules, changes);
    const [{ fixes }] = ringFindings(programmeFor(file));
    expect(fixes.map(({ label }) => label)).toEqual(offsets.map((offset) => `Use Patch Tuesday + ${offset}`));
    for (const { edits } of fixes) expect(ringFindings(programmeFor(applyEdits(file, edits)))).toEqual([]);
  });

  test('says when the earlier ring has a schedule without dates', () => {
    const file = ringed([
      inRing('test', 4),
      inRing('test', 1, { name: 'vague', timeZone: '?' }),
      inRing('prod', 2),
    ]);
    expect(ringFindings(programmeFor(file))[0].message).toContain('This check leaves out vague');
  });
});

describe('ring-unknown', () => {
  const code = inCode('mc-prod', 5);

  test.each([
    ['one ring name and no order', [inRing('prod', 4), inRing('PROD', 5)], { rings: undefined }],
    ['two rings that share no system', [inRing('a', 4), inRing('b', 1, onlyLinux)], { rings: undefined }],
    ['another letter case', [inRing('Dev', 1), inRing('PROD', 4)], {}],
    ['ringOf, when no code was read', [], { ringOf: { elsewhere: 'prod' } }],
  ])('is silent about %s', (_, schedules, changes) => {
    expect(ringFindings(programmeFor(ringed(schedules, changes)))).toEqual([]);
  });

  test('is silent about ringOf when only part of the code was read', () => {
    const programme = programmeFor(ringed([], { ringOf: { elsewhere: 'prod' } }), code);
    expect(ringFindings({ ...programme, isPartial: true })).toEqual([]);
  });

  test.each([
    [
      [inRing('dev', 1), inRing('prodd', 4), inRing('prodd', 5, { name: 'b' })],
      {},
      ['Use prod', 'Add prodd as the last ring'],
    ],
    [[inRing('dev', 1)], { ringOf: { 'mc-prod': 'canary' } }, ['Add canary as the last ring']],
    [[], { ringOf: { 'MC-prod': 'prod' } }, ['Use it for mc-prod', 'Remove it']],
    [[], { soakHours: -1 }, ['Use 0']],
    [[inRing('dev', 1), inRing('prod', 4)], { soakHours: 672 }, ['Use 0']],
  ])('reports case %# once, with fixes that mend it', (schedules, changes, labels) => {
    const file = ringed(schedules, changes);
    const findings = ringFindings(programmeFor(file, code));
    expect(findings).toMatchObject([{ code: 'ring-unknown', fixes: labels.map((label) => ({ label })) }]);
    for (const { edits } of findings[0].fixes)
      expect(ringFindings(programmeFor(applyEdits(file, edits), code))).toEqual([]);
  });
});
