import { describe, expect, test } from 'vitest';
import { checkProgramme, horizonOf } from '../../../../../shared/checks/check';
import { withProject } from '../../../../../shared/code/read/with-project';
import { describeApplyFor } from '../../../../../shared/programme/applies';
import { coverageOf } from '../../../../../shared/programme/coverage/coverage';
import { nearestRules } from '../../../../../shared/programme/freezes/nearest';
import { freezeStates, labelOfState } from '../../../../../shared/programme/freezes/state';
import { programmeOf } from '../../../../../shared/programme/programme';
import { applyEdits } from '../../../../../shared/project/edit';
import { codeIn, maintenanceBlock } from '../../../../support/code';
import { findingsOf, read } from '../../../../support/core';
import {
  automation,
  legacy,
  monthDays,
  monthWeekday,
  now,
  project,
  schedule,
  vmId,
  weekly,
} from '../../../../support/projects';

const plus = (days, changes = {}) => schedule({ recurrence: monthWeekday(2, 'Tuesday', days), ...changes });
const christmas = { name: 'Christmas', from: '2027-12-24', to: '2027-12-26', enforce: false };
const enforced = { ...christmas, enforce: true };
const frozen = (schedules, freeze = christmas, more = {}) =>
  project(schedules, { freezes: [freeze], ...more });
const programme = (file, code = {}) => programmeOf('test', read(file), withProject(file, codeIn(code)));

function found(code, file, { terraform = {}, at = now } = {}) {
  const whole = programme(file, terraform);
  return checkProgramme(whole, coverageOf(whole, null), at).filter((finding) => finding.code === code);
}
const labels = ({ fixes }) => fixes.map(({ label }) => label);
const inCode = (name, window = {}) =>
  maintenanceBlock({ recur_every: '"Month Third Tuesday Offset4"', ...window }, { name: `"${name}"` }, name);

describe('freeze-conflict', () => {
  test('Patch Tuesday + 11 is Christmas Day in 2027, and enforcing the freeze settles it', () => {
    const file = frozen([plus(11)]);
    const [finding, ...others] = found('freeze-conflict', file);
    expect(others).toEqual([]);
    expect(finding.message).toContain('"Christmas": Sat 25 Dec 2027 22:00 CET.');
    expect(labels(finding)).toEqual(['Enforce the freeze', 'Skip this run']);
    for (const { edits } of finding.fixes)
      expect(found('freeze-conflict', applyEdits(file, edits))).toEqual([]);
  });

  test.each([
    ['2027-12-23T22:00', 121, true],
    ['2027-12-23T22:00', 120, false],
    ['2027-12-24T00:00', 90, true],
    ['2027-12-26T23:59', 90, true],
    ['2027-12-27T00:00', 90, false],
  ])(
    'a window from %s for %i minutes touches it: %s, on each own clock',
    (start, durationMinutes, touches) => {
      const zones = [
        'Pacific/Kiritimati',
        'Australia/Sydney',
        'UTC',
        'America/Los_Angeles',
        'Pacific/Pago_Pago',
      ];
      const schedules = zones.map((timeZone) =>
        schedule({ name: timeZone, timeZone, start, durationMinutes, recurrence: { kind: 'once' } }),
      );
      expect(found('freeze-conflict', frozen(schedules)).map((each) => each.schedule)).toEqual(
        touches ? zones : [],
      );
    },
  );

  test('a daily rule is summed up, and a window that only ends inside says so', () => {
    const file = frozen([schedule({ recurrence: { kind: 'daily' } }), plus(3, { name: 'eve' })], {
      from: '2027-12-18',
      to: '2028-01-04',
      enforce: false,
    });
    const [daily, eve] = found('freeze-conflict', file);
    expect(daily.message).toContain('19 windows from Fri 17 Dec 2027 to Tue 4 Jan 2028');
    expect(eve.message).toContain('Fri 17 Dec 2027 22:00 CET (runs on into the freeze)');
  });

  test('a yearly freeze is enforced as far as the checks look', () => {
    const file = frozen([plus(11)], { ...christmas, from: '2027-12-20', yearly: true });
    const [finding] = found('freeze-conflict', file);
    expect(finding.message.match(/\d+ Dec \d+/g)).toEqual(['25 Dec 2027', '23 Dec 2028', '22 Dec 2029']);
    const fixed = applyEdits(file, finding.fixes[0].edits);
    expect(fixed.pausesUntil).toBe('2030-12-31');
    expect(found('freeze-conflict', fixed)).toEqual([]);
  });

  test('code is offered a skip, and an extra run its removal', () => {
    const file = frozen([plus(4, { extraRuns: ['2027-12-24T10:00', '2027-12-30T10:00'] })]);
    const [extra, code] = found('freeze-conflict', file, { terraform: inCode('mc') });
    expect(applyEdits(file, extra.fixes[0].edits).schedules[0].extraRuns).toEqual(['2027-12-30T10:00']);
    expect(code.fixes).toMatchObject([
      { label: 'Enforce the freeze' },
      { edits: [{ origin: { of: { field: ['skipRuns'] } }, value: ['2027-12-25'] }] },
    ]);
  });
});

test.each([
  ['drawn', frozen([plus(11)]), {}],
  ['enforced', frozen([plus(11)], enforced), {}],
  ['clear', frozen([plus(4)]), {}],
  ['clear', frozen([plus(11, { ring: 'dev' })], { ...christmas, rings: ['prod'] }), {}],
  ['clear', frozen([automation()]), {}],
  ['outside', frozen([plus(11)], { from: '2025-12-01', to: '2025-12-31', enforce: true }), {}],
  ['partly', frozen([plus(11)], { ...enforced, yearly: true }, { pausesUntil: '2028-12-31' }), {}],
  ['enforced', frozen([plus(11)], { ...enforced, yearly: true }, { pausesUntil: '2029-12-31' }), {}],
  ['partly', frozen([plus(11, { extraRuns: ['2027-12-24T10:00'] })], enforced), {}],
  ['enforced', frozen([plus(11)], enforced), inCode('mc')],
  ['enforced', frozen([], enforced), inCode('mc')],
  ['partly', frozen([plus(11)], enforced), inCode('mc', { recur_every: 'data.a.b.c' })],
  ['drawn', frozen([]), inCode('mc', { recur_every: '"Week Thursday"', duration: 'data.a.b.c' })],
])('state %#: %s', (enforcement, file, code) => {
  expect(freezeStates(programme(file, code), now, horizonOf(now))).toMatchObject([{ enforcement }]);
});

describe('the applies of a freeze', () => {
  const on = (name, day, changes = {}) => schedule({ name, recurrence: weekly(1, day), ...changes });
  const stateAt = (schedules, at = now) =>
    freezeStates(
      programme(frozen(schedules, { from: '2027-03-10', to: '2027-03-31' })),
      at,
      horizonOf(at),
    )[0];
  const appliesOf = (schedules, at = now) =>
    stateAt(schedules, at).applies.map((apply) => describeApplyFor(apply, at));
  const nightly = schedule({ name: 'nightly', recurrence: { kind: 'daily' } });

  test('are as few as serve every schedule', () => {
    expect(appliesOf([on('thu', 'Thursday'), on('sat', 'Saturday'), plus(4)])).toEqual([
      'For prod, sat and thu, apply between Sun 7 Mar 2027 01:55 CET and Thu 11 Mar 2027 21:00 CET. Not due yet.',
    ]);
    expect(
      appliesOf([nightly, on('wed', 'Wednesday'), on('tue', 'Tuesday', { durationMinutes: 90 })]),
    ).toEqual([
      'For nightly and wed, apply between Tue 9 Mar 2027 01:55 CET and Tue 9 Mar 2027 21:00 CET. Not due yet.',
      'For tue, apply between Tue 9 Mar 2027 23:30 CET and Tue 16 Mar 2027 21:00 CET. Not due yet.',
    ]);
  });

  test('are in UTC for several zones, and a deadline that is past hides none that is open', () => {
    const schedules = [nightly, on('sat', 'Saturday'), on('fri', 'Friday', { timeZone: 'UTC' })];
    expect(appliesOf(schedules, Date.parse('2027-03-10T12:00Z'))).toEqual([
      expect.stringMatching(/^For nightly, .* Deadline has passed\.$/),
      'For fri and sat, apply between Sun 7 Mar 2027 00:55 UTC and Fri 12 Mar 2027 21:00 UTC. Due now.',
    ]);
  });

  test('decide its label, and a pause that cannot be carried out is no enforcement', () => {
    expect(labelOfState(stateAt([plus(4)]))).toBe('Enforced once you apply');
    expect(labelOfState(stateAt([schedule({ recurrence: monthDays(1, 2) })]))).toBe('No window falls in it');
    expect(stateAt([{ ...nightly, end: '2027-03-20T00:00' }])).toMatchObject({
      enforcement: 'partly',
      applies: [],
    });
  });
});

test('an enforced freeze names the runbook schedules that it lets run', () => {
  const on = (name, day) => automation({ name, recurrence: weekly(1, day) });
  const file = frozen([plus(11), on('inside', 'Saturday'), on('outside', 'Tuesday')], enforced);
  expect(freezeStates(programme(file), now, horizonOf(now))).toMatchObject([
    { notes: [expect.stringContaining('does not stop inside')] },
  ]);
});

test.each([
  [{ freezes: [{ ...christmas, to: '2027-01-04' }] }, 'ends before it begins'],
  [{ freezes: [{ ...christmas, from: '01/12/2027' }] }, 'day first or month first'],
  [{ rings: ['prod'], freezes: [{ ...christmas, rings: ['PROD', 'prud'] }] }, 'no ring "prud"'],
  [{ maxGapDays: 0 }, 'whole number of days'],
])('freeze-invalid: %j', (settings, message) => {
  const file = project([plus(4)], settings);
  const findings = found('freeze-invalid', file);
  expect(findings).toMatchObject([{ message: expect.stringContaining(message) }]);
  expect(found('freeze-invalid', applyEdits(file, findings[0].fixes[0].edits))).toEqual([]);
});

describe('nearest rules', () => {
  const nearest = (file) => {
    const whole = programme(file);
    return nearestRules(whole, now, horizonOf(now))(whole.members[0]);
  };
  const yearEnd = { from: '2027-12-18', to: '2028-01-04' };
  const rings = (soakHours, freeze = christmas) =>
    frozen([plus(11, { ring: 'prod' }), plus(4, { name: 'test', ring: 'test' })], freeze, {
      rings: ['test', 'prod'],
      soakHours,
    });

  test('keep the soak time', () => {
    // The third Saturday is + 4 or + 11. A clock change leaves + 14 an hour short of 240.
    expect(nearest(rings(0)).rules[0].label).toBe('the third Saturday');
    const chosen = nearest(rings(240)).rules.map(({ label }) => label);
    expect(chosen).toEqual(['Patch Tuesday + 15', 'Patch Tuesday + 18', 'Patch Tuesday + 16']);
  });

  test.each([
    ['Update Manager', rings(48)],
    ['a service without offsets', frozen([legacy({ recurrence: monthWeekday(4, 'Saturday') })])],
    ['a day of the month', frozen([schedule({ recurrence: monthDays(1, 24) })])],
    ['a weekly rule', frozen([schedule({ recurrence: weekly(1, 'Saturday') })])],
  ])('for %s add no finding', (_, file) => {
    const { rules } = nearest(file);
    const codes = (each) => findingsOf(each).map(({ code }) => code);
    expect(rules).toHaveLength(3);
    for (const { fix } of rules) {
      const fixed = applyEdits(file, fix.edits);
      expect([...found('freeze-conflict', fixed), ...found('ring-order', fixed)]).toEqual([]);
      expect(codes(file)).toEqual(expect.arrayContaining(codes(fixed)));
    }
  });

  test.each([
    [rings(0, yearEnd), 'breaks the ring order'],
    [frozen([plus(11)], { ...yearEnd, from: '2027-12-14' }), 'No day of the month after Patch Tuesday'],
    [frozen([schedule({ recurrence: { kind: 'daily' } })]), 'Only a weekly or monthly schedule'],
  ])('say why there is none: %#', (file, why) => {
    expect(nearest(file)).toEqual({ rules: [], whyNone: expect.stringContaining(why) });
  });
});

describe('patch-gap', () => {
  const file = frozen([plus(11)], enforced);
  const sixtyThree = '63 days, from Sat 20 Nov 2027 to Sat 22 Jan 2028';

  test.each([
    ['a frozen Christmas', file, {}],
    ['a skipped run', project([plus(11, { skipRuns: ['2027-12-25'] })]), {}],
    ['Sydney', frozen([plus(11, { timeZone: 'Australia/Sydney', start: '2027-01-01T01:00' })], enforced), {}],
    ['Los Angeles', frozen([plus(11, { timeZone: 'America/Los_Angeles' })], enforced), {}],
    ['a gap that is still open', file, { at: Date.parse('2028-01-20T00:00Z') }],
    ['a freeze over code', frozen([], enforced), { terraform: inCode('mc') }],
  ])('%s leaves Patch Tuesday + 11 with 63 days', (_, each, options) => {
    expect(found('patch-gap', each, options)).toMatchObject([
      { message: expect.stringContaining(sixtyThree) },
    ]);
  });

  test.each([
    ...['mc', 'mc-from-2027-01-01'].map(
      (name) =>
        [
          `a freeze over ${name} with a catch-up`,
          frozen([], enforced),
          {
            terraform:
              inCode(name) +
              inCode('mc-on-2027-12-18-2200', {
                start_date_time: '"2027-12-18 22:00"',
                recur_every: '"6Hours"',
                expiration_date_time: '"2027-12-19 02:00"',
              }),
          },
        ] as const,
    ),
    ['a limit of 63', { ...file, maxGapDays: 63 }, {}],
    ['a gap that has closed', file, { at: Date.parse('2028-01-23T00:00Z') }],
    ['a freeze that is not enforced', frozen([plus(11)]), {}],
    ['a quarterly rule', frozen([schedule({ recurrence: monthDays(3, 20) })], enforced), {}],
  ])('%s is none', (_, each, options) => {
    expect(found('patch-gap', each, options)).toEqual([]);
  });

  test('another schedule closes it only if it patches all of the machines', () => {
    const [a, b, c] = ['a', 'b', 'c'].map((name) => vmId(name));
    const beside = (machines) =>
      frozen([plus(11, { machines: [a, b] }), plus(2, { name: 'other', machines })], enforced);
    expect(found('patch-gap', beside([b, a]))).toEqual([]);
    expect(found('patch-gap', beside([a, b, c]))).toEqual([]);
    expect(found('patch-gap', beside([a, c]))).toHaveLength(1);
  });

  test('no catch-up is offered that would patch nothing', () => {
    expect(found('patch-gap', file)).toMatchObject([
      { message: expect.stringContaining('no machine is assigned'), fixes: [] },
    ]);
  });

  const scopes = [{ name: 'all', osTypes: ['Windows'] }];

  test.each([
    [frozen([plus(11, { scopes })], enforced), ['Catch up on Sat 18 Dec 2027']],
    [
      frozen([plus(11, { scopes })], { ...enforced, from: '2027-12-18', to: '2028-01-04' }),
      ['Catch up on Thu 16 Dec 2027', 'Catch up on Sat 11 Dec 2027 (before Patch Tuesday)'],
    ],
    [
      frozen([plus(11, { ring: 'prod', scopes }), plus(4, { name: 'test', ring: 'test' })], enforced, {
        rings: ['test', 'prod'],
        soakHours: 48,
      }),
      ['Catch up on Sat 1 Jan 2028'],
    ],
    [frozen([plus(11, { scopes })], { ...enforced, from: '2027-12-01', to: '2028-01-31' }), []],
  ])('a catch-up closes it: %#', (each, expected) => {
    const [finding] = found('patch-gap', each);
    expect(labels(finding)).toEqual(expected);
    for (const { edits } of finding.fixes) {
      const fixed = applyEdits(each, edits);
      expect(['patch-gap', 'freeze-conflict', 'ring-order'].flatMap((code) => found(code, fixed))).toEqual(
        [],
      );
    }
  });
});

test.each([
  ['a skip', frozen([plus(11, { skipRuns: ['2027-12-25'] })]), true],
  [
    'another freeze',
    project([plus(11)], { freezes: [christmas, { from: '2027-12-01', to: '2027-12-31' }] }),
    true,
  ],
  [
    'the rule alone',
    project([plus(4)], { freezes: [christmas, { from: '2027-12-01', to: '2028-01-31' }] }),
    false,
  ],
])(
  'a freeze that is not enforced, and is kept clear by %s, says whether that takes an apply',
  (_, file, takesApply) => {
    const [{ enforcement, notes }] = freezeStates(programme(file), now, horizonOf(now));
    expect([enforcement, notes]).toEqual([
      'clear',
      takesApply ? [expect.stringContaining('only once the pause of')] : [],
    ]);
  },
);
