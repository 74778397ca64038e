import { reportInvalid, type Rule } from '../rule';

export const patchModeMissing: Rule = {
  code: 'patch-mode-missing',
  severity: 'error',
  summary: 'A maintenance configuration lacks the patch mode User.',
  checkSchedule: ({ schedule }) => reportInvalid([schedule.patchMode]),
};
