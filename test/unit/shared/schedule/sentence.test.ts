import { expect, it } from 'vitest';
import { describeSchedule } from '../../../../shared/schedule/sentence';
import { read } from '../../../support/core';
import { automation, monthDays, monthWeekday, project, schedule, weekly } from '../../../support/projects';

it.each([
  [schedule(), 'Every month, 4 days after Patch Tuesday, at 22:00 Berlin time, for 3 h 55 min.'],
  [
    schedule({ recurrence: monthWeekday(-1, 'Sunday', -1, 3), durationMinutes: 120 }),
    'Every 3 months, 1 day before the last Sunday, at 22:00 Berlin time, for 2 h.',
  ],
  [
    automation({ recurrence: monthDays(1, -1, 22, 11), timeZone: 'Etc/UTC' }),
    'Every month on the 11th, 22nd and last day, at 22:00 UTC.',
  ],
  [
    automation({ recurrence: weekly(2, 'Sunday', 'Monday'), end: '2028-01-01T00:00' }),
    'Every 2 weeks on Monday and Sunday, at 22:00 Berlin time, ending Sat 1 Jan 2028.',
  ],
  [
    automation({ recurrence: { kind: 'hourly', interval: 6 }, runbook: { name: 'Go' } }),
    'Every 6 hours, counted from 22:00 Berlin time, starting runbook Go.',
  ],
  [automation({ recurrence: { kind: 'once' } }), 'Once, on Fri 1 Jan 2027, at 22:00 Berlin time.'],
  [automation({ start: 'soon', timeZone: 'Asia/Tokyo' }), 'Every Friday, at an unknown time in Tokyo.'],
  [automation({ start: 'soon', timeZone: 'here' }), 'Every Friday, at an unknown time in an unknown zone.'],
])('reads back %#', (entry, sentence) => {
  expect(describeSchedule(read(project([entry])).schedules[0])).toBe(sentence);
});
