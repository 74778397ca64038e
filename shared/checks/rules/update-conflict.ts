import { remove } from '../../diagnostics/finding';
import { isKnown, valueOf } from '../../schedule/field';
import { quoted } from '../../support/words';
import type { CheckRule } from '../rule';

export const updateConflict: CheckRule = {
  code: 'update-conflict',
  severity: 'warning',
  summary: 'An update is both included and excluded.',
  *checkSchedule({ schedule }) {
    for (const { os, include, exclude } of schedule.updates) {
      const exclusions = new Map(exclude.map((field) => [valueOf(field), field]));
      for (const { value, origin } of include.filter(isKnown)) {
        const exclusion = exclusions.get(value);
        if (!exclusion) continue;
        const name = os === 'Windows' && /^\d+$/.test(value) ? `KB${value}` : quoted(value);
        yield {
          origin,
          message: `${name} is both included and excluded. The exclusion wins, so it is not installed. Remove it from one of the lists.`,
          fixes: [remove('Keep it excluded', origin), remove('Install it', exclusion.origin)],
        };
      }
    }
  },
};
