import { assertOnlyLeft } from '../support/assert-never';
import { sortedBy, unique } from '../support/collections';
import type { WallTime } from '../time/calendar';
import type { ScheduleEvent } from './events';
import { isKnown, knownValues, type Field } from './field';
import type { KeyOfReading, ModelKey, RunField } from './fields/table';
import type { Machine, Pair, Runbook, Schedule, Scope } from './model';
import { pausesOf, type Pause } from './pauses';
import { describeSchedule } from './sentence';
import type { OperatingSystem, ScheduleKind } from './services';
import { timingOf, withoutExceptions, type Timing } from './timing';

export interface CompleteUpdates {
  readonly classifications: readonly string[];
  readonly include: readonly string[];
  readonly exclude: readonly string[];
}

export interface CompletePause extends Pause {
  readonly start: WallTime;
}

/** A schedule with a value in every field. Only these are exported. */
export interface CompleteSchedule {
  /** In Azure. */
  readonly name: string;
  /** Where that is another name. */
  readonly nameInProject?: string;
  /** For the one-off copy that makes an extra run, the project's name for the schedule. */
  readonly extraOf?: string;
  readonly kind: ScheduleKind;
  readonly ring: string | null;
  readonly description: string;
  readonly sentence: string;
  /** The rule alone. */
  readonly timing: Timing;
  /** In order. */
  readonly pauses: readonly CompletePause[];
  readonly reboot: string;
  readonly updates: Readonly<Partial<Record<OperatingSystem, CompleteUpdates>>>;
  readonly machines: readonly Machine[];
  readonly scopes: readonly Scope[];
  readonly runbook: Runbook | null;
  readonly tags: readonly Pair[];
  /** By name. */
  readonly events: readonly ScheduleEvent[];
}

type KeyOfEveryExport =
  | 'name'
  | 'nameInProject'
  | 'extraOf'
  | 'kind'
  | 'ring'
  | 'sentence'
  | 'timing'
  | 'pauses';

/** A writer names the settings that it leaves to other code or has no place for, so a new one fails to compile there. */
export function leavesOut<Left extends keyof CompleteSchedule>(
  rest: Parameters<typeof assertOnlyLeft<CompleteSchedule, Left | KeyOfEveryExport>>[0],
): void {
  assertOnlyLeft<CompleteSchedule, Left | KeyOfEveryExport>(rest);
}

/** The name of the project's entry that it comes from. */
export function entryNameOf(schedule: Pick<CompleteSchedule, 'name' | 'nameInProject' | 'extraOf'>): string {
  return schedule.extraOf ?? schedule.nameInProject ?? schedule.name;
}

const distinctValues = (fields: readonly Field<string>[]): string[] => unique(knownValues(fields));

/** A single run that is moved has no earlier run to wait for, so it is written at its new time. */
function ruleAndPauses(timing: Timing): Pick<CompleteSchedule, 'timing' | 'pauses'> {
  const rule = withoutExceptions(timing);
  const pauses = pausesOf(timing).filter((pause): pause is CompletePause => pause.start !== null);
  if (rule.recurrence.kind !== 'once') return { timing: rule, pauses };
  return {
    timing: { ...rule, start: pauses[0]?.start ?? rule.start, end: pauses[0] ? null : rule.end },
    pauses: [],
  };
}

export function completeSchedule(schedule: Schedule): CompleteSchedule | null {
  const {
    name,
    kind,
    ring,
    description,
    reboot,
    patchMode,
    runbook,
    machines,
    scopes,
    tags,
    updates,
    events = [],
    ...rest
  } = schedule;
  // `timingOf` reads what decides the runs, and the export takes the place and the adoptions from the project.
  assertOnlyLeft<
    Schedule,
    KeyOfReading | ModelKey<RunField | 'azure' | 'adopt' | 'movedRuns' | 'assignedElsewhere'> | 'sharedTags'
  >(rest);
  const timing = timingOf(schedule);
  const others: readonly Field<unknown>[] = [
    schedule.startDate,
    schedule.end,
    schedule.durationMinutes,
    patchMode,
    ...machines,
    ...scopes,
    ...tags,
    ...events,
    ...(schedule.skipRuns ?? []),
    ...(schedule.extraRuns ?? []),
    ...updates.flatMap(({ classifications, include, exclude }) => [
      ...classifications,
      ...include,
      ...exclude,
    ]),
  ];
  if (!timing || !isKnown(reboot) || !isKnown(runbook) || !others.every(isKnown)) return null;
  return {
    name,
    kind,
    ring,
    description,
    sentence: describeSchedule(schedule),
    ...ruleAndPauses(timing),
    reboot: reboot.value,
    // The provider drops a block with nothing in it, and would then plan to add it for ever.
    updates: Object.fromEntries(
      updates
        .filter((each) => each.classifications.length + each.include.length + each.exclude.length > 0)
        .map(({ os, classifications, include, exclude }) => [
          os,
          {
            classifications: distinctValues(classifications),
            include: distinctValues(include),
            exclude: distinctValues(exclude),
          },
        ]),
    ),
    machines: knownValues(machines),
    scopes: knownValues(scopes),
    runbook: runbook.value,
    tags: knownValues(tags),
    events: sortedBy(knownValues(events), (event) => event.name),
  };
}
