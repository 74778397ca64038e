import { checkProgramme } from '../checks/check';
import { machinePatchMode } from '../checks/rules/machine-patch-mode';
import { noCodeSchedules } from '../code/code-schedules';
import { isError, type Finding } from '../diagnostics/finding';
import { coverageOf } from '../programme/coverage/coverage';
import type { ListedMachine } from '../programme/coverage/machine';
import { programmeOf } from '../programme/programme';
import type { Target } from '../project/export-formats';
import type { Project } from '../project/read/project';
import { groupBy } from '../support/collections';
import type { Instant } from '../time/calendar';

/** The project's named VMs that Azure would refuse to assign, by the machine list. */
export function refusedMachines(
  project: Project,
  listed: readonly ListedMachine[],
  { layout }: Target,
  now: Instant,
): Finding[] {
  const programme = programmeOf(project.file.name, project, noCodeSchedules);
  const coverage = coverageOf(programme, listed);
  const named = programme.members.flatMap((member) =>
    coverage.reachOf(member).named.map((each) => ({ ...each, schedule: member.schedule.name })),
  );
  const namings = groupBy(named, ({ machine }): Finding['origin'] => machine.origin);
  return checkProgramme(programme, coverage, now, [machinePatchMode])
    .filter(isError)
    .map((finding) => {
      const first = namings.get(finding.origin)?.[0];
      return {
        ...finding,
        schedule: first?.schedule,
        origin: first?.field.origin ?? null,
        // The root module around an embedded export may give the VM its settings in the same apply.
        severity: layout === 'embed' ? 'warning' : 'error',
        message: `${finding.message}. If it has them already, refresh the machine list.`,
      };
    });
}
