import { Duration } from 'luxon';
import { setTo } from '../../diagnostics/finding';
import type { Reader } from '../../project/read/values';
import { invalid, known } from '../../schedule/field';
import { quoted } from '../../support/words';
import { formatDuration } from '../../time/format';

const spellings = {
  clock: { pattern: /^\d\d?:\d\d$/, example: '03:55' },
  exactClock: { pattern: /^\d\d:\d\d$/, example: '03:55' },
  // The az command line prints a duration as 2:00:00.
  iso: { pattern: /^P|^\d+:\d\d:\d\d$/i, example: 'PT2H30M' },
  hours: { pattern: /^[\d.]+$/, example: '2, in hours' },
  minutes: { pattern: /^\d+$/, example: '120, in minutes' },
} as const;

const longestMinutes = 366 * 24 * 60;

function minutesIn(text: string, spelling: keyof typeof spellings): number {
  const [, hours, minutes] = /^(\d+):([0-5]\d)(?::00)?$/.exec(text) ?? [];
  if (hours) return Number(hours) * 60 + Number(minutes);
  if (spelling === 'hours') return Number(text) * 60;
  if (spelling === 'minutes') return Number(text);
  // Azure takes seconds too, and the provider's own example has some.
  return Math.floor(Duration.fromISO(text.toUpperCase()).as('minutes'));
}

export function durationReader(spelling: keyof typeof spellings): Reader<number> {
  const { pattern, example } = spellings[spelling];
  return (text, origin) => {
    const minutes = minutesIn(text, spelling);
    const isLength = Number.isInteger(minutes) && minutes > 0 && minutes <= longestMinutes;
    if (isLength && pattern.test(text)) return known(minutes, origin);
    const fixes = isLength ? [setTo(`Use ${formatDuration(minutes)}`, origin, minutes)] : [];
    return invalid(text, origin, `${quoted(text)} is not a duration here. Write it like ${example}.`, fixes);
  };
}
