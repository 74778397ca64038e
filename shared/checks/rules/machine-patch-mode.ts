import { listedVmsOf, vmAssignmentsOf } from '../../programme/coverage/assignments';
import type { ListedMachine } from '../../programme/coverage/machine';
import { patchFaultsOf, remedyFor } from '../../programme/coverage/patch-settings';
import { statusesToCheck } from '../../programme/coverage/status';
import { groupBy, unique } from '../../support/collections';
import { listInWords, someInWords } from '../../support/words';
import type { Report, CheckRule } from '../rule';

function reportOn(machine: ListedMachine, problem: string): Report {
  const { where, lines } = remedyFor(machine);
  return {
    origin: machine.origin,
    machine: machine.name,
    message: `${problem}: ${listInWords(patchFaultsOf(machine) ?? [])}. Set these ${where}: ${lines.join(lines[0]?.endsWith(',') ? ' ' : ' and ')}`,
  };
}

const isUnfitVm = (machine: ListedMachine): boolean =>
  Boolean(patchFaultsOf({ ...machine, type: 'vm' })?.length);

/** Azure refuses to assign such a VM, where a scope would only leave it unpatched. */
function refusalOf(machine: ListedMachine, schedules: readonly string[]): Report {
  const problem = `Azure refuses to assign ${machine.name} to ${someInWords(unique(schedules))}, so the apply fails`;
  return { ...reportOn({ ...machine, type: 'vm' }, problem), severity: 'error' };
}

export const machinePatchMode: CheckRule = {
  code: 'machine-patch-mode',
  severity: 'warning',
  summary: 'The patch settings of a machine keep schedules from running, or Azure from assigning it.',
  *checkProject({ project, listed, target }) {
    const refused = listedVmsOf(project, listed).filter(({ machine }) => isUnfitVm(machine));
    for (const [machine, namings] of groupBy(refused, (each) => each.machine)) {
      const report = refusalOf(
        machine,
        namings.map(({ schedule }) => schedule),
      );
      yield {
        ...report,
        origin: namings[0].origin,
        // The root module around an embedded export may give the VM its settings in the same apply.
        severity: target.layout === 'embed' ? 'warning' : 'error',
        message: `${report.message}. If it has them already, refresh the machine list.`,
      };
    }
  },
  *checkProgramme({ programme, coverage, now }) {
    const { project, isPartial } = programme;
    const ofProject = project && !isPartial ? listedVmsOf(project, coverage.listed) : [];
    // A machine that is merged with its code is another object, but keeps its row of the list.
    const reported = new Set(ofProject.flatMap(({ machine }) => (isUnfitVm(machine) ? machine.origin : [])));
    const assignments = vmAssignmentsOf(programme, coverage).filter(
      ({ machine, member, exists }) =>
        !exists && isUnfitVm(machine) && (member.code || !reported.has(machine.origin)),
    );
    const refused = groupBy(assignments, ({ machine }) => machine);
    for (const [machine, own] of refused)
      yield refusalOf(
        machine,
        own.map(({ member }) => member.schedule.name),
      );
    for (const { machine, state } of statusesToCheck(programme, coverage, now)) {
      if (state === 'misconfigured' && !refused.has(machine) && !reported.has(machine.origin))
        yield reportOn(machine, `Schedules cannot patch ${machine.name}`);
    }
  },
};
