import { statusesToCheck } from '../../programme/coverage/status';
import { describeCause, nameMachines } from '../../programme/coverage/words';
import { groupBy } from '../../support/collections';
import type { CheckRule } from '../rule';

const mostNames = 10;

export const machineUnknown: CheckRule = {
  code: 'machine-unknown',
  severity: 'warning',
  summary: 'The machine list or the code does not say enough to check some machines.',
  *checkProgramme({ programme, coverage, now }) {
    const [listed] = coverage.listed ?? [];
    if (coverage.assumption && listed) {
      const message = `${coverage.assumption} Give its ID under "subscriptionNames" in patchwindow.json.`;
      yield { severity: 'info', origin: listed.origin, message };
    }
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
