import type { CodeSchedule } from '../code/code-schedule';
import type { CodeSchedules } from '../code/code-schedules';
import type { Finding, Fix, Severity } from '../diagnostics/finding';
import type { Origin } from '../diagnostics/origin';
import type { Coverage } from '../programme/coverage/coverage';
import type { ListedMachine } from '../programme/coverage/machine';
import type { Programme } from '../programme/programme';
import type { Target } from '../project/export-formats';
import type { Project } from '../project/read/project';
import type { Field } from '../schedule/field';
import type { Schedule } from '../schedule/model';
import type { Run } from '../schedule/rule-runs';
import type { Service } from '../schedule/services';
import type { Timing } from '../schedule/timing';
import { counted, listInWords } from '../support/words';
import type { Instant, Month } from '../time/calendar';
import { formatMonth } from '../time/format';

export interface Report {
  readonly origin: Origin;
  readonly message: string;
  readonly fixes?: readonly Fix[];
  /** Where it is not the rule's. */
  readonly severity?: Severity;
  /** `checkProgramme` names it, because its origin need not lie in the schedule. */
  readonly schedule?: Schedule;
  readonly machine?: string;
  readonly at?: Finding['at'];
  readonly cause?: Finding['cause'];
}

export interface ProjectContext {
  readonly project: Project;
  readonly target: Target;
  /** The project or the caller names the layout, so no flag can still change it. */
  readonly isLayoutSettled: boolean;
  /** The machine list alone, because an export reads no code. */
  readonly listed: readonly ListedMachine[] | null;
  readonly now: Instant;
}

export interface ProgrammeContext {
  readonly programme: Programme;
  readonly coverage: Coverage;
  /** For a report on a later period, its beginning. */
  readonly now: Instant;
  /** The clock, from which a fix can be made. */
  readonly today: Instant;
  readonly horizon: Instant;
}

export interface ScheduleContext {
  readonly schedule: Schedule;
  readonly service: Service;
  readonly timing: Timing | null;
  readonly now: Instant;
  /** The end of the months that checks look at. */
  readonly horizon: Instant;
  /** The runs from now to the horizon. */
  readonly runs: () => readonly Run[];
}

/** A rule only inspects and reports. It looks at one schedule at a time, at the whole source, or both. */
export interface CheckRule {
  readonly code: string;
  readonly severity: Severity;
  readonly summary: string;
  /** What it finds depends on the runs from `now` to `horizon`, so a report asks it about its own period. */
  readonly looksAhead?: true;
  readonly checkSchedule?: (context: ScheduleContext) => Iterable<Report>;
  /** An error from this or from `checkSchedule` stops an export. */
  readonly checkProject?: (context: ProjectContext) => Iterable<Report>;
  /** Only for a schedule that lives in code. */
  readonly checkCode?: (code: CodeSchedule, context: ScheduleContext) => Iterable<Report>;
  readonly checkCodeSchedules?: (inCode: CodeSchedules) => Iterable<Report>;
  /** The project's schedules and those in code together, with the machines. Export does not run these. */
  readonly checkProgramme?: (context: ProgrammeContext) => Iterable<Report>;
}

export function* reportInvalid(fields: readonly Field<unknown>[]): Generator<Report> {
  for (const field of fields) {
    if (field.state === 'invalid') yield { origin: field.origin, message: field.reason, fixes: field.fixes };
  }
}

/** Names the months of the first twelve, and counts the rest: "April and June 2027 (and 3 later months)". A row of them is a range. */
export function describeMonths(months: readonly Month[]): string {
  const named = months.filter((month) => month < (months[0] ?? 0) + 12);
  const names = named.map((month, index) => {
    const yearContinues = Math.floor((named[index + 1] ?? 0) / 12) === Math.floor(month / 12);
    return formatMonth(month, yearContinues ? 'LLLL' : 'LLLL yyyy');
  });
  const later = months.length - named.length;
  const isUnbroken = named.length > 3 && named.every((month, index) => month === (named[0] ?? 0) + index);
  const list = isUnbroken ? `${formatMonth(named[0] ?? 0)} to ${names.at(-1)}` : listInWords(names);
  return list + (later > 0 ? ` (and ${counted(later, 'later month')})` : '');
}
