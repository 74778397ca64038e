import { groupBy } from '../../support/collections';
import { rememberingEach } from '../../support/remember';
import { someInWords } from '../../support/words';
import type { Instant } from '../../time/calendar';
import { formatInZone } from '../../time/format';
import { withCopies } from '../copies';
import type { Member, Programme } from '../programme';
import type { Coverage } from './coverage';
import type { ListedMachine } from './machine';
import { overlapsOf, type Overlap } from './overlap';
import { machineStates, stateLabels, type MachineStatus } from './status';

/** How a machine is patched by more than one schedule. */
export interface Double {
  /** An extra run counts as its schedule. */
  readonly schedules: number;
  /** Earliest first. */
  readonly overlaps: readonly Overlap[];
}

export type Doubles = ReadonlyMap<ListedMachine, Double>;

/** The machines that several schedules take in, or whose windows overlap before `to`. */
export function doublesOf(
  programme: Programme,
  coverage: Coverage,
  statuses: readonly MachineStatus[],
  now: Instant,
  to: Instant,
): Doubles {
  const shared = statuses.filter(({ members }) => members.length > 1);
  const all = shared.length > 0 ? overlapsOf(programme, coverage, now, to) : [];
  // Machines with the same schedules have the same overlaps, so the first of each group stands for it.
  const bySchedules = groupBy(
    all
      .sort((a, b) => a.windows[1].start - b.windows[1].start)
      .flatMap((overlap) => overlap.machines.map(([first]) => ({ first, overlap }))),
    ({ first }) => first && coverage.membersOf(first),
  );
  const countOf = rememberingEach((members: readonly Member[]) => withCopies(members).length);
  const overlapsFor = rememberingEach(
    (members: readonly Member[]) => bySchedules.get(members)?.map(({ overlap }) => overlap) ?? [],
  );
  return new Map(
    shared.flatMap(({ machine, members }): [ListedMachine, Double][] => {
      const double = { schedules: countOf(members), overlaps: overlapsFor(coverage.membersOf(machine)) };
      return double.schedules > 1 || double.overlaps.length > 0 ? [[machine, double]] : [];
    }),
  );
}

/** What machines can be counted and filtered by. A machine has one state, and may be patched twice besides. */
export const machineFilters = [...machineStates, 'twice', 'overlapping'] as const;
export type MachineFilter = (typeof machineFilters)[number];

export const filterLabels: Readonly<Record<MachineFilter, string>> = {
  ...stateLabels,
  twice: 'In several schedules',
  overlapping: 'Overlapping windows',
};

export function passes({ machine, state }: MachineStatus, filter: MachineFilter, doubles: Doubles): boolean {
  if (filter === 'twice') return doubles.has(machine);
  return filter === 'overlapping' ? Boolean(doubles.get(machine)?.overlaps.length) : state === filter;
}

/** A state that is worse than "Covered" is not hidden behind the count. */
export function labelOfStatus({ state }: MachineStatus, double: Double | undefined): string {
  if (state !== 'covered' || !double) return stateLabels[state];
  return double.overlaps.length > 0 ? filterLabels.overlapping : `In ${double.schedules} schedules`;
}

export function describeOverlap({ windows }: Overlap): string {
  const [, { start, zone }] = windows;
  return `${someInWords(windows.map(({ member }) => member.schedule.name))} overlap, first on ${formatInZone(start, zone)}.`;
}
