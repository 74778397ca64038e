import type { Command } from 'commander';
import {
  checkCodeSchedules,
  checkProject,
  scheduleIndexOf,
  scheduleKeyOf,
} from '../../../shared/checks/check';
import { problemsOf } from '../../../shared/code/code-schedules';
import { ownPlace } from '../../../shared/code/dialects/field-reader';
import { unreadIn, unseenIn } from '../../../shared/code/unread';
import { isError, type Finding } from '../../../shared/diagnostics/finding';
import { timingAsRun } from '../../../shared/programme/applies';
import { assumptions } from '../../../shared/schedule/assumptions';
import { valueOf } from '../../../shared/schedule/field';
import type { Schedule } from '../../../shared/schedule/model';
import { pauseAsJson } from '../../../shared/schedule/pause-json';
import { describePause } from '../../../shared/schedule/pause-words';
import { comingPauses, type Pause } from '../../../shared/schedule/pauses';
import type { Run } from '../../../shared/schedule/rule-runs';
import { notesOn, runsBetween } from '../../../shared/schedule/runs';
import { describeSchedule } from '../../../shared/schedule/sentence';
import {
  timingOf,
  unknownTimingFields,
  whyTimingIsUnknown,
  type Timing,
} from '../../../shared/schedule/timing';
import { groupBy, take, unique } from '../../../shared/support/collections';
import { limits, pastLimit } from '../../../shared/support/limits';
import { routeBetween } from '../../../shared/support/paths';
import { UserError } from '../../../shared/support/user-error';
import { yearOf, type Instant } from '../../../shared/time/calendar';
import { formatClock, formatInZone, formatWallTime, isoInZone } from '../../../shared/time/format';
import { zoneYears, type Zone } from '../../../shared/time/zone';
import {
  addCommand,
  addSourceOptions,
  instantArgument,
  wholeNumberArgument,
  type ClockOptions,
  type SourceOptions,
} from '../options';
import { environmentsShown, loadSource, shownPath, type LoadedSource } from '../source';
import { print, printError, printJson, table } from '../terminal';

interface NextOptions extends ClockOptions, SourceOptions {
  readonly count?: number;
  readonly to?: Instant;
  readonly json?: boolean;
}

interface Subject {
  readonly schedule: Schedule;
  readonly timing: Timing | null;
  readonly errors: readonly Finding[];
  /** For a schedule that lives in code. */
  readonly code?: {
    readonly root: string;
    readonly environment?: string;
    /** The further environments in which it reads the same, unless it does so in all. */
    readonly alsoIn?: readonly string[];
    readonly file: string;
    readonly line: number;
    readonly address: string;
    /** Why it may not exist. */
    readonly doubt: string | undefined;
    /** For each field that is named in "unknown". */
    readonly reasons: Readonly<Record<string, string>>;
  };
}

interface Listing extends Subject {
  readonly runs: readonly Run[];
  readonly pauses: readonly Pause[];
}

function subjectsOf(loaded: LoadedSource, now: Instant): Subject[] {
  const ofProjects = loaded.projects.flatMap(({ project }) => {
    const errors = groupBy(checkProject(project, now).filter(isError), ({ origin }) =>
      scheduleIndexOf(origin),
    );
    return project.schedules.map((schedule, index) => ({
      schedule,
      timing: timingOf(schedule),
      errors: errors.get(index) ?? [],
    }));
  });
  const errors = groupBy(checkCodeSchedules(loaded.inCode, now).filter(isError), ({ origin }) =>
    scheduleKeyOf(origin),
  );
  const ofCode = loaded.inCode.schedules.map((written) => {
    const { key, root, resource, schedule, unknowns } = written;
    const { file, line } = ownPlace(resource.placeOf([]), resource);
    const name = unknowns.get('name')?.reason;
    const [environment, ...alsoIn] = environmentsShown(loaded, written);
    const code = {
      root: routeBetween(loaded.base, root.path).replace(/^\.\//, '') || '.',
      ...(environment !== undefined && { environment }),
      ...(alsoIn.length > 0 && { alsoIn }),
      file: shownPath(loaded.folder, file, loaded.argument),
      line,
      address: resource.address,
      doubt: resource.doubt?.reason,
      reasons: { ...(name && { name }), ...whyTimingIsUnknown(schedule) },
    };
    const timing = timingAsRun({ timing: timingOf(schedule), code: written });
    return { schedule, timing, code, errors: errors.get(key) ?? [] };
  });
  return [...ofProjects, ...ofCode];
}

function asJson({ schedule, runs, pauses, errors, code }: Listing): unknown {
  const zone = valueOf(schedule.zone);
  const minute = valueOf(schedule.timeOfDay);
  const runAsJson = (run: Run, inZone: Zone): unknown => ({
    start: isoInZone(run.start, inZone),
    end: run.end === null ? null : isoInZone(run.end, inZone),
    assumptions: run.assumptions,
    ...(run.meetsClockChange && { meetsClockChange: true }),
    ...(run.isExtra && { extra: true }),
  });
  return {
    name: schedule.name,
    kind: schedule.kind,
    ...code,
    ...(code && schedule.ring !== null && { ring: schedule.ring }),
    ...(schedule.isDisabled && { disabled: true }),
    timeZone: zone?.name ?? null,
    localTime: minute === undefined ? null : formatClock(minute),
    durationMinutes: valueOf(schedule.durationMinutes) ?? null,
    unknown: code ? Object.keys(code.reasons) : unknownTimingFields(schedule),
    ...(errors.length > 0 && { errors: unique(errors.map(({ code }) => code)) }),
    runs: zone ? runs.map((run) => runAsJson(run, zone)) : [],
    ...(zone && pauses.length > 0 && { pauses: pauses.map((pause) => pauseAsJson(pause, zone)) }),
  };
}

function runRow(run: Run, zone: Zone): string[] {
  const end = run.end === null ? '' : formatInZone(run.end, zone, 'ccc HH:mm');
  return [
    formatInZone(run.start, zone, 'ccc dd LLL yyyy HH:mm'),
    end,
    formatWallTime(run.start, 'yyyy-MM-dd HH:mm'),
    [...(run.isExtra ? ['Extra run'] : []), ...notesOn(run)].join('; '),
  ];
}

function codeNotes({ code, errors }: Subject): string[] {
  if (!code) return [];
  // An invalid field has its error.
  const unexplained = Object.entries(code.reasons).filter(
    ([, reason]) => !errors.some(({ message }) => message === reason),
  );
  const reasons = groupBy(unexplained, ([, reason]) => reason);
  const unknown = Array.from(
    reasons,
    ([reason, same]) => `  unknown (${same.map(([field]) => field).join(', ')}): ${reason}`,
  );
  return [
    `  ${code.file}:${code.line}`,
    ...(code.doubt ? [`  may not exist: ${code.doubt}`] : []),
    ...unknown,
  ];
}

function asText(listing: Listing, labelsRoot: boolean, now: Instant): string {
  const { schedule, runs, pauses, errors, code } = listing;
  const zone = valueOf(schedule.zone);
  const rows = zone ? runs.map((run) => runRow(run, zone)) : [];
  const isPastZoneData = yearOf(valueOf(schedule.startDate) ?? 0) > zoneYears.last;
  const label = [labelsRoot && code?.root, code?.environment, ...(code?.alsoIn ?? [])]
    .filter(Boolean)
    .join(', ');
  const heading = ['Starts', 'Ends', 'Starts in UTC', rows.some((row) => row[3]) ? 'Notes' : ''];
  return [
    `${schedule.name}${label ? ` (${label})` : ''}: ${describeSchedule(schedule)}`,
    ...codeNotes(listing),
    ...errors.map(({ message }) => `  error: ${message}`),
    ...(zone ? pauses.map((pause) => `  pause: ${describePause(pause, zone, now)}`) : []),
    rows.length > 0
      ? table([heading, ...rows], '  ')
      : `  No runs to list${isPastZoneData ? `: it starts after ${zoneYears.last}` : ''}.`,
  ].join('\n');
}

function nothingFound({ projects, inCode }: LoadedSource): string {
  if (unreadIn(inCode.roots).length > 0)
    return 'It is not known whether there are schedules, because not all of the code was read.';
  return projects.length > 0 ? 'The project has no schedules.' : 'No schedules were found.';
}

async function next(
  path: string,
  { now = Date.now(), to, count, json, ...options }: NextOptions,
): Promise<void> {
  const loaded = await loadSource(path, options);
  const wanted = count ?? (to === undefined ? 10 : Infinity);
  let room = limits.windows;
  const listings = subjectsOf(loaded, now).map((subject): Listing => {
    const { timing } = subject;
    const runs = timing ? take(runsBetween(timing, now, to), Math.min(wanted, room + 1)) : [];
    room -= runs.length;
    if (room < 0) throw new UserError(`${pastLimit(limits.windows, 'runs')} Lower --count or --to.`);
    return { ...subject, runs, pauses: timing ? comingPauses(timing, now) : [] };
  });
  const problems = [
    ...problemsOf(loaded.inCode),
    ...unseenIn(loaded.inCode.roots),
    ...loaded.inCode.leftOut,
  ].map(({ message, place }) => ({
    message,
    file: shownPath(loaded.folder, place.file, loaded.argument),
    line: place.line,
  }));
  if (json) return printJson({ schedules: listings.map(asJson), ...(problems.length > 0 && { problems }) });
  const labelsRoots = unique(listings.map(({ code }) => code?.root)).length > 1;
  const used = unique(listings.flatMap(({ runs }) => runs.flatMap((run) => run.assumptions)));
  const legend = used.map(
    (assumption) => `${assumptions[assumption].label}: ${assumptions[assumption].detail}`,
  );
  print(
    [...listings.map((listing) => asText(listing, labelsRoots, now)), legend.join('\n')]
      .filter(Boolean)
      .join('\n\n') || nothingFound(loaded),
  );
  for (const { message, file, line } of problems) printError(`${file}:${line}: ${message}`);
}

export function addNext(program: Command): void {
  addSourceOptions(
    addCommand(program, 'next <source>', 'list the coming runs of each schedule', 'next . --count 3'),
  )
    .option(
      '--count <n>',
      'how many runs to list for each schedule (default: 10, or all with --to)',
      wholeNumberArgument(0, limits.windows),
    )
    .option('--to <instant>', 'list only runs that start before this', instantArgument)
    .option('--json', 'print JSON')
    .action(next);
}
