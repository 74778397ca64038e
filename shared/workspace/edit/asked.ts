import { readingsOf } from '../../code/code-schedule';
import { isExtraRun } from '../../code/read/copies';
import { withoutDateEnding } from '../../schedule/extra-runs';
import type { AskedEdit } from '../effect/asked';
import type { Rewrite } from './rewrite';
import type { ScheduleRequest } from './schedules';

function askedBy(rewrite: Rewrite, name: string): AskedEdit[] {
  if (rewrite.kind === 'remove') return [{ name, action: 'remove' }];
  if (rewrite.kind === 'duplicate') return [{ name: rewrite.name, action: 'add' }];
  const { values, actions = [] } = rewrite;
  const fields = [
    ...values.map(({ field }) => field.filter((key) => typeof key === 'string').join('.')),
    ...(actions.length > 0 ? ['start', 'localTime'] : []),
  ];
  const newName = values.findLast(({ field }) => field[0] === 'name')?.value;
  // A schedule that gets other dates with its new name is not known again.
  return typeof newName === 'string' && newName !== name
    ? [
        { name, fields, action: 'remove' },
        { name: newName, fields, action: 'add' },
      ]
    : [{ name, fields }];
}

/** What a request asks for, in the terms of the guard. */
export function askedIn({ member: { schedule, code }, rewrite }: ScheduleRequest): AskedEdit[] {
  if (!rewrite) return [];
  const own = askedBy(rewrite, schedule.name);
  if (!code) return own.map((each) => ({ ...each, root: null }));
  const ofOriginal = isExtraRun(code)
    ? [{ name: withoutDateEnding(schedule.name), fields: ['extraRuns'] }]
    : [];
  return readingsOf(code).flatMap(({ root, resource: { address } }) =>
    [...own.map((each) => (each.action === 'add' ? each : { ...each, address })), ...ofOriginal].map(
      (each) => ({ ...each, root: root.key }),
    ),
  );
}
