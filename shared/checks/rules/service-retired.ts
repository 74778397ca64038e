import type { Fix } from '../../diagnostics/finding';
import { within, type Origin } from '../../diagnostics/origin';
import { toUpdateManager } from '../../project/migration/convert';
import type { ScheduleEntry } from '../../project/schema';
import { unique } from '../../support/collections';
import { sameJson, type JsonObject } from '../../support/json';
import { formatDuration } from '../../time/format';
import type { CheckRule } from '../rule';

const retired = 'Automation Update Management was shut down in February 2025 and patches nothing.';

function migration(old: ScheduleEntry, migrated: ScheduleEntry, origin: Origin): Fix {
  const [before, after]: [JsonObject, JsonObject] = [old, migrated];
  const edits = unique([...Object.keys(after), ...Object.keys(before)])
    .filter((key) => !sameJson(before[key], after[key]))
    .map((key) => ({ origin: within(origin, key), value: after[key] }));
  const minutes = migrated.durationMinutes ?? 0;
  const window = minutes === old.durationMinutes ? '' : `, with a window of ${formatDuration(minutes)}`;
  return { label: `Migrate to Update Manager${window}`, edits };
}

export const serviceRetired: CheckRule = {
  code: 'service-retired',
  severity: 'warning',
  summary: 'Automation Update Management was shut down in February 2025.',
  // In code, the new schedule is another resource, which no edit of a value can make.
  *checkSchedule({ schedule: { kind, origin } }) {
    if (kind !== 'automation-update' || origin.kind !== 'code') return;
    const message = `${retired} Migrate to Update Manager with patchwindow migrate.`;
    yield { origin: within(origin, 'kind'), message };
  },
  *checkProject({ project: { file, schedules }, now }) {
    for (const [index, { kind, origin }] of schedules.entries()) {
      const old = file.schedules[index];
      if (!old || kind !== 'automation-update' || origin.kind !== 'project') continue;
      const { entry, changes, losses } = toUpdateManager(old, now);
      // The fix is one click, so what it does is said beside it.
      const advice = entry ? 'Migrate to Update Manager.' : 'It cannot be migrated as it is.';
      yield {
        origin: within(origin, 'kind'),
        message: [retired, advice, ...changes, ...losses].join(' '),
        fixes: entry ? [migration(old, entry, origin)] : [],
      };
    }
  },
};
