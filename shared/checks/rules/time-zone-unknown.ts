import { reportInvalid, type CheckRule } from '../rule';

export const timeZoneUnknown: CheckRule = {
  code: 'time-zone-unknown',
  severity: 'error',
  summary: 'The zone is neither an IANA nor a Windows name.',
  checkSchedule: ({ schedule }) => reportInvalid([schedule.zone]),
};
