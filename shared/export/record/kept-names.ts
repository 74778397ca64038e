import type { CodeSchedules } from '../../code/code-schedules';
import type { CompleteSchedule } from '../../schedule/complete';
import { withoutDateEnding } from '../../schedule/extra-runs';
import type { Scope } from '../../schedule/model';
import { repeatsIgnoringCase } from '../../support/collections';
import { UserError } from '../../support/user-error';
import type { Deployment } from '../deployment';
import type { KeptNames } from './record';

// A schedule that lives on from a later part of a split one keeps that part's name in Azure for life.
// The code says so beside the schedule, for its reviewer and in case the record is lost.

const inWords = (what: 'schedule' | 'assignment', name: string, ending: string): string =>
  `The ${what} ${name} keeps the Azure name ${name}${ending}.`;
const keptNameComment = /The (schedule|assignment) (.{1,256}?) keeps the Azure name \2(-from-[\d-]+)\./g;

export function keptNamesIn(code: string): KeptNames {
  const kept: KeptNames = { schedules: {}, assignments: {} };
  for (const [, what, name = '', ending = ''] of code.matchAll(keptNameComment))
    kept[what === 'schedule' ? 'schedules' : 'assignments'][name.toLowerCase()] = ending;
  return kept;
}

/** Where they differ, the last counts. */
export function mergeKeptNames(all: readonly KeptNames[]): KeptNames {
  const merged = (key: keyof KeptNames): Record<string, string> =>
    Object.fromEntries(all.flatMap((each) => Object.entries(each[key])));
  return { schedules: merged('schedules'), assignments: merged('assignments') };
}

function endingOf(name: string | undefined, endings: Readonly<Record<string, string>>): string {
  const key = name?.toLowerCase();
  return key !== undefined && Object.hasOwn(endings, key) ? (endings[key] ?? '') : '';
}

function renamed(schedule: CompleteSchedule, kept: KeptNames): CompleteSchedule {
  const { name, sentence } = schedule;
  const ending = endingOf(name, kept.schedules);
  const notes = ending ? [inWords('schedule', name, ending)] : [];
  const scopes = schedule.scopes.map((scope): Scope => {
    const own = endingOf(scope.assignmentName, kept.assignments);
    if (!own || !scope.assignmentName) return scope;
    notes.push(inWords('assignment', scope.assignmentName, own));
    return { ...scope, assignmentName: scope.assignmentName + own };
  });
  if (notes.length === 0) return schedule;
  const names = ending ? { name: name + ending, nameInProject: name } : {};
  return { ...schedule, ...names, scopes, sentence: [sentence, ...notes].join('\n') };
}

export function withKeptNames(deployment: Deployment, kept: KeptNames): Deployment {
  return { ...deployment, schedules: deployment.schedules.map((schedule) => renamed(schedule, kept)) };
}

/** For comparing an export with its project, where one that keeps another name in Azure would always show as renamed. */
export function underProjectNames(inCode: CodeSchedules, { schedules: endings }: KeptNames): CodeSchedules {
  const schedules = inCode.schedules.map((code) => {
    const name = withoutDateEnding(code.schedule.name);
    const isKept = name + endingOf(name, endings) === code.schedule.name;
    return isKept ? { ...code, schedule: { ...code.schedule, name } } : code;
  });
  return { ...inCode, schedules };
}

/** Of the schedules of all roots. */
export function requireOwnNames(schedules: readonly CompleteSchedule[]): void {
  const [name] = repeatsIgnoringCase(schedules, (each) => each.name).map((each) => each.name);
  if (name !== undefined)
    throw new UserError(
      `Another schedule keeps the Azure name ${name}. Rename the schedule that has this name in the project.`,
    );
}
