import { nextRun } from '../../schedule/runs';
import { rememberingEach, rememberingLast, rememberingLastOfEach } from '../../support/remember';
import type { Instant } from '../../time/calendar';
import { timingAsRun } from '../applies';
import type { Member, Programme } from '../programme';
import type { Window } from '../windows';
import { positionsIn, without } from './bits';
import type { Coverage } from './coverage';
import type { ListedMachine } from './machine';
import { anyOf, possibleIn, type DoubtCause } from './match';
import { patchFaultsOf } from './patch-settings';

/** Worst first. */
export const machineStates = ['uncovered', 'misconfigured', 'unknown', 'covered'] as const;
export type MachineState = (typeof machineStates)[number];

export const stateLabels: Readonly<Record<MachineState, string>> = {
  uncovered: 'No schedule',
  misconfigured: 'Wrong patch settings',
  unknown: 'Unknown',
  covered: 'Covered',
};

interface Schedules {
  /** Those that take it in and may run again. */
  readonly members: readonly Member[];
  /** Those that take it in and never will. */
  readonly idle: readonly Member[];
  readonly next: Window | null;
}

export interface MachineStatus extends Schedules {
  readonly machine: ListedMachine;
  readonly state: MachineState;
  /** Why its state is unknown. */
  readonly causes: readonly DoubtCause[];
}

const nextWindowOf = rememberingLastOfEach((member: Member, now: Instant): Window | null => {
  const timing = timingAsRun(member);
  const run = timing && nextRun(timing, now);
  return run ? { ...run, member, zone: timing.zone } : null;
});

/** The retired service patches nothing, whatever its schedules say. */
export function mayRunAgain(member: Member, now: Instant): boolean {
  const { schedule, timing } = member;
  if (schedule.kind !== 'update-manager' || schedule.isDisabled) return false;
  return !timing || nextWindowOf(member, now) !== null;
}

function sortOut(all: readonly Member[], now: Instant): Schedules {
  const members = all.filter((member) => mayRunAgain(member, now));
  const windows = members.flatMap((member) => nextWindowOf(member, now) ?? []);
  const [next = null] = windows.sort((a, b) => a.start - b.start);
  return { members, idle: all.filter((member) => !mayRunAgain(member, now)), next };
}

function doubtsByPosition(
  { members }: Programme,
  coverage: Coverage,
  now: Instant,
): Map<number, DoubtCause[]> {
  const reaches = members.filter((member) => mayRunAgain(member, now)).map(coverage.reachOf);
  const causes = new Map<number, DoubtCause[]>();
  const taken = anyOf(reaches);
  // What was not read matters only for a machine that nothing else may take in.
  const elsewhere = coverage
    .elsewhere()
    .doubts.map(({ cause, machines }) => ({ cause, machines: without(machines, possibleIn(taken)) }));
  for (const { cause, machines } of [...taken.doubts, ...elsewhere])
    for (const position of positionsIn(machines))
      causes.set(position, [...(causes.get(position) ?? []), cause]);
  return causes;
}

function judge(
  machine: ListedMachine,
  { members, next }: Schedules,
  doubts: readonly DoubtCause[],
): Pick<MachineStatus, 'state' | 'causes'> {
  if (members.length === 0 && doubts.length === 0) return { state: 'uncovered', causes: [] };
  if (machine.source === 'schedule') return { state: 'unknown', causes: ['unlisted'] };
  if (doubts.join() === 'unread') return { state: 'unknown', causes: doubts };
  const faults = patchFaultsOf(machine);
  const causes = [...doubts];
  if (members.length > 0 && !next) causes.push('dates');
  if (members.length > 0 && members.every(({ code }) => code?.resource.doubt)) causes.push('may-not-exist');
  if (!faults) causes.push('patch-settings');
  if (faults?.length) return { state: 'misconfigured', causes };
  return { state: causes.length > 0 ? 'unknown' : 'covered', causes };
}

/** How each machine stands today, in the order of `coverage.machines`. */
export const statusesOf = rememberingLast(
  (programme: Programme, coverage: Coverage, now: Instant): readonly MachineStatus[] => {
    const doubts = doubtsByPosition(programme, coverage, now);
    const sorted = rememberingEach((all: readonly Member[]) => sortOut(all, now));
    return coverage.machines.map((machine, position) => {
      const schedules = sorted(coverage.membersOf(machine));
      const { state, causes } = judge(machine, schedules, doubts.get(position) ?? []);
      // Spreading is slow enough to be felt at each keystroke with a long list.
      return {
        machine,
        state,
        causes,
        members: schedules.members,
        idle: schedules.idle,
        next: schedules.next,
      };
    });
  },
);

/** Code with no patch schedule, and no list either, was not opened to check its machines. */
export function statusesToCheck(
  programme: Programme,
  coverage: Coverage,
  now: Instant,
): readonly MachineStatus[] {
  if (!coverage.hasList && programme.members.every(({ schedule }) => schedule.kind !== 'update-manager'))
    return [];
  return statusesOf(programme, coverage, now).filter(
    ({ machine }) => machine.source !== 'schedule' || (coverage.hasList && machine.id !== null),
  );
}
