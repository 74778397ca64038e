import { overlapsOf, type Overlap } from '../../programme/coverage/overlap';
import { nameMachines } from '../../programme/coverage/words';
import { firstOverlapOfRule } from '../../schedule/run-clashes';
import { limits } from '../../support/limits';
import { quoted } from '../../support/words';
import { formatInZone } from '../../time/format';
import type { Report, CheckRule } from '../rule';

const mostNames = 5;

function reportOn({ windows: [earlier, later], machines, scope = '' }: Overlap): Report {
  const { schedule } = later.member;
  const total = machines.reduce((sum, group) => sum + group.length, 0);
  const some = machines.slice(0, mostNames).flatMap((group) => group.slice(0, mostNames));
  const shared =
    total > 0 ? nameMachines(some, mostNames, total) : `the machines of the scope ${quoted(scope)}`;
  return {
    origin: schedule.timeOfDay.origin,
    schedule,
    machine: total === 1 ? some[0]?.name : undefined,
    message: `${earlier.member.schedule.name} and ${schedule.name} both patch ${shared}, and their windows overlap, first on ${formatInZone(later.start, later.zone)}. A machine takes one run at a time, so move one of them.`,
  };
}

export const windowOverlap: CheckRule = {
  code: 'window-overlap',
  severity: 'warning',
  looksAhead: true,
  summary: 'Two windows overlap on one machine, or a schedule overlaps itself.',
  *checkSchedule({ schedule, timing, now }) {
    const [earlier, later] = (timing && firstOverlapOfRule(timing, now)) ?? [];
    if (!timing || !earlier || !later) return;
    yield {
      origin: schedule.durationMinutes.origin,
      message: `This schedule overlaps itself: the run on ${formatInZone(later.start, timing.zone)} starts before the run on ${formatInZone(earlier.start, timing.zone)} has ended. Shorten the window, or run it less often.`,
    };
  },
  *checkProgramme({ programme, coverage, now, horizon }) {
    const reports = overlapsOf(programme, coverage, now, horizon).map(reportOn);
    yield* reports;
    const last = reports[limits.listed - 1];
    if (last)
      yield {
        origin: last.origin,
        message: `The search for overlaps stopped at ${limits.listed} pairs. Fix these, and check again.`,
      };
  },
};
