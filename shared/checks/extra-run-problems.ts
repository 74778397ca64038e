import { remove } from '../diagnostics/finding';
import { within } from '../diagnostics/origin';
import type { Project } from '../project/read/project';
import { longestName } from '../schedule/azure-names';
import { nameOfCopy, scopeOfCopy, timingOfCopy, whyNoExtraRun } from '../schedule/extra-runs';
import { knownValues, valueOf } from '../schedule/field';
import { assignmentName, subscriptionsOf, type Schedule } from '../schedule/model';
import { copiedRuns } from '../schedule/pauses';
import { timingOf } from '../schedule/timing';
import { groupBy, repeatsIgnoringCase } from '../support/collections';
import { rememberingEach } from '../support/remember';
import { quoted } from '../support/words';
import type { Report } from './rule';

const namesOfCopies = rememberingEach((schedule: Schedule): string[] => {
  const timing = schedule.extraRuns && timingOf(schedule);
  if (!timing) return [];
  return copiedRuns(timing).map((run) => nameOfCopy(schedule.name, timingOfCopy(timing, run).start));
});

function* checkCopies(schedule: Schedule, { azure }: Project): Generator<Report> {
  const { name, kind, origin } = schedule;
  const [copy] = namesOfCopies(schedule);
  if (copy === undefined) return;
  const refusal = whyNoExtraRun(schedule);
  if (refusal !== null) {
    const extras = within(origin, 'extraRuns');
    yield { origin: extras, message: refusal, fixes: [remove('Remove the extra runs', extras)] };
  }
  const room = longestName(kind, valueOf(azure.resourceGroup));
  if (name.length <= room && copy.length > room) {
    const message = `An extra run is a copy of the schedule with the date added to its name, which makes the name too long for Azure. Shorten the name to ${room - (copy.length - name.length)} characters.`;
    yield { origin: within(origin, 'name'), message };
  }
}

/** Other rules report the clashes among schedules, so this reports those that a copy is in. */
function* checkClashes({ schedules }: Project): Generator<Report> {
  if (schedules.every((schedule) => namesOfCopies(schedule).length === 0)) return;
  const repeated = new Set(repeatsIgnoringCase(schedules, ({ name }) => name));
  const uses = schedules
    .filter((schedule) => !repeated.has(schedule))
    .flatMap((schedule) => {
      const scopes = schedule.kind === 'update-manager' ? knownValues(schedule.scopes) : [];
      return [schedule.name, ...namesOfCopies(schedule)].flatMap((name) => {
        const use = { schedule, isCopy: name !== schedule.name };
        const assignments = scopes.flatMap((scope) => {
          const own = assignmentName(name, scopeOfCopy(scope, schedule.name, name));
          return subscriptionsOf(scope, schedule).map((where) => ({
            ...use,
            what: 'scope',
            name: own,
            where,
          }));
        });
        return [{ ...use, what: 'schedule', name, where: undefined }, ...assignments];
      });
    });
  for (const same of groupBy(
    uses,
    ({ what, where, name }) => `${what} ${where} ${name.toLowerCase()}`,
  ).values()) {
    const copy = same.length > 1 && same.find(({ isCopy }) => isCopy);
    if (!copy) continue;
    const message = `One of its extra runs needs the name ${quoted(copy.name)}, which another ${copy.what} has. Rename that one.`;
    yield { origin: within(copy.schedule.origin, 'name'), message };
  }
}

/** Why the one-off copy that makes an extra run cannot be exported. */
export function* extraRunProblems(project: Project): Generator<Report> {
  for (const schedule of project.schedules) yield* checkCopies(schedule, project);
  yield* checkClashes(project);
}
