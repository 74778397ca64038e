import { checkProject } from '../checks/check';
import type { CodeSchedule } from '../code/code-schedule';
import { isError } from '../diagnostics/finding';
import { toUpdateManager, type Conversion } from '../project/migration/convert';
import { readProject, subscriptionOfSchedule } from '../project/read/project';
import { kindOf, type ProjectFile, type ScheduleEntry } from '../project/schema';
import { emptyProject } from '../project/templates';
import { plainName } from '../schedule/azure-names';
import { knownValues } from '../schedule/field';
import type { Schedule } from '../schedule/model';
import { groupBy } from '../support/collections';
import { sameIgnoringCase } from '../support/spelling';
import { counted } from '../support/words';
import { dayMs, type Instant } from '../time/calendar';
import { nameOf, type NotCarried } from './import';
import { subscriptionOf } from './providers';
import { mayBeSame } from './roots';
import { pairedRuns } from './side-by-side';

export { runsSideBySide, type RunPair } from './side-by-side';

// Long enough for every rule that is replaced to fall out of step, and for any two zones to part.
const compared = { runs: 24, span: 3 * 366 * dayMs };

export interface Migration extends Conversion {
  /** Every coming run starts at the same instant as before. */
  readonly sameDates: boolean;
  /** What the user must do outside the project before the new schedule patches anything. */
  readonly todo: readonly string[];
}

function hasSameDates(before: ScheduleEntry, after: ScheduleEntry, now: Instant): boolean {
  let count = 0;
  for (const { before: run, differs } of pairedRuns(before, after, now)) {
    if (differs || !run) return false;
    if (++count >= compared.runs && run.start > now + compared.span) break;
  }
  return true;
}

function* todoFor({ machines, scopes }: Schedule): Generator<string> {
  const known = knownValues(machines);
  if (scopes.length > 0 || known.some(({ type }) => type === 'vm'))
    yield 'Give each Azure VM the patch mode AutomaticByPlatform, and let it bypass platform safety checks on a user schedule.';
  const unplaced = known.filter(({ location }) => location === null).length;
  if (unplaced > 0)
    yield `An assignment needs its machine's region, which the old schedule did not hold. The project's is used for ${counted(unplaced, 'machine')}: set "location" where that is wrong.`;
}

/** `gaps` is what the import of the old code could not carry, such as pre and post tasks. */
export function migrateEntry(
  old: ScheduleEntry,
  gaps: readonly Pick<NotCarried, 'message' | 'todo'>[],
  now: Instant,
): Migration {
  const extras = gaps.map(({ message }) => message);
  const refused = (losses: readonly string[]): Migration => ({
    entry: null,
    changes: [],
    losses: [...losses, ...extras],
    sameDates: false,
    todo: [],
  });
  if (kindOf(old) !== 'automation-update') return refused(['It is not an Automation update schedule.']);
  const { entry, changes, losses } = toUpdateManager(old, now);
  if (!entry) return refused(losses);
  const project = readProject({ ...emptyProject(entry.name), schedules: [entry] });
  const findings = checkProject(project, now);
  if (findings.some(isError)) return refused(findings.filter(isError).map(({ message }) => message));
  const otherClocks = findings.filter(({ code }) => code === 'time-zone-diverges');
  return {
    entry,
    changes: [...changes, ...otherClocks.map(({ message }) => message)],
    losses: [...losses, ...extras],
    sameDates: hasSameDates(old, entry, now),
    todo: [
      ...project.schedules.flatMap((schedule) => [...todoFor(schedule)]),
      ...gaps.flatMap(({ todo }) => todo ?? []),
    ],
  };
}

/** The project with each old schedule replaced, or removed for null. A root that lists one by name follows. */
export function withMigrated(
  file: ProjectFile,
  results: ReadonlyMap<ScheduleEntry, ScheduleEntry | null>,
): ProjectFile {
  const names = new Map(Array.from(results, ([before, entry]) => [before.name, entry ? [entry.name] : []]));
  const roots = file.export?.roots?.map((root) =>
    root.schedules
      ? { ...root, schedules: root.schedules.flatMap((name) => names.get(name) ?? [name]) }
      : root,
  );
  return {
    ...file,
    ...(roots && { export: { ...file.export, roots } }),
    schedules: file.schedules.flatMap((entry) => (results.has(entry) ? (results.get(entry) ?? []) : entry)),
  };
}

export interface MigratedProject {
  readonly file: ProjectFile;
  readonly migrations: readonly (Migration & { readonly before: ScheduleEntry })[];
}

/** Other kinds of schedule stay as they are. A legacy one that cannot be migrated is left out. */
export function migrateProject(
  file: ProjectFile,
  notCarried: readonly NotCarried[],
  now: Instant,
): MigratedProject {
  const gaps = groupBy(
    notCarried.filter(({ isLeftOut }) => !isLeftOut),
    ({ schedule }) => schedule,
  );
  const migrations = file.schedules
    .filter((entry) => kindOf(entry) === 'automation-update')
    .map((before) => ({ before, ...migrateEntry(before, gaps.get(before.name) ?? [], now) }));
  const results = new Map(migrations.map(({ before, entry }) => [before, entry]));
  return { file: withMigrated(file, results), migrations };
}

/** The schedule of a project that an earlier migration made of this one. It may have been edited since. */
export function migratedAlready(
  code: CodeSchedule,
  file: ProjectFile | null | undefined,
): ScheduleEntry | undefined {
  if (!file) return undefined;
  const isLegacy = code.schedule.kind === 'automation-update';
  const kind = isLegacy ? 'update-manager' : code.schedule.kind;
  const names = [nameOf(code), ...(isLegacy ? [plainName(nameOf(code))] : [])];
  const isCalled = (name: string): boolean => names.some((each) => sameIgnoringCase(each, name));
  // Where its name was taken, it got a number.
  const isTaken = file.schedules.some(({ name }) => isCalled(name));
  return file.schedules.find(
    (entry) =>
      kindOf(entry) === kind &&
      (isCalled(entry.name) || (isTaken && isCalled(entry.name.replace(/-\d+$/, '')))) &&
      mayBeSame(subscriptionOf(code), subscriptionOfSchedule(entry, file)) &&
      mayBeSame(code.azure.resourceGroup, entry.azure?.resourceGroup ?? file.azure?.resourceGroup),
  );
}
