import { remove } from '../../diagnostics/finding';
import { inProject, type Origin } from '../../diagnostics/origin';
import { kindOf, type RecurrenceEntry } from '../../project/schema';
import { valueOf } from '../../schedule/field';
import { factsOfKey } from '../../schedule/fields/table';
import { services } from '../../schedule/services';
import type { Report, CheckRule } from '../rule';

const ruleKeys: readonly (keyof RecurrenceEntry)[] = ['weekdays', 'days', 'week', 'weekday', 'offsetDays'];
/** The form leaves these behind when the service is changed, so that changing it back loses nothing. */
const keptInSilence = new Set(['reboot', 'patchMode', 'windows', 'linux']);
const isSet = (value: unknown): boolean => (Array.isArray(value) ? value.length > 0 : Boolean(value));

function unused(origin: Origin, key: string, owner: string): Report {
  return {
    origin,
    message: `${owner} does not use "${key}", so it is not exported.`,
    fixes: [remove('Remove it', origin)],
  };
}

export const settingUnused: CheckRule = {
  code: 'setting-unused',
  severity: 'info',
  summary: 'A setting has no effect on this kind of schedule or recurrence.',
  *checkProject({ project: { file, schedules } }) {
    for (const [index, entry] of file.schedules.entries()) {
      const kind = kindOf(entry);
      for (const [key, value] of Object.entries(entry)) {
        const isUnused = !keptInSilence.has(key) && factsOfKey(key)?.kinds.includes(kind) === false;
        if (isUnused && isSet(value))
          yield unused(inProject('schedules', index, key), key, services[kind].label);
      }
      const schedule = schedules[index];
      const rule = schedule && valueOf(schedule.recurrence);
      for (const key of ruleKeys) {
        if (!rule || key in rule || !isSet(entry.recurrence[key])) continue;
        yield unused(
          inProject('schedules', index, 'recurrence', key),
          key,
          `A recurrence of kind ${rule.kind}`,
        );
      }
    }
  },
};
