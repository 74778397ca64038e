import { reportInvalid, type Rule } from '../rule';

export const timeZoneUnknown: Rule = {
  code: 'time-zone-unknown',
  severity: 'error',
  summary: 'The zone is neither an IANA nor a Windows name.',
  checkSchedule: ({ schedule }) => reportInvalid([schedule.zone]),
};
