import { inProject } from '../../diagnostics/origin';
import { readApplyHours, readFreezes, readSkip } from '../../project/read/exceptions';
import { readEach } from '../../project/read/values';
import type { InCodeEntry, ProjectFile } from '../../project/schema';
import { freezeAppliesTo } from '../../schedule/exceptions';
import type { Stretch } from '../../schedule/freeze';
import type { Schedule } from '../../schedule/model';
import { firstRun, runsOfRule, startInstantOf } from '../../schedule/rule-runs';
import { timingOf } from '../../schedule/timing';
import { take } from '../../support/collections';
import { valueAt } from '../../support/json';
import { rememberingLast, rememberingLastOfEach } from '../../support/remember';
import { dayOf, minuteOfDay, wallTimeOf, type WallTime } from '../../time/calendar';
import { isoWallTime } from '../../time/format';
import { parseWallTime } from '../../time/parse';
import type { CodeSchedule } from '../code-schedule';
import type { CodeSchedules } from '../code-schedules';
import { copiesOf, isExtraRun, startOf } from './copies';
import { keptIndexOf, keptKey, ringKeysOf } from './kept';

/** All that a project file says about schedules in code. */
export type ProjectSettings = Pick<ProjectFile, 'ringOf' | 'freezes' | 'pausesUntil' | typeof keptKey>;

/**
 * The start from before we moved it, if the code still has the start that we wrote. Another time of day keeps
 * it ours. Another date, or a rule that counts differently from the two starts, is the user's own choice.
 */
function unmovedStartOf(schedule: Schedule, moved: InCodeEntry['movedStart']): WallTime | undefined {
  const timing = moved && timingOf(schedule);
  if (!timing) return undefined;
  const [from, to] = [parseWallTime(moved.from), parseWallTime(moved.to)];
  if (!('time' in from && 'time' in to) || dayOf(to.time) !== dayOf(timing.start)) return undefined;
  const isHourly = timing.recurrence.kind === 'hourly';
  if (isHourly && to.time !== timing.start) return undefined;
  const start = isHourly ? from.time : wallTimeOf(dayOf(from.time), minuteOfDay(timing.start));
  if (timing.recurrence.kind === 'once') return start;
  const [resumed] = take(runsOfRule({ ...timing, start }, startInstantOf(timing)), 1);
  return resumed?.start === firstRun(timing)?.start ? start : undefined;
}

function withPauses(
  schedule: Schedule,
  enforced: readonly Stretch[],
  { skipRuns, movedRuns, applyHours, movedStart }: Partial<InCodeEntry>,
  index: number,
): Schedule {
  const frozen = enforced.filter(({ freeze }) => freezeAppliesTo(freeze, schedule));
  const unmovedStart = unmovedStartOf(schedule, movedStart);
  return {
    ...schedule,
    ...(frozen.length > 0 && { frozen }),
    ...(skipRuns && { skipRuns: readEach(skipRuns, inProject(keptKey, index, 'skipRuns'), readSkip) }),
    ...(movedRuns && { movedRuns }),
    ...(applyHours !== undefined && {
      applyHours: readApplyHours(applyHours, inProject(keptKey, index, 'applyHours')),
    }),
    ...(unmovedStart !== undefined && { unmovedStart }),
  };
}

const asRead = new WeakMap<CodeSchedule, CodeSchedule>();

// A schedule that an edit of the project does not reach keeps its identity, and so all that was derived from it.
const withSettings = rememberingLastOfEach(
  (
    code: CodeSchedule,
    ring: string | undefined,
    enforced: readonly Stretch[],
    kept: InCodeEntry | undefined,
    index: number,
    extraRuns: string,
  ): CodeSchedule => {
    if (ring === undefined && enforced.length === 0 && !kept && !extraRuns) return code;
    const ringed = ring === undefined ? code.schedule : { ...code.schedule, ring };
    const schedule = withPauses(ringed, enforced, kept ?? {}, index);
    const entry = {
      ...code.entry,
      ...(ring !== undefined && { ring }),
      ...(kept?.skipRuns && { skipRuns: kept.skipRuns }),
      ...(kept?.applyHours !== undefined && { applyHours: kept.applyHours }),
      ...(extraRuns && { extraRuns: extraRuns.split(',') }),
    };
    const result = { ...code, schedule, entry };
    asRead.set(result, code);
    return result;
  },
);

const readFreezesOnce = rememberingLast(readFreezes);
const noFreezes: readonly Stretch[] = [];

/**
 * The schedules with what the project file says about them: rings, enforced freezes, skipped runs and moved
 * starts. Each `entry` also lists the extra runs that its copies give. It replaces what an earlier call added.
 */
export function withProject(file: ProjectSettings | null, inCode: CodeSchedules): CodeSchedules {
  const { ringOf, freezes, pausesUntil, schedulesInCode } = file ?? {};
  const { enforced } = readFreezesOnce(freezes, pausesUntil);
  const { home = '.' } = inCode;
  const schedules = inCode.schedules.map((given): CodeSchedule => {
    const own = given.alike?.[0] ?? given;
    const code = asRead.get(own) ?? own;
    const ring =
      ringOf &&
      ringKeysOf(code, home)
        .map((key) => valueAt(ringOf, [key]))
        .find((each) => each !== undefined);
    // An extra run happens even in a freeze, and an export lists its own pauses.
    const canPause = !isExtraRun(code) && !code.start.movesItself;
    const index = (canPause ? keptIndexOf(schedulesInCode, code, home) : undefined) ?? -1;
    const starts = canPause ? copiesOf(code, inCode.schedules).flatMap((copy) => startOf(copy) ?? []) : [];
    return withSettings(
      code,
      typeof ring === 'string' ? ring : undefined,
      canPause && enforced.length > 0 ? enforced : noFreezes,
      schedulesInCode?.[index],
      index,
      starts.map(isoWallTime).sort().join(),
    );
  });
  return { ...inCode, schedules };
}
