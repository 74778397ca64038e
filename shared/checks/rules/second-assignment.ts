import type { Fix } from '../../diagnostics/finding';
import { within } from '../../diagnostics/origin';
import { vmAssignmentsOf, type VmAssignment } from '../../programme/coverage/assignments';
import { scopeFor } from '../../programme/coverage/scope-for';
import { nameMachines } from '../../programme/coverage/words';
import type { Member, Programme } from '../../programme/programme';
import { isTerraform, targetOf } from '../../project/export-formats';
import { copiedRuns } from '../../schedule/pauses';
import { nextRun } from '../../schedule/runs';
import { groupBy, unique } from '../../support/collections';
import { someInWords } from '../../support/words';
import type { Instant } from '../../time/calendar';
import type { ProgrammeContext, Report, CheckRule } from '../rule';

const mostNames = 5;

/** Both providers ask for an assignment before they create it. A template, even one that they deploy, does not. */
function isMadeByProvider({ project }: Programme, { member, link }: VmAssignment): boolean {
  if (!member.code) return !project || isTerraform(targetOf(project.file));
  const isInTemplate = link?.parent && link.parent.kind !== 'module';
  return member.code.root.language === 'terraform' && !isInTemplate;
}

/** In the user's own code, the copy that makes an extra run is a schedule like any other. */
function hasComingCopy({ code, timing }: Member, now: Instant): boolean {
  return !code && timing !== null && copiedRuns(timing).some(({ start }) => start > now);
}

/** A schedule that its own code has taken out of the plan assigns nothing. */
function isInPlan({ member: { schedule, timing } }: VmAssignment, now: Instant): boolean {
  return !schedule.dropsOut || !timing || nextRun(timing, now) !== undefined;
}

function scopeInstead(
  { programme, coverage }: ProgrammeContext,
  assignments: readonly VmAssignment[],
): Fix[] {
  const origin = assignments[0]?.member.schedule.origin;
  const entry = origin?.kind === 'project' && programme.project?.file.schedules[Number(origin.path[1])];
  const scope = entry && scopeFor(unique(assignments.map(({ machine }) => machine)), coverage);
  if (!origin || !entry || !scope) return [];
  const positions = new Set(
    assignments.map(({ field }) => field.origin.kind === 'project' && field.origin.path.at(-1)),
  );
  const others = entry.machines?.filter((_, index) => !positions.has(index));
  const [tag] = Object.entries(scope.tags ?? {}).map(([name, values]) => `${name}=${String(values)}`);
  const edits = [
    { origin: within(origin, 'scopes'), value: [...(entry.scopes ?? []), scope] },
    { origin: within(origin, 'machines'), value: others?.length ? others : undefined },
  ];
  return [{ label: `Use a scope on the tag ${tag}`, edits }];
}

function reportOn(
  context: ProgrammeContext,
  assignments: readonly [VmAssignment, ...VmAssignment[]],
  why: string,
): Report {
  const [{ member, field }] = assignments;
  const machines = unique(assignments.map(({ machine }) => machine));
  const them = machines.length > 1 ? 'them' : 'it';
  return {
    origin: field.origin,
    schedule: member.schedule,
    machine: machines.length === 1 ? machines[0]?.name : undefined,
    message: `${member.schedule.name} names ${nameMachines(machines, mostNames)}, ${why}. Terraform has been reported to fail with a 400 when it gives a VM a second assignment. Use a dynamic scope for ${them} instead, such as one on a tag. Scopes do not have this limit.`,
    fixes: scopeInstead(context, assignments),
  };
}

export const secondAssignment: CheckRule = {
  code: 'second-assignment',
  severity: 'warning',
  summary: 'Terraform would give a named VM a second assignment, which Azure may refuse.',
  *checkProgramme(context) {
    const { programme, coverage, now } = context;
    const all = vmAssignmentsOf(programme, coverage).filter((each) => isInPlan(each, now));
    const atRisk = (each: VmAssignment): boolean => !each.exists && isMadeByProvider(programme, each);
    // One assignment of each machine can be the first: one that no provider makes, if there is such.
    const firsts = new Map(
      Array.from(
        groupBy(all, ({ key }) => key),
        ([key, same]) => [key, (same.find((each) => !atRisk(each)) ?? same[0]).member],
      ),
    );
    for (const [member, own] of groupBy(all.filter(atRisk), (each) => each.member)) {
      const [second, ...more] = own.filter(({ key }) => firsts.get(key) !== member);
      if (hasComingCopy(member, now))
        yield reportOn(context, own, 'and an extra run assigns each named VM again');
      else if (second) {
        const others = unique([second, ...more].flatMap(({ key }) => firsts.get(key)?.schedule.name ?? []));
        yield reportOn(
          context,
          [second, ...more],
          `as ${others.length > 1 ? 'do' : 'does'} ${someInWords(others)}`,
        );
      }
    }
  },
};
