import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import ICAL from 'ical.js';
import { RRuleTemporal } from 'rrule-temporal';
import { expect, test } from 'vitest';
import { horizonOf } from '../../../../../shared/checks/check';
import { importFreezes } from '../../../../../shared/programme/freezes/import/read';
import { daysOfRule } from '../../../../../shared/programme/freezes/import/repeats';
import { isoDay } from '../../../../../shared/time/format';
import { now } from '../../../../support/projects';

const imported = (text, present = []) =>
  importFreezes({ list: text, name: 'file' }, present, now, horizonOf(now));
const ranges = ({ entries }) =>
  entries.map(({ from, to, yearly }) => `${from} ${to}${yearly ? ' yearly' : ''}`);
const event = (lines) => `BEGIN:VEVENT UID:1 SUMMARY:Freeze ${lines} END:VEVENT`;
const calendar = (body) => `BEGIN:VCALENDAR VERSION:2.0 ${body} END:VCALENDAR `.replaceAll(' ', '\r\n');
const day = 'DTSTART;VALUE=DATE:20271125';

test.each([
  ['DTSTART;VALUE=DATE:20271218 DTEND;VALUE=DATE:20280105', ['2027-12-18 2028-01-04'], ''],
  ['DTSTART:20271218 DTEND:20280105', ['2027-12-18 2028-01-04'], ''],
  [day, ['2027-11-25 2027-11-25'], ''],
  [
    'DTSTART;TZID=Europe/Berlin:20270326T180000 DURATION:PT60H',
    ['2027-03-26T18:00+01:00 2027-03-29T07:00+02:00'],
    '',
  ],
  [`${day} DURATION:P1W`, ['2027-11-25 2027-12-01'], ''],
  [
    'DTSTART;TZID=Australia/Sydney:20271218T060000 DTEND;TZID=Australia/Sydney:20271220T000000',
    ['2027-12-18T06:00+11:00 2027-12-20T00:00+11:00'],
    '',
  ],
  [
    'DTSTART;TZID=America/Los_Angeles:20271218T220000 DURATION:PT3H',
    ['2027-12-18T22:00-08:00 2027-12-19T01:00-08:00'],
    '',
  ],
  ['DTSTART:20271218T180000 DTEND:20271220T000000', ['2027-12-18T18:00 2027-12-19'], ''],
  ['DTSTART:20271218T180000Z', ['2027-12-18T18:00Z 2027-12-19T00:00Z'], 'no end is given'],
  [
    'DTSTART;TZID=Europe/Berlin:20271218T180000 DTEND;TZID=America/New_York:20271218T180000',
    ['2027-12-18T18:00+01:00 2027-12-18T18:00-05:00'],
    '',
  ],
  [
    'DTSTART;TZID=Europe/Berlin:20271218T000000 DURATION:P2D X-MICROSOFT-CDO-ALLDAYEVENT:TRUE',
    ['2027-12-18 2027-12-19'],
    '',
  ],
  ['DTSTART;TZID=Head-office:20271218T180000 DURATION:PT3H', [], 'time zone cannot be read: "Freeze"'],
  [
    'DTSTART;TZID=Europe/Berlin:20271218T180000 DURATION:PT3H RRULE:FREQ=YEARLY',
    ['2027-12-18T18:00+01:00 2027-12-18T21:00+01:00 yearly'],
    '',
  ],
  // The clocks go forward on 28 March 2027, 26 March 2028 and 25 March 2029.
  [
    'DTSTART;TZID=Europe/Berlin:20270327T180000 DURATION:PT1H RRULE:FREQ=YEARLY',
    [
      '2027-03-27T18:00+01:00 2027-03-27T19:00+01:00',
      '2028-03-27T18:00+02:00 2028-03-27T19:00+02:00',
      '2029-03-27T18:00+02:00 2029-03-27T19:00+02:00',
    ],
    'Written out',
  ],
  [
    'DTSTART;TZID=Europe/Berlin:20270319T003000 DURATION:PT1H RRULE:FREQ=WEEKLY;UNTIL=20270401T223000Z EXDATE:20270325T233000Z',
    ['2027-03-19T00:30+01:00 2027-03-19T01:30+01:00', '2027-04-02T00:30+02:00 2027-04-02T01:30+02:00'],
    '',
  ],
  [
    `${day} RDATE;VALUE=PERIOD:20280301T060000Z/PT2H`,
    ['2027-11-25 2027-11-25', '2028-03-01T06:00Z 2028-03-01T08:00Z'],
    '',
  ],
  [`${day} RRULE:FREQ=YEARLY;COUNT=2 EXRULE:FREQ=YEARLY;INTERVAL=2`, [], 'kind of repeat'],
  [`${day} RRULE:FREQ=YEARLY`, ['2027-11-25 2027-11-25 yearly'], ''],
  [`${day} RRULE:FREQ=YEARLY;BYMONTH=11;BYMONTHDAY=25`, ['2027-11-25 2027-11-25 yearly'], ''],
  [`${day} RRULE:FREQ=YEARLY;COUNT=2`, ['2027-11-25 2027-11-25', '2028-11-25 2028-11-25'], ''],
  [`${day} RDATE;VALUE=DATE:20280301`, ['2027-11-25 2027-11-25', '2028-03-01 2028-03-01'], ''],
  [
    'DTSTART;VALUE=DATE:20201126 RRULE:FREQ=YEARLY;BYMONTH=11;BYDAY=4TH EXDATE;VALUE=DATE:20281123',
    ['2027-11-25 2027-11-25', '2029-11-22 2029-11-22'],
    'Written out as single freezes up to Tue 1 Jan 2030',
  ],
  [`${day} STATUS:CANCELLED`, [], 'as cancelled: "Freeze"'],
  [`${day} RRULE:FREQ=DAILY`, [], 'too often'],
  [`${day} RRULE:FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30`, ['2027-11-25 2027-11-25'], 'Written out'],
  [`${day} RRULE:FREQ=YEARLY;BYWEEKNO=47`, [], 'kind of repeat'],
  ['DTSTART;VALUE=DATE:20201126 RRULE:FREQ=YEARLY;COUNT=2', [], 'no repeat is still to come'],
  ['DTSTART:tomorrow', [], 'cannot be read: "Freeze"'],
  ['DTSTART;VALUE=DATE:20270230', [], 'cannot be read'],
  ['DTSTART;VALUE=DATE:20201126', [], '1 freeze in the past'],
])('ICS: %s', async (lines, expected, note) => {
  const found = await imported(calendar(event(lines)));
  expect(ranges(found)).toEqual(expected);
  expect(found.notes).toEqual(note ? [expect.stringContaining(note)] : []);
});

test("a time without a zone is on the calendar's clock, and one in UTC stays", async () => {
  const text = calendar(
    `X-WR-TIMEZONE:Europe/Berlin ${event('DTSTART:20271218T000000 DTEND:20271219T230000Z')}`,
  );
  expect(ranges(await imported(text))).toEqual(['2027-12-18T00:00+01:00 2027-12-19T23:00Z']);
});

test('a zone that only the calendar describes has its rules', async () => {
  const part = (name, month, from, to) =>
    `BEGIN:${name} DTSTART:16010101T020000 TZOFFSETFROM:${from} TZOFFSETTO:${to} RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=${month} END:${name}`;
  const zone = `BEGIN:VTIMEZONE TZID:Custom ${part('STANDARD', 10, '+0200', '+0100')} ${part('DAYLIGHT', 3, '+0100', '+0200')} END:VTIMEZONE`;
  const text = calendar(
    `${zone} ${event('DTSTART;TZID=Custom:20271029T180000 DTEND;TZID=Custom:20271101T060000')}`,
  );
  expect(ranges(await imported(text))).toEqual(['2027-10-29T18:00+02:00 2027-11-01T06:00+01:00']);
});

test.each([
  [
    'day30.ics',
    ['2028-01-30 2028-01-30', '2028-02-29 2028-02-29', '2028-03-30 2028-03-30', '2028-04-30 2028-04-30'],
  ],
  ['days.csv', ['2027-12-18 2027-12-31']],
  ['range.csv', ['2027-12-18T18:00 2028-01-04T06:00']],
  ['recurrence.csv', ['2027-03-29 2027-03-31 yearly']],
  ['utc.ics', ['2027-06-11T06:00Z 2027-06-11T23:30Z']],
])('the file %s', async (name, expected) => {
  const found = await imported(readFileSync(`test/fixtures/files/freezes/${name}`, 'utf8'));
  expect([ranges(found), found.notes]).toEqual([expected, []]);
});

test('a rule has the days that rrule-temporal gives it', () => {
  const some = (...values) => fc.option(fc.subarray(values, { minLength: 1, maxLength: 3 }), { freq: 2 });
  const parts = fc.record({
    FREQ: fc.constantFrom('MONTHLY', 'YEARLY'),
    INTERVAL: fc.constantFrom(1, 2),
    BYDAY: fc.oneof(some('MO', 'TU', 'FR', 'SU'), some('1MO', '-1FR', '4TH')),
    BYMONTHDAY: fc.subarray([1, 2, 13, 28, 29, 30, 31, -1], { minLength: 3 }),
    BYMONTH: fc.subarray([1, 2, 3, 6, 11, 12], { minLength: 1 }),
    BYSETPOS: some(1, 2, -1),
  });
  const property = fc.property(parts, fc.integer({ min: 20_800, max: 21_500 }), (given, first) => {
    const written = Object.entries(given).flatMap(([name, value]) =>
      value ? `${name}=${String(value)}` : [],
    );
    const [start, until] = [first, first + 800].map((each) => `${isoDay(each).replaceAll('-', '')}T000000Z`);
    const oracle = new RRuleTemporal({
      rruleString: `DTSTART:${start}\nRRULE:${written.join(';')};UNTIL=${until}`,
    });
    const days = daysOfRule(ICAL.Recur.fromString(written.join(';')), first, first, first + 800);
    expect(days.map(isoDay)).toEqual(oracle.all().map((each) => each.toPlainDate().toString()));
  });
  fc.assert(property, { seed: 7, numRuns: 40 });
});

test('spaces at line ends do no harm, and a folded name keeps its own', async () => {
  const text = calendar(event(`${day} RRULE:FREQ=YEARLY`))
    .replaceAll('\r\n', ' \r')
    .replace('Freeze', 'Year \r end');
  expect((await imported(text)).entries).toMatchObject([{ name: 'Year end', yearly: true }]);
});

test('a repeat that was moved counts once', async () => {
  const moved = event('RECURRENCE-ID;VALUE=DATE:20281125 DTSTART;VALUE=DATE:20281127');
  const found = await imported(calendar(`${event(`${day} RRULE:FREQ=YEARLY;COUNT=2`)} ${moved}`));
  expect(ranges(found)).toEqual(['2027-11-25 2027-11-25', '2028-11-27 2028-11-27']);
});

test.each([
  'Name,From,To\nYear end,2027-12-18,2028-01-04',
  '\uFEFFFreezes 2027\r\nDate;1 Dec 2026\r\n\r\nREASON;Start_Date;End date (inclusive)\r\n;;\r\nYear end;18.12.2027;04.01.2028\r\n',
  'Until\tFirst day\tFreeze\n1/4/28\t12/18/27\tYear end',
  'Title,Start,End\nYear end,"Saturday, December 18th, 2027",04-Jan-28',
  'Subject,Start Date,Start Time,End Date,End Time\nYear end,12/18/2027,12:00:00 AM,1/5/2028,12:00:00 AM',
  'name,from,to\nYear end,2027-12-18 00:00:00,20280104',
  'Name,Start,Duration\nYear end,2027-12-18,18 days',
  'Name,Start,Length (days)\nYear end,2027-12-18,18\nTotal,,18',
  'Name,Start,End,Days\nYear end,2027-12-18,2028-01-04,11',
  'Name,Start,End (exclusive)\nYear end,2027-12-18,2028-01-05',
  'Name,Period\nYear end,18 Dec 2027 – 4 Jan 2028',
  'Name,Dates\nYear end,18.12.2027-04.01.2028',
  'Name,Date\nYear end,2027-12-18/2028-01-04',
  'Name,From,To,Repeats\nYear end,2027-12-18 00:00,2028-01-04 23:59:59,Does not repeat',
  'Name,From,To,Time zone\nYear end,2027-12-18,2028-01-04,Europe/Berlin',
])('CSV: %j', async (text) => {
  expect((await imported(text)).entries).toEqual([
    { name: 'Year end', from: '2027-12-18', to: '2028-01-04' },
  ]);
});

test.each([
  ['From,To\n2027-12-18 6 pm,2028-01-04 6:00 AM', '2027-12-18T18:00 2028-01-04T06:00'],
  ['From,To\n2027-12-18T18:00:00Z,2028-01-04T00:00:00Z', '2027-12-18T18:00Z 2028-01-04T00:00Z'],
  [
    'From,To\n2027-12-18 18:00:00-05:00,2028-01-04 06:00 -05:00',
    '2027-12-18T18:00-05:00 2028-01-04T06:00-05:00',
  ],
  ['Start (UTC),End (UTC)\n2027-12-18 18:00,2028-01-04 06:00', '2027-12-18T18:00Z 2028-01-04T06:00Z'],
  [
    'From,To,Time zone\n2027-10-29 18:00,2027-11-01,W. Europe Standard Time',
    '2027-10-29T18:00+02:00 2027-11-02T00:00+01:00',
  ],
  ['Date\n18 Dec 2027 18:00 - 19 Dec 2027 06:00 CET', '2027-12-18T18:00+01:00 2027-12-19T06:00+01:00'],
  ['Date\n2027-12-18 06:00-08:00', '2027-12-18T06:00 2027-12-18T08:00'],
  ['Date\n18–20 Dec 2027', '2027-12-18 2027-12-20'],
  ['Date,Time\n2027-12-18,22:00 - 02:00', '2027-12-18T22:00 2027-12-19T02:00'],
  ['Date,Start,End\n2027-12-18,18:00,22:00', '2027-12-18T18:00 2027-12-18T22:00'],
  ['Start time,End time\n2027-12-18 18:00,2027-12-20 06:00', '2027-12-18T18:00 2027-12-20T06:00'],
  ['Start,Hours\n2027-12-18 18:00,36', '2027-12-18T18:00 2027-12-20T06:00'],
  ['Start,Weeks\n2027-12-18,2', '2027-12-18 2027-12-31'],
  [
    'Date,Recurrence\n2027-11-25,FREQ=YEARLY;BYMONTH=11;BYDAY=4TH;COUNT=2',
    '2027-11-25 2027-11-25,2028-11-23 2028-11-23',
  ],
  ['Date;Yearly\n2027-12-25;WAHR', '2027-12-25 2027-12-25 yearly'],
])('times in a table: %j', async (text, expected) => {
  const found = await imported(text);
  expect([ranges(found).join(), found.notes]).toEqual([expected, []]);
});

test('a repeat in words is written out, and a column that is not read is named', async () => {
  const found = await imported('No,From,To,Frequency,Owner\n1,2029-04-01,2029-04-03,Quarterly,CAB');
  expect(ranges(found)).toEqual([
    '2029-04-01 2029-04-03',
    '2029-07-01 2029-07-03',
    '2029-10-01 2029-10-03',
    '2030-01-01 2030-01-03',
  ]);
  expect(found.notes).toEqual([
    expect.stringContaining('Written out'),
    'These columns were not read: "No" and "Owner".',
  ]);
});

test('a row that lacks the length that others have is named', async () => {
  const found = await imported('Name,Start,Days\nSale,2027-11-26,n/a');
  expect([ranges(found), found.notes]).toEqual([
    ['2027-11-26 2027-11-26'],
    [expect.stringContaining('no end is given: "Sale"')],
  ]);
});

test('an instant is there already, however its offset is written', async () => {
  const present = [{ from: '2027-12-18T19:00+01:00', to: '2027-12-19T07:00+01:00' }];
  const text = 'From,To\n2027-12-18T18:00Z,2027-12-19T06:00Z\n2027-12-18T18:00,2027-12-19T06:00';
  expect(ranges(await imported(text, present))).toEqual(['2027-12-18T18:00 2027-12-19T06:00']);
});

test('one date column, with repeats and rings, adds nothing twice', async () => {
  const text = 'Date,Holiday,Yearly,Rings\n25 Dec 2027,Christmas,yes,"prod, test"\n2027-05-01,,no,all';
  const { entries } = await imported(text);
  expect(entries).toEqual([
    { name: 'Christmas', from: '2027-12-25', to: '2027-12-25', yearly: true, rings: ['prod', 'test'] },
    { from: '2027-05-01', to: '2027-05-01' },
  ]);
  const renamed = entries.map((entry) => ({ ...entry, name: 'Other' }));
  expect(await imported(text, renamed)).toEqual({
    entries: [],
    notes: ['Left out 2 freezes already there.'],
  });
});

test.each([
  ['From,To\n\n01/02/2027,03/02/2027', ':3: "01/02/2027" could be day first or month first. Write the year'],
  ['From,To\n18/12/2027,12/19/2027', ':2: This row has the day first'],
  ['From,To\n2027-12-18,2027-01-04', ':2: The freeze ends before it begins'],
  ['From,Thaw\n2027-12-18,2028-01-04', 'under "Thaw"'],
  ['Name,From\nYear end,', ':2: This row has no first day'],
  ['From,Yearly\n2027-12-18,maybe', '"maybe" is neither'],
  ['From,Span\n2027-12-18,14', ':2: "14" under "Span" is not understood'],
  ['From,To,Cadence\n2027-12-18,2027-12-19,Yearly', '"Yearly" under "Cadence" is not understood'],
  ['From,Duration\n2027-12-18,14', '"14" under "Duration" is no length'],
  ['From,To,Days\n2027-12-18,2027-12-20,14', "is longer than the row's dates"],
  ['From,Recurrence\n2027-12-18,Every other Friday', '"Every other Friday" under "Recurrence" is no repeat'],
  ['From,To,Recurrence\n2027-03-29,2027-03-31,Quarterly', 'several meanings past the 28th'],
  ['Date,Until,Recurrence\n2027-03-01,2029-03-01,Yearly', 'longer than the time between its repeats'],
  ['From\n2027-12-18 18:00 IST', 'has "IST" after its time'],
  ['From\n2027-12-18 18:00 until further notice', 'has "until further notice" after'],
  ['From,To\n2027-12-18 to 2027-12-20,2028-01-04', 'has an end, and so has another cell'],
  ['Year end,2027-12-18', 'Add a header'],
  ['From,To', 'no dates'],
  [`From${'\n2027-12-18'.repeat(1001)}`, 'limit of 1,000'],
  ['BEGIN:VCALENDAR\nBEGIN:VEVENT', 'not a whole calendar'],
])('refusal %#', async (text, message) => {
  await expect(imported(text)).rejects.toThrow(message);
});
