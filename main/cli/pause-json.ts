import type { Pause, ApplyTimes } from '../../shared/schedule/pauses';
import { isoInZone } from '../../shared/time/format';
import type { Zone } from '../../shared/time/zone';

export function periodAsJson({ applyFrom, applyBy }: ApplyTimes, zone: Zone): object {
  return {
    applyFrom: applyFrom === null ? null : isoInZone(applyFrom, zone),
    applyBy: isoInZone(applyBy, zone),
  };
}

export function pauseAsJson(pause: Pause, zone: Zone): object {
  return { ...periodAsJson(pause, zone), resumes: pause.resumes && isoInZone(pause.resumes.start, zone) };
}
