import type { CompleteSchedule } from '../schedule/complete';
import { nameOfCopy, scopeOfCopy, timingOfCopy } from '../schedule/extra-runs';
import { known } from '../schedule/field';
import type { Schedule } from '../schedule/model';
import { copiedRuns } from '../schedule/pauses';
import { describeSchedule } from '../schedule/sentence';
import { timingOf, type Timing } from '../schedule/timing';
import { dayOf, minuteOfDay } from '../time/calendar';

function describeCopy(schedule: Schedule, { start, recurrence }: Timing): string {
  const { origin, name } = schedule;
  const rule = describeSchedule({
    ...schedule,
    startDate: known(dayOf(start), origin),
    timeOfDay: known(minuteOfDay(start), origin),
    recurrence: known(recurrence, origin),
    frozen: [],
    skipRuns: [],
    extraRuns: [],
  });
  return `${rule} An extra run of ${name}.`;
}

/** Each as a schedule of its own, with all the machines and settings of the original. */
export function extraRunsOf(schedule: Schedule, original: CompleteSchedule): CompleteSchedule[] {
  return copiedRuns(timingOf(schedule) ?? original.timing).map((run) => {
    const timing = timingOfCopy(original.timing, run);
    const name = nameOfCopy(original.name, timing.start);
    return {
      ...original,
      name,
      extraOf: original.name,
      sentence: describeCopy(schedule, timing),
      timing,
      pauses: [],
      scopes: original.scopes.map((scope) => scopeOfCopy(scope, original.name, name)),
    };
  });
}
