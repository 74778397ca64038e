import { reportInvalid, type Rule } from '../rule';

export const runbookInvalid: Rule = {
  code: 'runbook-invalid',
  severity: 'error',
  summary: 'Automation would refuse the runbook name or its parameters.',
  checkSchedule: ({ schedule }) => reportInvalid([schedule.runbook]),
};
