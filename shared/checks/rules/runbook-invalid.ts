import { reportInvalid, type CheckRule } from '../rule';

export const runbookInvalid: CheckRule = {
  code: 'runbook-invalid',
  severity: 'error',
  summary: 'Automation would refuse the runbook name or its parameters.',
  checkSchedule: ({ schedule }) => reportInvalid([schedule.runbook]),
};
