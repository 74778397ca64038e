import { problemsOf } from '../../code/code-schedules';
import type { CheckRule } from '../rule';

export const codeUnread: CheckRule = {
  code: 'code-unread',
  severity: 'warning',
  summary:
    'A file or module cannot be read, or an assignment has no schedule here, so something may be missing.',
  checkCodeSchedules: (inCode) =>
    problemsOf(inCode).map(({ message, place }) => ({ message, origin: { kind: 'code', ...place } })),
};
