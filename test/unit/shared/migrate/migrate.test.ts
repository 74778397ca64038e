import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { migrateEntry, migrateProject, runsSideBySide } from '../../../../shared/migrate/migrate';
import { applyEdits } from '../../../../shared/project/edit';
import { weekdays } from '../../../../shared/time/calendar';
import { findingsOf, runsOf } from '../../../support/core';
import {
  arcId,
  automation,
  legacy,
  monthDays,
  monthWeekday,
  now,
  project,
  vmId,
  weekly,
} from '../../../support/projects';

const migrate = (changes, extras = []) => migrateEntry(legacy(changes), extras, now);
const hourly = (interval) => ({ kind: 'hourly', interval });
const daily = (interval) => ({ kind: 'daily', interval });
const instants = (entry, count) => runsOf(entry, count).map(({ start }) => start);

it('changes only the kind of a schedule that Update Manager takes, and writes out its one system', () => {
  expect(migrate({ ours: 1 })).toEqual({
    entry: legacy({
      ours: 1,
      kind: 'update-manager',
      windows: { classifications: ['Critical', 'Security'] },
    }),
    changes: [],
    losses: [],
    todo: [],
    sameDates: true,
  });
});

describe('the rule', () => {
  // The start, 1 January 2027, is a Friday.
  it.each([
    [hourly(1), hourly(6), false],
    [hourly(35), hourly(35), true],
    [hourly(50), daily(2), false],
    [hourly(72), daily(3), true],
    [daily(42), weekly(6, 'Friday'), true],
    [daily(60), weekly(9, 'Friday'), false],
    [weekly(52, 'Sunday'), monthWeekday(1, 'Sunday', 0, 12), false],
    [monthDays(48, 15), monthDays(35, 15), false],
    [monthWeekday(5, 'Friday'), monthWeekday(-1, 'Friday'), false],
    [{ kind: 'once' }, { kind: 'once' }, true],
  ])('%j becomes %j', (recurrence, expected, sameDates) => {
    const result = migrate({ recurrence });
    expect(result).toMatchObject({ entry: { recurrence: expected }, sameDates });
    expect(instants(result.entry, 1)).toEqual(instants(legacy({ recurrence }), 1));
    if (!sameDates) expect(result.changes).toEqual([expect.stringContaining('The dates change')]);
  });

  it.each([
    ['Europe/Berlin', { timeZone: 'UTC', start: '2027-01-01T21:00', end: '2029-07-01T10:00' }],
    ['Asia/Tokyo', { timeZone: 'Asia/Tokyo', start: '2027-01-01T22:00', end: '2029-07-01T12:00' }],
  ])('keeps the instants of a 48-hour rule in %s', (timeZone, entry) => {
    const result = migrate({ timeZone, recurrence: hourly(48), end: '2029-07-01T12:00' });
    expect(result).toMatchObject({ entry, sameDates: true });
  });

  it('brings an old start forward to a run of the same fortnight', () => {
    const { entry, changes } = migrate({ start: '2026-06-20T22:00', recurrence: weekly(2, 'Saturday') });
    expect(entry.start).toBe('2027-01-02T22:00');
    expect(changes).toEqual([expect.stringContaining('No run moves')]);
  });

  it('says so when Update Manager has no zone with the same clocks', () => {
    const { sameDates, changes } = migrate({ timeZone: 'Antarctica/Troll', recurrence: weekly(1, 'Monday') });
    expect(changes).toEqual([expect.stringContaining('does not support the time zone Antarctica/Troll')]);
    expect(sameDates).toBe(false);
  });
});

it('keeps every run that Update Manager can express, and owns up to the rest', () => {
  const interval = fc.oneof(fc.integer({ min: 1, max: 100 }), fc.constantFrom(1, 2, 24, 42, 48, 49, 96, 98));
  const day = fc.constantFrom(...weekdays);
  const entries = fc.record({
    timeZone: fc.constantFrom('UTC', 'Europe/Berlin', 'America/New_York', 'Australia/Sydney', 'Asia/Kolkata'),
    start: fc
      .integer({ min: -60_000, max: 20_000 })
      .map((halfHours) => new Date(now + halfHours * 1_800_000).toISOString().slice(0, 16)),
    end: fc.constantFrom(undefined, '2045-06-01T02:30'),
    durationMinutes: fc.integer({ min: 30, max: 360 }),
    recurrence: fc.oneof(
      interval.map(hourly),
      interval.map(daily),
      fc.tuple(interval, fc.uniqueArray(day, { minLength: 1 })).map(([n, days]) => weekly(n, ...days)),
      fc.tuple(interval, fc.constantFrom(1, 15, 28, -1)).map((args) => monthDays(...args)),
      fc
        .tuple(fc.constantFrom(1, 2, 3, 4, -1), day, fc.constant(0), interval)
        .map((args) => monthWeekday(...args)),
    ),
  });
  const canExpress = ({ kind, interval: n }) =>
    kind === 'hourly' ? (n >= 6 && n <= 35) || n % 24 === 0 : n <= 35 || (kind === 'daily' && n % 7 === 0);
  fc.assert(
    fc.property(entries, (changes) => {
      const { entry, sameDates, changes: said } = migrate(changes);
      expect(findingsOf(project([entry])).filter(({ severity }) => severity === 'error')).toEqual([]);
      expect(sameDates).toBe(canExpress(changes.recurrence));
      if (sameDates) expect(instants(entry, 60)).toEqual(instants(legacy(changes), 60));
      else expect(said.join()).toContain('The dates change');
    }),
    { numRuns: 200 },
  );
});

it.each([
  [{ durationMinutes: 240 }, { durationMinutes: 235 }, 'changes', 'from 240 to 235 minutes'],
  [{ durationMinutes: 60 }, { durationMinutes: 90 }, 'changes', 'from 60 to 90 minutes'],
  [{ name: 'Ring #1' }, { name: 'Ring-1' }, 'changes', 'refuse the name'],
  [{ tags: { Owner: 'Ops' } }, { tags: { owner: 'Ops' } }, 'changes', 'lower case'],
  [{ description: 'x' }, { description: 'x' }, 'changes', 'keeps no description'],
  [
    { linux: { classifications: ['Unclassified', 'Other'], exclude: ['kernel*'] } },
    { linux: { classifications: ['Other'], exclude: ['kernel*'] } },
    'losses',
    'no Linux classification "Unclassified"',
  ],
  [{ machines: ['srv.corp.example', arcId('a')] }, { machines: [arcId('a')] }, 'losses', 'srv.corp.example'],
  [
    { linux: {}, scopes: [{ name: 'all' }] },
    { scopes: [{ name: 'all', osTypes: ['Linux'] }] },
    'changes',
    'filters by Linux',
  ],
  [{ windows: {}, scopes: [{ osTypes: ['Linux'] }] }, { scopes: [] }, 'losses', 'no Windows machine'],
  [{ scopes: [{ tags: { ring: 'prod' } }] }, { scopes: [] }, 'losses', 'must be a list'],
  [
    { scopes: ['a', 'A'].map((name) => ({ name, osTypes: ['Windows'] })) },
    { scopes: [{ name: 'a' }, { name: 'A-2' }] },
    'changes',
    'becomes "A-2"',
  ],
])('%j: says what it does, and the fix does the same', (changes, expected, list, words) => {
  const result = migrate(changes);
  expect(result.entry).toMatchObject(expected);
  expect([...result.changes, ...result.losses]).toHaveLength(1);
  expect(result[list][0]).toContain(words);

  const file = project([legacy(changes)]);
  const { message, fixes } = findingsOf(file).find(({ code }) => code === 'service-retired');
  expect(message).toContain(words);
  expect(applyEdits(file, fixes[0].edits).schedules).toEqual([result.entry]);
});

it.each([
  [{ reboot: 'RebootOnly' }, 'no RebootOnly'],
  [{ windows: { classifications: ['Unclassified'] } }, 'nothing to install'],
  [{ start: '2020-01-01T22:00', end: '2021-01-01T00:00' }, 'no run left'],
  [{ start: '2020-01-01T22:00', recurrence: { kind: 'once' } }, 'no run left'],
  [{ timeZone: 'Mars' }, 'does not name a time zone'],
  [{ machines: [vmId('a'), vmId('A')] }, 'listed twice'],
  [{ kind: 'automation' }, 'not an Automation update schedule'],
])('makes nothing of %j', (changes, reason) => {
  const { entry, losses, sameDates } = migrate(changes, [{ message: 'It has a pre task.' }]);
  expect({ entry, sameDates }).toEqual({ entry: null, sameDates: false });
  expect(losses[0]).toContain(reason);
  expect(losses.at(-1)).toBe('It has a pre task.');
});

it('claims no old resource for the new one, and says what the machines need', () => {
  const adopt = { by: 'moved', from: 'a.b' };
  const { entry, todo } = migrate({ adopt, machines: [{ id: vmId('a'), adopt }] });
  expect(JSON.stringify(entry)).not.toContain('adopt');
  expect(todo).toEqual([
    expect.stringContaining('AutomaticByPlatform'),
    expect.stringContaining('1 machine'),
  ]);
});

it('lists the other losses and limits of a RebootOnly schedule', () => {
  const { losses } = migrate({
    reboot: 'RebootOnly',
    durationMinutes: 360,
    recurrence: { kind: 'hourly', interval: 5 },
    windows: { classifications: ['Unclassified'] },
    machines: ['srv'],
  });
  expect(losses).toEqual(
    ['no RebootOnly', 'Unclassified', 'Azure Arc', 'every 5 hours', '360 minutes'].map((words) =>
      expect.stringContaining(words),
    ),
  );
});

it('migrates a project in place, leaving out only what cannot be migrated', () => {
  const job = automation();
  const { file, migrations } = migrateProject(
    project([legacy(), job, legacy({ name: 'x', reboot: 'RebootOnly' })]),
    [],
    now,
  );
  expect(file.schedules).toEqual([migrate({}).entry, job]);
  expect(migrations.map(({ before }) => before.name)).toEqual(['old', 'x']);
});

describe('side by side', () => {
  const rows = (before, after, count) =>
    runsSideBySide(legacy({ recurrence: before }), after && legacy({ recurrence: after }), now, count).map(
      (row) => [
        ...[row.before, row.after].map((run) => run && new Date(run.start).toISOString().slice(5, 10)),
        row.differs,
      ],
    );

  it('lines up the runs that stay, around those that appear', () => {
    expect(rows(monthWeekday(5, 'Friday'), monthWeekday(-1, 'Friday'), 4)).toEqual([
      ['01-29', '01-29', false],
      [null, '02-26', true],
      [null, '03-26', true],
      ['04-30', '04-30', false],
    ]);
  });

  it('pairs a run that moves', () => {
    expect(rows(daily(36), daily(35), 2)[1]).toEqual(['02-06', '02-05', true]);
  });

  it('shows the old runs alone when there is no new schedule', () => {
    expect(rows({ kind: 'once' }, null, 5)).toEqual([['01-01', null, true]]);
  });
});
