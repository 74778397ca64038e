import { problemsOf } from '../../code/code-schedules';
import type { Rule } from '../rule';

export const codeUnread: Rule = {
  code: 'code-unread',
  severity: 'warning',
  summary:
    'A file or module cannot be read, or an assignment has no schedule here, so something may be missing.',
  checkEstate: (estate) =>
    problemsOf(estate).map(({ message, place }) => ({ message, origin: { kind: 'code', ...place } })),
};
