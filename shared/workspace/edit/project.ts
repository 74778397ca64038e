import { checkProject, horizonOf } from '../../checks/check';
import { noCodeSchedules } from '../../code/code-schedules';
import { isError, type Finding } from '../../diagnostics/finding';
import { programmeOf, type Member } from '../../programme/programme';
import { copyOfSchedule } from '../../project/copy';
import { readProject } from '../../project/read/project';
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
  return [values.some(changesRuns) ? withValues(edited, pairedRuns(entry, edited)) : edited];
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

/** What an edit of the project's schedules asks of the user, and what the checks newly warn of. A new error is refused. */
export function notesOnEdit(file: ProjectFile, edited: ProjectFile, now: Instant): Note[] {
  const added = findingsAdded(checkProject(readProject(file), now), checkProject(readProject(edited), now));
  refuseFor(added.filter(isError));
  return [...notesOnRuns(file, edited, now), ...added.filter(({ code }) => code !== 'pause-due')];
}

/** The project with one of its schedules rewritten, and what the checks newly warn of. */
export function rewriteProject(
  file: ProjectFile,
  index: number,
  rewrite: Rewrite,
  now: Instant,
): { file: ProjectFile; notes: string[] } {
  const schedules = file.schedules.flatMap((entry, at) =>
    at === index ? inPlaceOf(entry, rewrite, now) : [entry],
  );
  const edited = { ...file, schedules };
  const [before, after] = [file, edited].map((each) => readProject(each).schedules[index]);
  const systems = rewrite.kind === 'set' && before && after ? notesOnSystems(before, after) : [];
  return {
    file: edited,
    notes: [...systems, ...notesOnEdit(file, edited, now).map(({ message }) => message)],
  };
}
