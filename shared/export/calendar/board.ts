import type { Finding } from '../../diagnostics/finding';
import { appliesFor, type Apply } from '../../programme/applies';
import { machinesOfAll, type Coverage } from '../../programme/coverage/coverage';
import type { ListedMachine } from '../../programme/coverage/machine';
import { labelOf, namedSchedulesIn, whyUndated, type NamedSchedule } from '../../programme/named';
import type { Member, Programme } from '../../programme/programme';
import { slottedWindows, type SlottedWindow } from '../../programme/slots';
import { services } from '../../schedule/services';
import { limits, pastLimit } from '../../support/limits';
import { rememberingEach } from '../../support/remember';
import { UserError } from '../../support/user-error';
import type { Instant } from '../../time/calendar';
import type { Zone } from '../../time/zone';

/** Each takes far more memory in a file than in a list. */
const mostWindows = limits.windows / 2;

export interface BoardRequest {
  readonly programme: Programme;
  readonly coverage: Coverage;
  /** It gives the findings of `check`, which only the report needs. */
  readonly findings: () => readonly Finding[];
  /** Those of the programme that are to be shown. */
  readonly members: readonly Member[];
  readonly now: Instant;
  readonly to: Instant;
  /** The report gives each start in this zone too. UTC unless given. */
  readonly zone?: Zone | undefined;
}

/** What the change board is shown, in whichever format. */
export interface Board extends BoardRequest {
  /** Never the folder's name, which differs between one clone and the next. */
  readonly title: string;
  readonly schedules: readonly NamedSchedule[];
  /** In order of time, then of name. */
  readonly windows: readonly SlottedWindow[];
  /** What the freezes and skips need, in order of deadline. */
  readonly applies: readonly Apply[];
  readonly undated: readonly { readonly label: string; readonly reason: string }[];
  /** The names of the machines that each schedule patches. Empty when no machine is known, and without runbooks. */
  readonly machines: ReadonlyMap<NamedSchedule, readonly string[]>;
}

export function boardOf(request: BoardRequest): Board {
  const { programme, coverage, now, to } = request;
  const chosen = new Set(request.members);
  // Names and slots come from the whole programme, so that a filter changes no UID.
  const schedules = namedSchedulesIn(programme).filter(({ member, copies }) =>
    [member, ...copies].some((each) => chosen.has(each)),
  );
  let room = mostWindows;
  const windows = schedules.flatMap((each) => {
    const own = slottedWindows(each, now, to).filter(({ member }) => chosen.has(member));
    room -= own.length;
    if (room < 0)
      throw new UserError(`${pastLimit(mostWindows, 'windows')} Choose a shorter time or fewer schedules.`);
    return own;
  });
  const namesIn = rememberingEach((machines: readonly ListedMachine[]) =>
    machines.map(({ name }) => name).sort(),
  );
  const namesOf = ({ member, copies }: NamedSchedule): string[] =>
    namesIn(machinesOfAll(coverage, [member, ...copies]));
  const patching = schedules.filter(({ member }) => services[member.schedule.kind].patching !== null);
  return {
    ...request,
    title: programme.project?.file.name.trim() || 'Patch programme',
    schedules,
    windows: windows.sort((a, b) => a.start - b.start),
    applies: appliesFor(
      schedules.map(({ member }) => member).filter((member) => chosen.has(member)),
      now,
      to,
    ),
    undated: schedules.flatMap((each) => {
      const reason = whyUndated(each);
      return reason === null ? [] : { label: labelOf(each), reason };
    }),
    machines: new Map(coverage.machines.length > 0 ? patching.map((each) => [each, namesOf(each)]) : []),
  };
}
