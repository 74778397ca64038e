import type { ScheduleEntry } from '../schema';

/** One thing that a move to Update Manager does, with the sentence that tells the user. */
export interface MigrationStep {
  readonly set?: Partial<ScheduleEntry>;
  readonly change?: string;
  readonly loss?: string;
  /** The cause of a change, told in its place when the schedule is not migrated. */
  readonly limit?: string;
  /** Why nothing sensible can be made. */
  readonly refusal?: string;
}
