import type { Schedule } from '../../schedule/model';
import type { StartFacts } from '../code-schedule';

/** What a dialect's reader takes from the schedule's own resource. */
export interface Parts {
  readonly fields: Omit<Schedule, 'origin' | 'name' | 'ring' | 'machines' | 'scopes' | 'runbook'>;
  readonly start: StartFacts;
}
