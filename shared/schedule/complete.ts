import { sortedBy, unique } from '../support/collections';
import type { WallTime } from '../time/calendar';
import type { ScheduleEvent } from './events';
import { isKnown, knownValues, type Field } from './field';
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
  const { reboot, runbook, machines, scopes, tags, updates, events = [] } = schedule;
  const timing = timingOf(schedule);
  const others: readonly Field<unknown>[] = [
    schedule.startDate,
    schedule.end,
    schedule.durationMinutes,
    schedule.patchMode,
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
    name: schedule.name,
    kind: schedule.kind,
    ring: schedule.ring,
    description: schedule.description,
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
    events: sortedBy(knownValues(events), ({ name }) => name),
  };
}
