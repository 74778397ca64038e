import { reportInvalid, type CheckRule } from '../rule';

export const patchModeMissing: CheckRule = {
  code: 'patch-mode-missing',
  severity: 'error',
  summary: 'A maintenance configuration lacks the patch mode User.',
  checkSchedule: ({ schedule }) => reportInvalid([schedule.patchMode]),
};
