import { problemsOf } from '../../code/code-schedules';
import { type ReadProblem } from '../../code/resource-instance';
import { unseenIn } from '../../code/unread';
import type { CheckRule, Report } from '../rule';

const reportOn = ({ message, place }: ReadProblem): Report => ({
  message,
  origin: { kind: 'code', ...place },
});

export const codeUnread: CheckRule = {
  code: 'code-unread',
  severity: 'warning',
  summary:
    'A file or module cannot be read, or an assignment has no schedule here, so something may be missing.',
  checkCodeSchedules: (inCode) => [
    ...problemsOf(inCode).map(reportOn),
    ...unseenIn(inCode.roots).map((problem) => ({ ...reportOn(problem), severity: 'info' as const })),
  ],
};
