import type { WallTime } from '../time/calendar';
import { formatWallTime } from '../time/format';
import { wallTimeAt } from '../time/zone';
import type { Schedule, Scope } from './model';
import type { Run } from './rule-runs';
import { services } from './services';
import { withoutExceptions, type Timing } from './timing';

// Azure cannot add a run to a rule, so an extra run is a copy of the schedule that runs once.

export const whatAnExtraRunReaches =
  'An extra run is a one-off copy of the schedule. It reaches only the machines that are assigned here, and none that a policy, the portal or another repository assigns.';

/** Null if a copy of the schedule would have something to do. */
export function whyNoExtraRun({ kind, machines, scopes }: Schedule): string | null {
  if (!services[kind].patching || machines.length + scopes.length > 0) return null;
  return `${whatAnExtraRunReaches} This schedule has none here, so the run would patch nothing. Add its machines or a scope.`;
}

/** At the time that the clocks show, which is not the written one if they skip that. */
export function timingOfCopy(timing: Timing, run: Run): Timing {
  const start = wallTimeAt(timing.zone, run.start);
  return { ...withoutExceptions(timing), start, end: null, recurrence: { kind: 'once' } };
}

/** It is named after its own time, so that no copy is renamed when another comes or goes. */
export function nameOfCopy(schedule: string, start: WallTime): string {
  return `${schedule}-on-${formatWallTime(start, 'yyyy-MM-dd-HHmm')}`;
}

/** An assignment that has a name of its own takes the copy's ending too. */
export function scopeOfCopy(scope: Scope, schedule: string, copy: string): Scope {
  const { assignmentName } = scope;
  return assignmentName === undefined
    ? scope
    : { ...scope, assignmentName: assignmentName + copy.slice(schedule.length) };
}

/** "prod" for "prod-on-2027-03-27-2200" and "prod-from-2028-01-08". Any other name is its own. */
export function withoutDateEnding(name: string): string {
  return name.replace(/-(from|on)-\d{4}-\d\d-\d\d(-\d{4})?$/, '');
}

/** With the time too, or a user's own "patch-on-2027-03-27" would be removed by `check --fix` once it is over. */
export function namesExtraRun(name: string): boolean {
  return /-on-\d{4}-\d\d-\d\d-\d{4}$/.test(name);
}
