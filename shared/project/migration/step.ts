import type { ScheduleEntry } from '../schema';

/** One thing that a move to Update Manager does, with the sentence that tells the user. */
export interface Step {
  readonly set?: Partial<ScheduleEntry>;
  readonly change?: string;
  readonly loss?: string;
  /** Why nothing sensible can be made. */
  readonly refusal?: string;
}
