import { isKnown } from '../../schedule/field';
import { timingOf } from '../../schedule/timing';
import { unique } from '../../support/collections';
import type { Instant } from '../../time/calendar';
import { withoutAdoption } from '../adoption';
import { readSchedule } from '../read/schedule';
import type { ScheduleEntry } from '../schema';
import { migrateSettings } from './settings';
import type { MigrationStep } from './step';
import { migrateTiming } from './timing';

export interface Conversion {
  /** Null when nothing sensible can be made. The first loss then says why. */
  readonly entry: ScheduleEntry | null;
  readonly changes: readonly string[];
  readonly losses: readonly string[];
}

function* stepsFor(entry: ScheduleEntry, now: Instant): Generator<MigrationStep> {
  const schedule = readSchedule(entry, 0);
  const { zone, startDate, end, recurrence, reboot } = schedule;
  for (const field of [zone, startDate, end, recurrence, reboot]) {
    if (!isKnown<unknown>(field)) yield { refusal: field.reason };
  }
  const timing = timingOf(schedule);
  if (timing) yield* migrateTiming(timing, now);
  yield* migrateSettings(entry, schedule);
}

/** An `automation-update` schedule as an Update Manager one. Both `migrate` and the one-click fix use this. */
export function toUpdateManager(legacy: ScheduleEntry, now: Instant): Conversion {
  // It becomes another resource, and the legacy service never read the patch mode.
  const { patchMode: _, ...old } = withoutAdoption(legacy);
  const steps = [...stepsFor(old, now)];
  const said = (key: 'change' | 'loss' | 'limit' | 'refusal'): string[] =>
    unique(steps.flatMap((step) => step[key] ?? []));
  const refusals = said('refusal');
  // Whoever mends the cause, or moves it by hand, meets the other limits next.
  if (refusals.length > 0)
    return { entry: null, changes: [], losses: [...refusals, ...said('loss'), ...said('limit')] };
  const entry = steps.reduce<ScheduleEntry>((sum, { set }) => ({ ...sum, ...set }), {
    ...old,
    kind: 'update-manager',
  });
  return { entry, changes: said('change'), losses: said('loss') };
}
