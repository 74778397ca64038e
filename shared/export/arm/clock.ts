import { movedStart } from '../../schedule/azure-values';
import type { CompleteSchedule } from '../../schedule/complete';
import { describeCauses, describePeriod, describeResuming } from '../../schedule/pause-words';
import { callOwn, nowFormat } from '../../syntax/arm/own-functions';
import { fn, type ArmObject, type Text } from '../../syntax/arm/template';
import type { Instant } from '../../time/calendar';
import { isoInZone } from '../../time/format';
import { identifier } from '../identifier';
import { read, type TemplateFragment, type Parameter } from './parameters';

// A template depends on the project alone. What depends on the time is worked out by each deployment.

export const nowParameter: Parameter = {
  name: 'now',
  description: 'The time of the deployment, which says which pauses are due. Leave it at its default.',
  defaultValue: fn('utcNow', nowFormat),
};

export interface PausedStart extends Pick<TemplateFragment, 'variables'> {
  readonly start: Text;
  /** For the reader of the schedule's resource. */
  readonly metadata?: ArmObject;
}

/** A schedule that runs once is written with its moved start already. */
export function pausedStart(schedule: CompleteSchedule, start: Text): PausedStart {
  const { pauses, timing } = schedule;
  const { zone, recurrence } = timing;
  if (pauses.length === 0 || recurrence.kind === 'once') return { start };
  const name = `pauses_${identifier(schedule.name)}`;
  const listed = pauses.map((pause) => ({
    applyFrom: pause.applyFrom === null ? null : isoInZone(pause.applyFrom, zone),
    applyBy: isoInZone(pause.applyBy, zone),
    resume: movedStart(schedule, pause),
  }));
  const notes = pauses.map(
    (pause) =>
      `For ${describeCauses(pause)}, ${describePeriod(pause, zone)}. ${describeResuming(pause, zone)}`,
  );
  return {
    start: callOwn('startInForce', start, fn('variables', name), read(nowParameter)),
    variables: { [name]: listed },
    metadata: { pauses: notes },
  };
}

/** The resources of a single run are left out once Azure would refuse them, so that later deployments succeed. */
export function deployedBefore(
  end: Instant,
  { timing }: CompleteSchedule,
  fragment: TemplateFragment,
): TemplateFragment {
  const condition = callOwn('isBefore', isoInZone(end, timing.zone), read(nowParameter));
  return { ...fragment, resources: fragment.resources.map((resource) => ({ condition, ...resource })) };
}
