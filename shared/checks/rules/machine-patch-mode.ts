import { vmAssignmentsOf } from '../../programme/coverage/assignments';
import type { ListedMachine } from '../../programme/coverage/machine';
import { patchFaultsOf, remedyFor } from '../../programme/coverage/patch-settings';
import { statusesToCheck } from '../../programme/coverage/status';
import { groupBy, unique } from '../../support/collections';
import { listInWords, someInWords } from '../../support/words';
import type { ProgrammeContext, Report, CheckRule } from '../rule';

function reportOn(machine: ListedMachine, problem: string): Report {
  const { where, lines } = remedyFor(machine);
  return {
    origin: machine.origin,
    machine: machine.name,
    message: `${problem}: ${listInWords(patchFaultsOf(machine) ?? [])}. Set these ${where}: ${lines.join(lines[0]?.endsWith(',') ? ' ' : ' and ')}`,
  };
}

/** Azure refuses to assign such a VM, where a scope would only leave it unpatched. */
function refusedMachines({ programme, coverage }: ProgrammeContext): Map<ListedMachine, Report> {
  const refused = vmAssignmentsOf(programme, coverage).filter(
    ({ machine, exists }) => !exists && patchFaultsOf({ ...machine, type: 'vm' })?.length,
  );
  return new Map(
    Array.from(
      groupBy(refused, ({ machine }) => machine),
      ([machine, assignments]) => {
        const names = someInWords(unique(assignments.map(({ member }) => member.schedule.name)));
        const problem = `Azure refuses to assign ${machine.name} to ${names}, so the apply fails`;
        return [machine, { ...reportOn({ ...machine, type: 'vm' }, problem), severity: 'error' }];
      },
    ),
  );
}

export const machinePatchMode: CheckRule = {
  code: 'machine-patch-mode',
  severity: 'warning',
  summary: 'The patch settings of a machine keep schedules from running, or Azure from assigning it.',
  *checkProgramme(context) {
    const refused = refusedMachines(context);
    yield* refused.values();
    for (const { machine, state } of statusesToCheck(context.programme, context.coverage, context.now)) {
      if (state === 'misconfigured' && !refused.has(machine))
        yield reportOn(machine, `Schedules cannot patch ${machine.name}`);
    }
  },
};
