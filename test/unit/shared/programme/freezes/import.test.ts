import { expect, test } from 'vitest';
import { horizonOf } from '../../../../../shared/checks/check';
import { importFreezes } from '../../../../../shared/programme/freezes/import/read';
import { now } from '../../../../support/projects';

const imported = (text, present = []) => importFreezes({ text, name: 'file' }, present, now, horizonOf(now));
const ranges = ({ entries }) =>
  entries.map(({ from, to, yearly }) => `${from} ${to}${yearly ? ' yearly' : ''}`);
const event = (lines) => `BEGIN:VEVENT UID:1 SUMMARY:Freeze ${lines} END:VEVENT`;
const calendar = (body) => `BEGIN:VCALENDAR VERSION:2.0 ${body} END:VCALENDAR `.replaceAll(' ', '\r\n');
const day = 'DTSTART;VALUE=DATE:20271125';

test.each([
  ['DTSTART;VALUE=DATE:20271218 DTEND;VALUE=DATE:20280105', ['2027-12-18 2028-01-04'], ''],
  ['DTSTART:20271218 DTEND:20280105', ['2027-12-18 2028-01-04'], ''],
  [day, ['2027-11-25 2027-11-25'], ''],
  [`${day} DURATION:P1W`, ['2027-11-25 2027-12-01'], ''],
  [
    'DTSTART;TZID=Australia/Sydney:20271218T060000 DTEND;TZID=Australia/Sydney:20271220T000000',
    ['2027-12-18 2027-12-19'],
    'Widened',
  ],
  ['DTSTART;TZID=America/Los_Angeles:20271218T220000 DURATION:PT3H', ['2027-12-18 2027-12-19'], 'Widened'],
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
  [`${day} RRULE:FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30`, [], 'kind of repeat'],
  ['DTSTART;VALUE=DATE:20201126 RRULE:FREQ=YEARLY;COUNT=2', [], 'no repeat is still to come'],
  ['DTSTART:tomorrow', [], 'cannot be read: "Freeze"'],
  ['DTSTART;VALUE=DATE:20270230', [], 'cannot be read'],
  ['DTSTART;VALUE=DATE:20201126', [], '1 freeze in the past'],
])('ICS: %s', async (lines, expected, note) => {
  const found = await imported(calendar(event(lines)));
  expect(ranges(found)).toEqual(expected);
  expect(found.notes).toEqual(note ? [expect.stringContaining(note)] : []);
});

test("times in UTC are read in the calendar's zone", async () => {
  const text = calendar(
    `X-WR-TIMEZONE:Europe/Berlin ${event('DTSTART:20271217T230000Z DTEND:20271219T230000Z')}`,
  );
  expect(ranges(await imported(text))).toEqual(['2027-12-18 2027-12-19']);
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
])('CSV: %j', async (text) => {
  expect((await imported(text)).entries).toEqual([
    { name: 'Year end', from: '2027-12-18', to: '2028-01-04' },
  ]);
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
  ['Year end,2027-12-18', 'Add a header'],
  ['From,To', 'no dates'],
  [`From${'\n2027-12-18'.repeat(1001)}`, 'limit of 1,000'],
  ['BEGIN:VCALENDAR\nBEGIN:VEVENT', 'not a whole calendar'],
])('refusal %#', async (text, message) => {
  await expect(imported(text)).rejects.toThrow(message);
});
