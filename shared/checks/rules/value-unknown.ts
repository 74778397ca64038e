import { within } from '../../diagnostics/origin';
import type { Unknown } from '../../evaluate/datum';
import { valueOf } from '../../schedule/field';
import { needsNoStartDate } from '../../schedule/timing';
import { groupBy } from '../../support/collections';
import { listInWords } from '../../support/words';
import type { CheckRule } from '../rule';

/** The IDs of machines and groups are never known before apply, and tags and descriptions move no run. */
const fieldsThatMatter = {
  name: 'name',
  timeZone: 'time zone',
  start: 'start',
  end: 'end',
  recurrence: 'recurrence',
  durationMinutes: 'duration',
  reboot: 'reboot setting',
  windows: 'Windows updates',
  linux: 'Linux updates',
};

function explain({ reason, cause }: Unknown): string {
  return cause.kind === 'input'
    ? `${reason} Supply it with --var ${cause.name}=VALUE or --var-file.`
    : reason;
}

export const valueUnknown: CheckRule = {
  code: 'value-unknown',
  severity: 'warning',
  summary: 'A field of existing code cannot be worked out.',
  *checkCode({ unknowns, resource, schedule }) {
    // A date of "tomorrow" has findings of its own, and does no harm unless the runs are counted from it.
    const rule = valueOf(schedule.recurrence);
    const needsOnlyTime = schedule.timeOfDay.state !== 'unknown' && (!rule || needsNoStartDate(rule));
    const isHarmless = (field: string, { cause }: Unknown): boolean =>
      field === 'start' && cause.kind === 'clock' && needsOnlyTime;
    const missing = Object.entries(fieldsThatMatter).flatMap(([field, label]) => {
      const unknown = unknowns.get(field);
      return unknown && !isHarmless(field, unknown) ? [{ field, label, unknown }] : [];
    });
    // One missing input is one finding, however many fields it hides.
    for (const same of groupBy(missing, ({ unknown }) => explain(unknown)).values()) {
      const [{ field, unknown }] = same;
      const fields = listInWords(same.map(({ label }) => label));
      yield {
        origin: within({ ...schedule.origin, ...unknown.place }, field),
        message: `The ${fields} cannot be worked out. ${explain(unknown)}`,
      };
    }
    if (!resource.doubt) return;
    yield {
      origin: { ...schedule.origin, ...resource.doubt.place },
      message: `The code may create this schedule once, several times or not at all. ${explain(resource.doubt)}`,
    };
  },
};
