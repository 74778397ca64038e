import { checkProject, horizonOf } from '../../checks/check';
import { noCodeSchedules } from '../../code/code-schedules';
import { isError, type Finding } from '../../diagnostics/finding';
import { programmeOf, type Member } from '../../programme/programme';
import { copyOfSchedule } from '../../project/copy';
import { readProject } from '../../project/read/project';
import { readSchedule } from '../../project/read/schedule';
import { kindOf, type ProjectFile, type ScheduleEntry } from '../../project/schema';
import { whatAnExtraRunReaches } from '../../schedule/extra-runs';
import { copiedRuns } from '../../schedule/pauses';
import { UserError } from '../../support/user-error';
import type { Instant } from '../../time/calendar';
import { parseWallTime } from '../../time/parse';
import { comparePauses } from '../effect/pauses';
import { checkedEntry, findingsAdded, refuseFor, requireSystem, withValues } from './entry';
import { notesOnSystems } from './notes';
import { changesRuns, localTimeIn, type Rewrite } from './rewrite';
import { refuseMisplacedMoves } from './runs/checked-move';
import { pairedRuns } from './runs/run-values';

/** A schedule that names no system patches both, and an edit of one must not drop the other. */
function withBothSystems(entry: ScheduleEntry): ScheduleEntry {
  const isImplied = kindOf(entry) === 'update-manager' && !entry.windows && !entry.linux;
  return isImplied ? { ...entry, windows: {}, linux: {} } : entry;
}

export function inPlaceOf(entry: ScheduleEntry, rewrite: Rewrite, now: Instant): ScheduleEntry[] {
  if (rewrite.kind === 'remove') return [];
  if (rewrite.kind === 'duplicate') return [entry, copyOfSchedule(entry, rewrite.name)];
  const { values, actions = [] } = rewrite;
  if (actions.length > 0)
    throw new UserError("That fix is for schedules in code. A project's exported start never needs it.");
  const reachesUpdates = values.some(({ field }) => field[0] === 'windows' || field[0] === 'linux');
  const edited = checkedEntry(reachesUpdates ? withBothSystems(entry) : entry, values, now);
  if (reachesUpdates && kindOf(edited) !== 'automation') requireSystem(edited);
  if (localTimeIn(values) && !('time' in parseWallTime(edited.start)))
    throw new UserError('The start has no date to keep. Set start, like 2027-01-16T22:00.');
  if (!values.some(changesRuns)) return [edited];
  const paired = withValues(edited, pairedRuns(entry, edited));
  refuseMisplacedMoves(entry, paired, now);
  return [paired];
}

type Note = Pick<Finding, 'schedule' | 'message'>;

const copyCountOf = (member: Member | undefined): number =>
  member?.timing ? copiedRuns(member.timing).length : 0;

/** When to apply the pauses that an edit brings or changes, and what its extra runs reach. */
function notesOnRuns(file: ProjectFile, edited: ProjectFile, now: Instant): Note[] {
  const membersOf = (each: ProjectFile): readonly Member[] =>
    programmeOf('', readProject(each), noCodeSchedules).members;
  const older = new Map(membersOf(file).map((member) => [member.schedule.name, member]));
  return membersOf(edited).flatMap((member) => {
    const { name } = member.schedule;
    const before = older.get(name);
    const { differs, notes } = comparePauses(before, member, now, horizonOf(now));
    const addsRun = copyCountOf(member) > copyCountOf(before);
    const messages = [...(differs ? notes : []), ...(addsRun ? [whatAnExtraRunReaches] : [])];
    return messages.map((message) => ({ schedule: name, message }));
  });
}

/** The project with other entries in the place of some, and what the user should know of that. A new error is refused. */
export function withEntries(
  file: ProjectFile,
  entries: ReadonlyMap<number, readonly ScheduleEntry[]>,
  now: Instant,
): { file: ProjectFile; notes: string[] } {
  const edited = {
    ...file,
    schedules: file.schedules.flatMap((entry, index) => entries.get(index) ?? [entry]),
  };
  const added = findingsAdded(
    () => checkProject(readProject(file), now),
    checkProject(readProject(edited), now),
  );
  refuseFor(added.filter(isError));
  const systems = [...entries].flatMap(([index, [entry, copy]]) => {
    const old = file.schedules[index];
    return old && entry && !copy ? notesOnSystems(readSchedule(old, index), readSchedule(entry, index)) : [];
  });
  const notes = [...notesOnRuns(file, edited, now), ...added.filter(({ code }) => code !== 'pause-due')];
  return {
    file: edited,
    notes: [
      ...systems,
      ...notes.map(({ schedule, message }) =>
        schedule && entries.size > 1 ? `${schedule}: ${message}` : message,
      ),
    ],
  };
}
