import type { CodeSchedule } from '../../../../shared/code/code-schedule';
import type { ScheduleEntry } from '../../../../shared/project/schema';
import type { Schedule } from '../../../../shared/schedule/model';
import type { JsonPath } from '../../../../shared/support/json';

export interface FormProps {
  /** What the file says, which the controls show and change. */
  readonly entry: ScheduleEntry;
  /** What that was read as. */
  readonly schedule: Schedule;
  readonly path: JsonPath;
  /** Where it lives in code, if it does. */
  readonly code?: CodeSchedule | undefined;
}
