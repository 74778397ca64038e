import { remove } from '../../diagnostics/finding';
import { isKnown } from '../../schedule/field';
import { quoted } from '../../support/words';
import type { CheckRule } from '../rule';

export const kbNumberInvalid: CheckRule = {
  code: 'kb-number-invalid',
  severity: 'warning',
  summary: 'A Windows update to include or exclude is not a KB number.',
  checkSchedule: ({ schedule }) =>
    schedule.updates
      .flatMap(({ os, include, exclude }) => (os === 'Windows' ? [...include, ...exclude] : []))
      .filter(isKnown)
      .filter(({ value }) => !/^\d+$/.test(value))
      .map(({ value, origin }) => ({
        origin,
        message: `${quoted(value)} is not a KB number, so it will match no update. Write one like 5034439.`,
        fixes: [remove('Remove it', origin)],
      })),
};
