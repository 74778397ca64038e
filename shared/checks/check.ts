import type { CodeSchedule } from '../code/code-schedule';
import type { CodeSchedules } from '../code/code-schedules';
import { worstFirst, type Finding } from '../diagnostics/finding';
import type { Origin } from '../diagnostics/origin';
import type { Coverage } from '../programme/coverage/coverage';
import type { Member, Programme } from '../programme/programme';
import { targetOf, type Target } from '../project/export-formats';
import type { Project } from '../project/read/project';
import type { Schedule } from '../schedule/model';
import type { Run } from '../schedule/rule-runs';
import { runsBetween } from '../schedule/runs';
import { services } from '../schedule/services';
import { timingOf } from '../schedule/timing';
import { monthsLater, type Instant } from '../time/calendar';
import { rules } from './all-rules';
import type { Report, CheckRule, ProjectContext, ScheduleContext } from './rule';

const monthsAhead = 36;

function toFinding(
  { code, severity: usual }: CheckRule,
  { origin, message, machine, at, cause, fixes = [], severity = usual }: Report,
  schedule?: Schedule,
): Finding {
  return {
    code,
    severity,
    message,
    schedule: schedule?.name,
    ...(machine && { machine }),
    ...(at !== undefined && { at }),
    ...(cause && { cause }),
    origin,
    fixes,
  };
}

/** The position in the project file of the schedule that holds a value. */
export function scheduleIndexOf(origin: Origin | null): number | undefined {
  const [key, index] = origin?.kind === 'project' ? origin.path : [];
  return key === 'schedules' && typeof index === 'number' ? index : undefined;
}

// Unchanged schedules keep their identity between edits, so a keystroke rechecks one.
const alreadyChecked = new WeakMap<Schedule, { now: Instant; findings: readonly Finding[] }>();

export function horizonOf(now: Instant): Instant {
  return monthsLater(now, monthsAhead);
}

/** What some rules find in one schedule by itself. */
export function checkMemberWith(
  only: readonly CheckRule[],
  { schedule, code }: Pick<Member, 'schedule' | 'code'>,
  now: Instant,
  horizon: Instant,
): Finding[] {
  const timing = timingOf(schedule);
  let runs: Run[] | undefined;
  const context: ScheduleContext = {
    schedule,
    service: services[schedule.kind],
    timing,
    now,
    horizon,
    runs: () => (runs ??= timing ? [...runsBetween(timing, now, horizon)] : []),
  };
  return only.flatMap((rule) =>
    [...(rule.checkSchedule?.(context) ?? []), ...((code && rule.checkCode?.(code, context)) ?? [])].map(
      (report) => toFinding(rule, report, schedule),
    ),
  );
}

function checkSchedule(
  schedule: Schedule,
  now: Instant,
  horizon: Instant,
  code: CodeSchedule | null = null,
): readonly Finding[] {
  const earlier = alreadyChecked.get(schedule);
  if (earlier?.now === now) return earlier.findings;
  const findings = checkMemberWith(rules, { schedule, code }, now, horizon);
  alreadyChecked.set(schedule, { now, findings });
  return findings;
}

/** What one schedule gives by itself. `checkProject` and `checkCodeSchedules` include these same objects. */
export function checkMember(
  { schedule, code }: Pick<Member, 'schedule' | 'code'>,
  now: Instant,
): readonly Finding[] {
  return checkSchedule(schedule, now, horizonOf(now), code);
}

export interface ProjectSurroundings {
  /** It is left out where nothing is being exported yet. The project's own is then assumed. */
  readonly target?: Target;
  readonly listed?: ProjectContext['listed'] | undefined;
}

/** The findings about a project, errors first. An export goes ahead exactly when none is an error. */
export function checkProject(
  project: Project,
  now: Instant,
  { target, listed = null }: ProjectSurroundings = {},
): Finding[] {
  const horizon = horizonOf(now);
  const isLayoutSettled = target !== undefined || project.file.export?.layout !== undefined;
  const context = { project, target: target ?? targetOf(project.file), isLayoutSettled, listed, now };
  const ofProject = rules.flatMap((rule) =>
    Array.from(rule.checkProject?.(context) ?? [], (report) =>
      toFinding(rule, report, project.schedules[scheduleIndexOf(report.origin) ?? -1]),
    ),
  );
  return worstFirst([
    ...project.schedules.flatMap((schedule) => checkSchedule(schedule, now, horizon)),
    ...ofProject,
  ]);
}

/** The part of `check` that an export heeds. A project above the source only lends its rings and freezes. */
export function checkWholeProject(
  { project, isPartial }: Programme,
  coverage: () => Coverage,
  now: Instant,
): Finding[] {
  return project && !isPartial ? checkProject(project, now, { listed: coverage().listed }) : [];
}

/** Every finding about existing code, errors first. */
export function checkCodeSchedules(inCode: CodeSchedules, now: Instant): Finding[] {
  const horizon = horizonOf(now);
  return worstFirst([
    ...rules.flatMap((rule) =>
      Array.from(rule.checkCodeSchedules?.(inCode) ?? [], (report) => toFinding(rule, report)),
    ),
    ...inCode.schedules.flatMap((code) => checkSchedule(code.schedule, now, horizon, code)),
  ]);
}

/** The findings that take several schedules, a freeze or a machine to see. */
export function checkProgramme(
  programme: Programme,
  coverage: Coverage,
  now: Instant,
  only: readonly CheckRule[] = rules,
  { from, to }: { readonly from: Instant; readonly to: Instant } = { from: now, to: horizonOf(now) },
): Finding[] {
  const context = { programme, coverage, now: from, today: now, horizon: to };
  return worstFirst(
    only.flatMap((rule) =>
      Array.from(rule.checkProgramme?.(context) ?? [], (report) => toFinding(rule, report, report.schedule)),
    ),
  );
}

/** The key of the schedule in code that holds a value. */
export function scheduleKeyOf(origin: Origin | null): string | undefined {
  return origin?.kind === 'code' ? origin.of?.schedule : undefined;
}
