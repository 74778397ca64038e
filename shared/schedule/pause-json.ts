import { isoInZone } from '../time/format';
import type { Zone } from '../time/zone';
import type { Pause, ApplyTimes } from './pauses';

export function periodAsJson({ applyFrom, applyBy }: ApplyTimes, zone: Zone): object {
  return {
    applyFrom: applyFrom === null ? null : isoInZone(applyFrom, zone),
    applyBy: isoInZone(applyBy, zone),
  };
}

export function pauseAsJson(pause: Pause, zone: Zone): object {
  return { ...periodAsJson(pause, zone), resumes: pause.resumes && isoInZone(pause.resumes.start, zone) };
}
