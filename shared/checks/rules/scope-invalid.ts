import { within } from '../../diagnostics/origin';
import { isKnown } from '../../schedule/field';
import { assignmentName, subscriptionsOf } from '../../schedule/model';
import { repeatsIgnoringCase } from '../../support/collections';
import { quoted } from '../../support/words';
import { reportInvalid, type CheckRule } from '../rule';

export const scopeInvalid: CheckRule = {
  code: 'scope-invalid',
  severity: 'error',
  summary:
    'A dynamic scope has an unknown key, an empty filter, a tag value that is not a list, or a name in use.',
  checkSchedule: ({ schedule }) => reportInvalid(schedule.scopes),
  *checkProject({ project: { schedules } }) {
    // Two schedules of one name are reported as that, not once more for each scope.
    const repeated = new Set(repeatsIgnoringCase(schedules, ({ name }) => name));
    const assignments = schedules
      .filter((schedule) => schedule.kind === 'update-manager' && !repeated.has(schedule))
      .flatMap((schedule) =>
        schedule.scopes.filter(isKnown).flatMap(({ value, origin }) =>
          subscriptionsOf(value, schedule).map((subscription) => ({
            origin,
            subscription,
            name: assignmentName(schedule.name, value),
          })),
        ),
      );
    // A name must be unique in its subscription.
    const repeats = repeatsIgnoringCase(assignments, ({ subscription, name }) => `${subscription} ${name}`);
    for (const [origin, name] of new Map(repeats.map((each) => [each.origin, each.name]))) {
      const message = `Two scopes would both be deployed as ${quoted(name)}. Rename one.`;
      yield { origin: within(origin, 'name'), message };
    }
  },
};
