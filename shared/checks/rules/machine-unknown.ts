import { statusesToCheck } from '../../programme/coverage/status';
import { describeCause, nameMachines } from '../../programme/coverage/words';
import { groupBy } from '../../support/collections';
import type { CheckRule } from '../rule';

const mostNames = 10;

export const machineUnknown: CheckRule = {
  code: 'machine-unknown',
  severity: 'warning',
  summary: 'The machine list or the code lacks what it takes to check some machines.',
  *checkProgramme({ programme, coverage, now }) {
    const doubts = statusesToCheck(programme, coverage, now).flatMap(({ machine, causes }) =>
      causes.map((cause) => ({ machine, cause })),
    );
    for (const [cause, same] of groupBy(doubts, (doubt) => doubt.cause)) {
      const [{ machine: first }, other] = same;
      const names = nameMachines(
        same.map(({ machine }) => machine),
        mostNames,
      );
      yield {
        origin: first.origin,
        machine: other ? undefined : first.name,
        message: `It is unknown whether ${names} will be patched. ${describeCause(cause, programme)}`,
      };
    }
  },
};
