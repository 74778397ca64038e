import { checkProject } from '../../checks/check';
import { isError, type Finding } from '../../diagnostics/finding';
import { inProject } from '../../diagnostics/origin';
import { applyEdits } from '../../project/edit';
import { readProject } from '../../project/read/project';
import { formatVersion, kindOf, type ProjectFile, type ScheduleEntry } from '../../project/schema';
import { unique } from '../../support/collections';
import { formatPath, isList, pathStartsWith, valueAt, type Json, type JsonPath } from '../../support/json';
import { UserError } from '../../support/user-error';
import { listInWords, quoted } from '../../support/words';
import { dayOf, minuteOfDay, wallTimeOf, type Instant } from '../../time/calendar';
import { isoWallTime } from '../../time/format';
import { parseWallTime } from '../../time/parse';
import type { FieldValue } from './rewrite';

// Edits of a schedule as the project file spells it, whether it lives there or in code.

const projectOf = (entry: ScheduleEntry): ProjectFile => ({
  formatVersion,
  name: 'edit',
  schedules: [entry],
});

export function minuteOf(localTime: Json | undefined): number {
  const text = typeof localTime === 'string' ? localTime : '';
  const parsed = parseWallTime(`2000-01-01 ${text}`);
  if ('time' in parsed) return minuteOfDay(parsed.time);
  throw new UserError(`${quoted(text)} is not a time of day. Write it like 19:40.`);
}

function withValue(entry: ScheduleEntry, { field, value }: FieldValue): ScheduleEntry {
  if (field[0] === 'localTime') {
    const start = parseWallTime(entry.start);
    const minute = minuteOf(value);
    return 'time' in start ? { ...entry, start: isoWallTime(wallTimeOf(dayOf(start.time), minute)) } : entry;
  }
  for (const [depth, key] of field.entries()) {
    const list = valueAt(entry, field.slice(0, depth));
    const mayAdd = value !== undefined;
    if (typeof key === 'number' && key >= (isList(list) ? list.length : 0) + Number(mayAdd))
      throw new UserError(`There is no ${formatPath(field.slice(0, depth + 1))}. Items count from 0.`);
  }
  try {
    const edit = { origin: inProject('schedules', 0, ...field), value };
    return applyEdits(projectOf(entry), [edit]).schedules[0] ?? entry;
  } catch {
    throw new UserError(
      value === undefined
        ? `A schedule needs its ${formatPath(field)}, so it cannot be removed.`
        : `${formatPath(field)} cannot be ${JSON.stringify(value)} in this schedule.`,
    );
  }
}

export function withValues(entry: ScheduleEntry, values: readonly FieldValue[]): ScheduleEntry {
  return values.reduce(withValue, entry);
}

/** Faults that were there before stand in no edit's way, or two of them could never be mended. */
export function findingsAdded(before: () => readonly Finding[], after: readonly Finding[]): Finding[] {
  const textOf = ({ code, message }: Finding): string => `${code} ${message}`;
  const old = new Set(after.length > 0 ? before().map(textOf) : []);
  return after.filter((finding) => !old.has(textOf(finding)));
}

export function refuseFor(findings: readonly Finding[]): void {
  if (findings.length > 0) throw new UserError(unique(findings.map(({ message }) => message)).join('\n'));
}

export function requireSystem({ windows, linux }: ScheduleEntry): void {
  if (!windows && !linux)
    throw new UserError('A schedule patches at least one system. Set windows or linux.');
}

const fieldOf = ({ origin }: Finding): JsonPath => (origin?.kind === 'project' ? origin.path.slice(2) : []);

/**
 * The entry with the values in it. It refuses what Azure would refuse, what would have no effect, and
 * whatever raises one of the warnings in `alsoRefused`.
 */
export function checkedEntry(
  entry: ScheduleEntry,
  values: readonly FieldValue[],
  now: Instant,
  alsoRefused: readonly string[] = [],
): ScheduleEntry {
  // Long lists of targets would take most of the time, and the result is checked in full afterwards.
  const needsTargets = values.some(({ field: [key] }) =>
    ['machines', 'scopes', 'extraRuns'].includes(String(key)),
  );
  const check = (each: ScheduleEntry): Finding[] =>
    checkProject(
      readProject(projectOf(needsTargets ? each : { ...each, machines: undefined, scopes: undefined })),
      now,
    );
  const edited = withValues(entry, values);
  const isRefused = (finding: Finding): boolean => isError(finding) || alsoRefused.includes(finding.code);
  const added = findingsAdded(
    () => check(entry),
    check(edited).filter((finding) => isRefused(finding) || finding.code === 'setting-unused'),
  );
  refuseFor(added.filter(isRefused));

  const unused = added.filter(({ code }) => code === 'setting-unused').map(fieldOf);
  const pointless = unused.filter((path) => values.some(({ field }) => pathStartsWith(field, path)));
  if (pointless.length > 0) {
    const isOfRule = pointless[0]?.[0] === 'recurrence';
    const kind = isOfRule ? `recurrence.kind is ${edited.recurrence.kind}` : `kind is ${kindOf(edited)}`;
    throw new UserError(`${listInWords(pointless.map(formatPath))} would have no effect while ${kind}.`);
  }
  // What only the old kind of rule had a use for goes with it.
  const leftOver = unused.filter(([key]) => key === 'recurrence');
  return withValues(
    edited,
    leftOver.map((field) => ({ field, value: undefined })),
  );
}
