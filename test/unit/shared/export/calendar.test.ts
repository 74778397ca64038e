import ICAL from 'ical.js';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { boardOf } from '../../../../shared/export/calendar/board';
import { calendarWriters } from '../../../../shared/export/calendar/formats';
import { coverageOf } from '../../../../shared/programme/coverage/coverage';
import { configuration, ofCode, ofProject } from '../../../support/board';
import { filesOf } from '../../../support/core';
import {
  automation,
  azure,
  monthDays,
  monthWeekday,
  now,
  project,
  schedule,
  vmId,
  weekly,
} from '../../../support/projects';

const may = Date.parse('2027-05-01T00:00Z');
const write = (format, programme, changes = {}) =>
  calendarWriters[format].write(
    boardOf({
      programme,
      coverage: coverageOf(programme, null),
      members: programme.members,
      now,
      to: may,
      ...changes,
    }),
  );
const eventsOf = (programme, changes = {}) =>
  new ICAL.Component(ICAL.parse(write('ics', programme, changes)))
    .getAllSubcomponents('vevent')
    .map((each) => new ICAL.Event(each));
const isApply = ({ summary }) => summary.startsWith('Apply for');
const uidsOf = (programme, changes = {}) =>
  eventsOf(programme, changes)
    .filter((event) => !isApply(event))
    .map(({ uid }) => uid);
const utc = (time) => time.toJSDate().toISOString().slice(0, 16);
const undated = ofCode({
  'main.tf': `variable "r" {}\n${configuration({ name: '"vague"', recur: 'var.r' })}`,
});
const hourly = automation({ start: '2027-01-01T00:30', recurrence: { kind: 'hourly', interval: 1 } });

describe('ICS', () => {
  test('reads back to the same instants, on both sides of a clock change', () => {
    const events = eventsOf(
      ofProject([schedule({ ring: 'live', recurrence: monthWeekday(2, 'Tuesday', 4, 3) })]),
    );
    expect(events.map(({ startDate, endDate }) => [utc(startDate), utc(endDate)])).toEqual([
      ['2027-01-16T21:00', '2027-01-17T00:55'],
      ['2027-04-17T20:00', '2027-04-17T23:55'],
    ]);
    expect(events[0].description).toMatch(
      /Schedule: prod\nRing: live\nZone: Europe\/Berlin[^]*Assumption: Counted from the start/,
    );
  });

  test('gives a run with no length no end', () => {
    expect(eventsOf(ofProject([automation()]))[0].component.hasProperty('dtend')).toBe(false);
  });

  test.each([
    ['the time and length', {}, { start: '2027-01-01T03:00', durationMinutes: 90 }],
    ['the zone', {}, { timeZone: 'Australia/Sydney' }],
    ['the day of the month', {}, { recurrence: monthDays(1, 27) }],
    ['both days of the month', { recurrence: monthDays(1, 2, 16) }, { recurrence: monthDays(1, 5, 20) }],
    ['one run', {}, { skipRuns: ['2027-02-13'], extraRuns: ['2027-02-27T20:00'] }],
    [
      'the date of a single run',
      { recurrence: { kind: 'once' } },
      { recurrence: { kind: 'once' }, start: '2027-03-03T10:00' },
    ],
  ])('keeps the UIDs after a change of %s', (_, before, after) => {
    expect(uidsOf(ofProject([schedule(after)]))).toEqual(uidsOf(ofProject([schedule(before)])));
  });

  test('keeps the other UIDs when a run is skipped', () => {
    const recurrence = weekly(1, 'Tuesday', 'Saturday');
    const all = uidsOf(ofProject([schedule({ recurrence })]));
    expect(uidsOf(ofProject([schedule({ recurrence, skipRuns: ['2027-01-05'] })]))).toEqual(
      all.filter((_, index) => index !== 1),
    );
  });

  test('keeps the UIDs of a project in its export', () => {
    const entries = [
      schedule({
        machines: [vmId('a')],
        skipRuns: ['2027-02-13'],
        extraRuns: ['2027-02-27T20:00', '2027-03-02T20:00'],
      }),
    ];
    const exported = ofCode(Object.fromEntries(filesOf(project(entries))));
    expect(uidsOf(exported)).toEqual(uidsOf(ofProject(entries)));
  });

  test('has an event with an alarm for each apply, which keeps its UID when the time moves', () => {
    const applies = (start) =>
      eventsOf(
        ofProject(
          [
            schedule({ start }),
            schedule({ name: 'test', recurrence: monthWeekday(2, 'Tuesday', 6), skipRuns: ['2027-01-18'] }),
          ],
          {
            freezes: [{ name: 'Launch', from: '2027-03-10', to: '2027-03-20' }],
          },
        ),
      ).filter(isApply);
    const events = applies('2027-01-01T22:00');
    expect(events.map(({ summary, startDate, endDate }) => [summary, utc(startDate), utc(endDate)])).toEqual([
      ['Apply for the skip on Mon 18 Jan 2027', '2027-01-01T00:00', '2027-01-18T20:00'],
      ['Apply for the freeze "Launch"', '2027-02-16T00:55', '2027-03-13T20:00'],
    ]);
    expect(events[1].description).toContain('Schedules: prod and test');
    expect(
      events[1].component.getFirstSubcomponent('valarm').getFirstPropertyValue('trigger').toSeconds(),
    ).toBeCloseTo(0);
    expect(applies('2027-01-01T20:00').map(({ uid }) => uid)).toEqual(events.map(({ uid }) => uid));
  });

  test('updates the same events later on, with a higher sequence', () => {
    const programme = ofProject([schedule({ recurrence: monthDays(1, 5, 20) })]);
    const [first, later] = [eventsOf(programme), eventsOf(programme, { now: Date.parse('2027-01-10') })];
    expect(later.map(({ uid }) => uid)).toEqual(first.slice(1).map(({ uid }) => uid));
    expect(later[0].sequence).toBeGreaterThan(first[1].sequence);
  });

  test.each([
    ['the hour that the clocks repeat', ofProject([hourly]), 72],
    [
      'two roots with one name',
      ofCode({
        'a/main.tf': configuration({ recur: '"Day"' }),
        'b/main.tf': configuration({ recur: '"Day"' }),
      }),
      6,
    ],
    [
      'one name twice in a project',
      ofProject([schedule({ recurrence: monthDays(1, 30) }), schedule({ recurrence: monthDays(1, 30) })]),
      2,
    ],
    [
      'two extra runs on a day',
      ofProject([schedule({ extraRuns: ['2027-10-30T01:00', '2027-10-30T12:00'] })]),
      2,
    ],
  ])('has no UID twice with %s', (_, programme, count) => {
    const days = { now: Date.parse('2027-10-29T12:00Z'), to: Date.parse('2027-11-01T12:00Z') };
    expect(new Set(uidsOf(programme, days)).size).toBe(count);
  });

  test('tells apart the schedules of two resource groups', () => {
    const elsewhere = ofProject([schedule()], { azure: { ...azure, resourceGroup: 'rg-other' } });
    expect(uidsOf(elsewhere)).not.toContain(uidsOf(ofProject([schedule()]))[0]);
  });

  test("keeps users' text as text", () => {
    const name = 'a;b,c\\n é漢😀\r\nEND:VEVENT\r\nBEGIN:VEVENT';
    const events = eventsOf(ofProject([schedule({ name })], { name }));
    expect(events.map(({ summary }) => summary)).toEqual(Array(4).fill(name.replaceAll('\r\n', ' ')));
  });
});

describe('CSV', () => {
  test('has a row for each window', () => {
    const { data } = Papa.parse(write('csv', ofProject([schedule({ ring: 'live' })])), {
      header: true,
      skipEmptyLines: true,
    });
    expect(data).toHaveLength(4);
    expect(data[0]).toMatchObject({
      Schedule: 'prod',
      Ring: 'live',
      'Time zone': 'Europe/Berlin',
      Start: '2027-01-16T22:00:00+01:00',
      'Local end': '2027-01-17 01:55',
    });
  });

  test.each(['=1+1', '+1', '-1', '@SUM(A1)', ' =1', '\t=1', '=1\n2', 'a;=1', 'a\n=1', 'a;"=1'])(
    'has no formula for %j, whatever the separator',
    (name) => {
      const text = write('csv', ofProject([schedule({ name, ring: name })]));
      for (const delimiter of [',', ';', '\t'])
        expect(Papa.parse(text, { delimiter }).data.flat()).not.toContainEqual(
          expect.stringMatching(/^\s*[=+\-@]/),
        );
    },
  );
});

describe('the report', () => {
  const textOf = (programme, changes = {}) =>
    write('html', programme, changes)
      .replace(/<style>[^]*<\/style>|<[^>]*>/g, ' ')
      .replace(/\s+/g, ' ');

  test("has no script or link, whatever users' text holds", () => {
    const name = '<script src="//x">"><img>';
    const freezes = [{ name, from: '2027-01-10', to: '2027-01-20' }];
    expect(
      write('html', ofProject([schedule({ name, ring: name })], { name, rings: [name], freezes })),
    ).not.toMatch(/<(script|img|link|a)\b|url\(|@import/);
  });

  test('says which freezes are enforced, and which runs go', () => {
    const freezes = [
      { name: 'Audit', from: '2027-01-10', to: '2027-01-20', enforce: false },
      { name: 'Launch', from: '2027-03-10', to: '2027-03-20', enforce: true },
    ];
    const text = textOf(
      ofProject([schedule({ skipRuns: ['2027-02-13'], extraRuns: ['2027-02-27T20:00'] })], { freezes }),
    );
    expect(text).toMatch(
      /Audit .* Not enforced It does not stop 1 window of prod\. Launch .* Enforced once you apply /,
    );
    expect(text).toContain(
      'Apply between Sun 17 Jan 2027 01:55 CET and Sat 13 Feb 2027 21:00 CET. Not due yet. prod',
    );
    expect(text).toMatch(
      /13 Feb 2027 22:00 CET Skipped prod Sat 27 Feb 2027 20:00 CET Extra run prod Sat 13 Mar 2027 22:00 CET Frozen: Launch/,
    );
  });

  test('folds an hourly schedule into a line a month', () => {
    expect(textOf(ofProject([hourly]))).toContain('672 runs from Mon 1, 00:30 CET');
  });
});

describe.each(['ics', 'csv', 'html'])('%s', (format) => {
  test('names a schedule whose dates are unknown', () => {
    expect(write(format, undated)).toContain('vague');
  });

  test("depends neither on the schedules' order nor on the folder's name", () => {
    const entries = [schedule(), schedule({ name: 'twin' })];
    expect(write(format, { ...ofProject(entries.toReversed()), name: 'clone' })).toBe(
      write(format, ofProject(entries)),
    );
  });
});
