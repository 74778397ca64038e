import { reportInvalid, type Rule } from '../rule';

export const rebootInvalid: Rule = {
  code: 'reboot-invalid',
  severity: 'error',
  summary: 'The service has no such reboot setting.',
  checkSchedule: ({ schedule }) => reportInvalid([schedule.reboot]),
};
