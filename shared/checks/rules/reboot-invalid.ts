import { reportInvalid, type CheckRule } from '../rule';

export const rebootInvalid: CheckRule = {
  code: 'reboot-invalid',
  severity: 'error',
  summary: 'The service has no such reboot setting.',
  checkSchedule: ({ schedule }) => reportInvalid([schedule.reboot]),
};
