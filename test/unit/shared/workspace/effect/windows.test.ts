import { describe, expect, test } from 'vitest';
import { isoWallTime } from '../../../../../shared/time/format';
import { effect } from '../../../../../shared/workspace/effect/effect';
import { effectAsMarkdown } from '../../../../../shared/workspace/effect/markdown';
import { reportOf } from '../../../../../shared/workspace/effect/report';
import { plainText } from '../../../../../shared/workspace/effect/words';
import { configuration } from '../../../../support/board';
import { april, effectOf, inCode, inProject, reported, sentences } from '../../../../support/effect';
import { monthDays, monthWeekday, now, schedule, weekly } from '../../../../support/projects';

const compare = (before, after) => reported(inProject(before), inProject(after));
const dateOf = (window) => (window ? isoWallTime(window.nominal).slice(5, 10) : '');
const statuses = ({ schedules }) =>
  schedules.map(({ name, status, differs }) => [plainText(name), status, differs]);

// The Patch Tuesdays of 2027 begin 12 January, 9 February, 9 March and 13 April.
describe('windows are paired', () => {
  const saturdays = { recurrence: weekly(1, 'Saturday') };
  const daily = { recurrence: { kind: 'daily', interval: 1 } };
  const once = { recurrence: { kind: 'once' } };
  test.each([
    ['nothing changes', {}, { timeZone: 'W. Europe Standard Time' }, []],
    [
      'a week later',
      {},
      { recurrence: monthWeekday(2, 'Tuesday', 11) },
      ['01-16>01-23', '02-13>02-20', '03-13>03-20'],
    ],
    [
      'into the next month',
      {},
      { recurrence: monthWeekday(2, 'Tuesday', 20), start: '2027-01-10T22:00' },
      ['01-16>02-01', '02-13>03-01', '03-13>03-29'],
    ],
    [
      'across the month',
      { recurrence: monthDays(1, 2) },
      { recurrence: monthDays(1, 28) },
      ['01-02>01-28', '02-02>02-28', '03-02>03-28'],
    ],
    ['shorter', {}, { durationMinutes: 120 }, ['01-16>01-16', '02-13>02-13', '03-13>03-13']],
    ['a skipped month', {}, { skipRuns: ['2027-02-13'] }, ['02-13>']],
    ['a skipped week', saturdays, { ...saturdays, skipRuns: ['2027-01-09'] }, ['01-09>']],
    ['a skipped day', daily, { ...daily, skipRuns: ['2027-01-09'] }, ['01-09>']],
    ['an extra run', {}, { extraRuns: ['2027-02-02T20:00'] }, ['>02-02']],
    ['a moved run', {}, { skipRuns: ['2027-02-13'], extraRuns: ['2027-02-27T20:00'] }, ['02-13>02-27']],
    [
      'a run moved past the end',
      {},
      { skipRuns: ['2027-03-13'], extraRuns: ['2027-04-03T20:00'] },
      ['03-13>04-03'],
    ],
    ['every other month', {}, { recurrence: monthWeekday(2, 'Tuesday', 4, 2) }, ['02-13>']],
    ['a single run', once, { ...once, start: '2027-03-20T10:00' }, ['01-01>03-20']],
  ])('%s', (_, before, after, expected) => {
    const { schedules } = effectOf(inProject([schedule(before)]), inProject([schedule(after)]));
    const windows = schedules.flatMap((each) => each.windows());
    expect(windows.map((each) => `${dateOf(each.before)}>${dateOf(each.after)}`)).toEqual(expected);
  });
});

test('a move is worded by the clock, also across a clock change', () => {
  const moved = schedule({
    recurrence: monthWeekday(2, 'Tuesday', 20),
    durationMinutes: 180,
    start: '2027-01-10T22:00',
  });
  const diff = compare([schedule()], [moved]);
  expect(diff.summary).toBe(
    '1 schedule changes. In the period from Fri 1 Jan 2027 to Wed 31 Mar 2027, 3 windows move.',
  );
  expect(diff.schedules[0].windows[2].cells).toEqual([
    'Moves',
    'Sat 13 Mar 2027 22:00 CET, 3 h 55 min',
    'Mon 29 Mar 2027 22:00 CEST, 3 h',
    '16 days later, 55 min shorter',
  ]);
});

test('schedules are added, removed and renamed', () => {
  const before = [schedule(), schedule({ name: 'gone', recurrence: monthDays(1, 3) })];
  const after = [schedule({ name: 'new', recurrence: monthDays(1, 4) }), schedule({ name: 'live' })];
  const diff = compare(before, after);
  expect(statuses(diff)).toEqual([
    ['gone', 'removed', true],
    ['new', 'added', true],
    ['live', 'renamed', true],
  ]);
  expect(diff.schedules[2]).toMatchObject({ formerName: [{ text: 'prod' }], windows: [] });
});

describe('code', () => {
  const known = { 'main.tf': configuration() };
  const unknown = { 'main.tf': `variable "r" {}\n${configuration({ recur: 'var.r' })}` };
  const other = { 'b/main.tf': configuration({ name: '"other"' }) };
  const later = configuration({ recur: '"Month Third Tuesday"' });
  test.each([
    ['dates become unknown', known, unknown, [['prod', 'unknown', true]]],
    ['dates become known', unknown, known, [['prod', 'unknown', true]]],
    ['dates stay unknown', unknown, unknown, [['prod', 'unknown', true]]],
    [
      'a file breaks',
      { ...other, 'a/main.tf': configuration() },
      { ...other, 'a/main.tf': 'resource "{' },
      [['prod', 'unknown', true]],
    ],
    [
      'one of two namesakes moves',
      { 'a/main.tf': configuration(), 'b/main.tf': configuration() },
      { 'x/a/main.tf': configuration(), 'x/b/main.tf': later },
      [['prod (b)', 'changed', true]],
    ],
    [
      'a namesake comes',
      { 'b/main.tf': configuration() },
      { 'a/main.tf': later, 'b/main.tf': configuration() },
      [['prod (a)', 'added', true]],
    ],
  ])('%s', (_, before, after, expected) => {
    expect(statuses(reported(inCode(before), inCode(after)))).toEqual(expected);
  });
});

describe('a pause', () => {
  const [plain, skipping] = [inProject([schedule()]), inProject([schedule({ skipRuns: ['2027-02-13'] })])];
  const notesOf = (before, after, at = now) =>
    reportOf(effect(before, after, { from: at, to: april })).schedules.flatMap(({ notes }) =>
      sentences(notes),
    );

  test('is given with its time to apply when it is new, and not when it was there', () => {
    expect(notesOf(plain, skipping)).toEqual([
      expect.stringContaining(
        'apply between Sun 17 Jan 2027 01:55 CET and Sat 13 Feb 2027 21:00 CET. Not due yet.',
      ),
    ]);
    expect(notesOf(skipping, skipping)).toEqual([]);
  });

  test('needs an apply to be lifted once it may be in force', () => {
    expect(notesOf(skipping, plain)).toEqual([]);
    expect(notesOf(skipping, plain, Date.parse('2027-02-01'))).toEqual([
      expect.stringContaining('come back only with an apply'),
    ]);
  });
});

describe('Markdown', () => {
  test("keeps users' text in a code span", () => {
    const text = effectAsMarkdown(
      compare([], [schedule({ name: '`x` @all\n# <b>[a](b)', tags: { a: 'b | @c' } })]),
    );
    expect(text).toContain('#### `` `x` @all # <b>[a](b) ``: new; 3 windows appear');
    expect(text).toContain('| Tags | `a = b \\| @c` |');
  });

  test('fits in a comment, and says what it leaves out', () => {
    const many = Array.from({ length: 100 }, (_, index) =>
      schedule({ name: `s${index}`, recurrence: weekly(1, 'Monday') }),
    );
    const text = effectAsMarkdown(compare([], many));
    expect(text.length).toBeLessThan(65_536);
    expect(text).toMatch(/1300 windows appear[^]*`s0`[^]*And \d+ more schedules[^]*<\/details>$/);
  });
});
