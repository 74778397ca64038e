import { within } from '../../diagnostics/origin';
import { isKnown } from '../../schedule/field';
import { quoted } from '../../support/words';
import type { CheckRule } from '../rule';

export const scopeUnpatched: CheckRule = {
  code: 'scope-unpatched',
  severity: 'warning',
  summary: 'A scope matches only machines of an operating system that the schedule has no updates for.',
  *checkSchedule({ schedule: { scopes, updates } }) {
    for (const { value: scope, origin } of scopes.filter(isKnown)) {
      const [system] = scope.osTypes;
      if (!system || updates.some(({ os }) => scope.osTypes.includes(os))) continue;
      yield {
        origin: within(origin, 'osTypes'),
        message: `The scope ${quoted(scope.name)} matches only ${system} machines, and this schedule has no ${system} updates. Add them, or change the scope.`,
      };
    }
  },
};
