import { appliesFor, type Apply } from '../../programme/applies';
import { machinesOfAll, type Coverage } from '../../programme/coverage/coverage';
import type { ListedMachine } from '../../programme/coverage/machine';
import { patchFaultsOf } from '../../programme/coverage/patch-settings';
import { labelOf, namedSchedulesIn, whyUndated, type NamedSchedule } from '../../programme/named';
import type { Member, Programme } from '../../programme/programme';
import { slottedWindows, type SlottedWindow } from '../../programme/slots';
import { services } from '../../schedule/services';
import { groupBy, sortedBy } from '../../support/collections';
import { limits, pastLimit } from '../../support/limits';
import { rememberingEach } from '../../support/remember';
import { UserError } from '../../support/user-error';
import type { Instant } from '../../time/calendar';
import type { Zone } from '../../time/zone';
import { zoneNamed } from '../../time/zone-names';

/** Each takes far more memory in a file than in a list. */
const mostWindows = limits.windows / 2;

export interface BoardRequest {
  readonly programme: Programme;
  readonly coverage: Coverage;
  /** Those of the programme that are to be shown. */
  readonly members: readonly Member[];
  readonly now: Instant;
  /** The period holds the windows that start at or after this, and before `to`. It is `now` unless given. */
  readonly from?: Instant | undefined;
  readonly to: Instant;
  /** The report gives each start in this zone too. UTC unless given. */
  readonly zone?: Zone | undefined;
}

/** The machines that a schedule takes in, in order of name. */
export interface BoardMachines {
  readonly patched: readonly ListedMachine[];
  /** Their patch settings keep the schedule from patching them, or its service is retired. */
  readonly unpatchable: readonly ListedMachine[];
}

/** Every window of a schedule asks for the same list. */
export const namesOfMachines = rememberingEach((machines: readonly ListedMachine[]): readonly string[] =>
  machines.map(({ name }) => name),
);

function sortOut(machines: readonly ListedMachine[]): BoardMachines {
  const byFitness = groupBy(
    sortedBy(machines, ({ name }) => name),
    (machine) => !patchFaultsOf(machine)?.length,
  );
  return { patched: byFitness.get(true) ?? [], unpatchable: byFitness.get(false) ?? [] };
}

/** What the change board is shown, in whichever format. */
export interface Board extends BoardRequest {
  /** Never the folder's name, which differs between one clone and the next. */
  readonly title: string;
  readonly from: Instant;
  readonly zone: Zone;
  readonly schedules: readonly NamedSchedule[];
  /** In order of time, then of name. */
  readonly windows: readonly SlottedWindow[];
  /** What the freezes and skips of the period need, in order of deadline. */
  readonly applies: readonly Apply[];
  readonly undated: readonly { readonly label: string; readonly reason: string }[];
  /** Empty when no machine is known, and without runbooks. */
  readonly machines: ReadonlyMap<NamedSchedule, BoardMachines>;
}

export function boardOf(request: BoardRequest): Board {
  const { programme, coverage, now, from = now, to } = request;
  const chosen = new Set(request.members);
  // Names and slots come from the whole programme, so that a filter changes no UID.
  const schedules = namedSchedulesIn(programme).filter(({ member, copies }) =>
    [member, ...copies].some((each) => chosen.has(each)),
  );
  let room = mostWindows;
  const windows = schedules.flatMap((each) => {
    const own = slottedWindows(each, from, to).filter(({ member }) => chosen.has(member));
    room -= own.length;
    if (room < 0)
      throw new UserError(`${pastLimit(mostWindows, 'windows')} Choose a shorter period or fewer schedules.`);
    return own;
  });
  const sortedOut = rememberingEach(sortOut);
  const machinesOf = ({ member, copies }: NamedSchedule): BoardMachines => {
    const machines = machinesOfAll(coverage, [member, ...copies]);
    return member.schedule.kind === 'update-manager'
      ? sortedOut(machines)
      : { patched: [], unpatchable: machines };
  };
  const patching = schedules.filter(({ member }) => services[member.schedule.kind].patching !== null);
  return {
    ...request,
    from,
    zone: request.zone ?? zoneNamed('UTC'),
    title: programme.project?.file.name.trim() || 'Patch schedules',
    schedules,
    windows: windows.sort((a, b) => a.start - b.start),
    applies: appliesFor(
      schedules.map(({ member }) => member).filter((member) => chosen.has(member)),
      now,
      to,
    ).filter(({ pauses }) => pauses.some(({ pause }) => pause.last.start >= from && pause.first.start < to)),
    undated: schedules.flatMap((each) => {
      const reason = whyUndated(each);
      return reason === null ? [] : { label: labelOf(each), reason };
    }),
    machines: new Map(coverage.machines.length > 0 ? patching.map((each) => [each, machinesOf(each)]) : []),
  };
}
