import type { Command } from 'commander';
import { checkProject, scheduleIndexOf } from '../../shared/checks/check';
import { isError, type Finding } from '../../shared/diagnostics/finding';
import { assumptions } from '../../shared/schedule/assumptions';
import { valueOf } from '../../shared/schedule/field';
import type { Schedule } from '../../shared/schedule/model';
import { notesOn, runsBetween, type Run } from '../../shared/schedule/runs';
import { describeSchedule } from '../../shared/schedule/sentence';
import { timingOf, unknownTimingFields } from '../../shared/schedule/timing';
import { groupBy, take, unique } from '../../shared/support/collections';
import { UserError } from '../../shared/support/user-error';
import type { Instant } from '../../shared/time/calendar';
import { formatClock, formatInZone, formatWallTime, isoInZone } from '../../shared/time/format';
import type { Zone } from '../../shared/time/zone';
import { addCommand, instantArgument, wholeNumberArgument, type ClockOptions } from './options';
import { loadSource } from './source';
import { print, printJson, table } from './terminal';

const mostRuns = 500_000;

interface NextOptions extends ClockOptions {
  readonly count?: number;
  readonly to?: Instant;
  readonly json?: boolean;
}

interface Listing {
  readonly schedule: Schedule;
  readonly runs: readonly Run[];
  readonly errors: readonly Finding[];
}

function asJson({ schedule, runs, errors }: Listing): unknown {
  const zone = valueOf(schedule.zone);
  const minute = valueOf(schedule.timeOfDay);
  const runAsJson = (run: Run, inZone: Zone): unknown => ({
    start: isoInZone(run.start, inZone),
    end: run.end === null ? null : isoInZone(run.end, inZone),
    assumptions: run.assumptions,
    ...(run.meetsClockChange && { meetsClockChange: true }),
  });
  return {
    name: schedule.name,
    kind: schedule.kind,
    timeZone: zone?.name ?? null,
    localTime: minute === undefined ? null : formatClock(minute),
    durationMinutes: valueOf(schedule.durationMinutes) ?? null,
    unknown: unknownTimingFields(schedule),
    ...(errors.length > 0 && { errors: unique(errors.map(({ code }) => code)) }),
    runs: zone ? runs.map((run) => runAsJson(run, zone)) : [],
  };
}

function runRow(run: Run, zone: Zone): string[] {
  const end = run.end === null ? '' : formatInZone(run.end, zone, 'ccc HH:mm');
  return [
    formatInZone(run.start, zone, 'ccc dd LLL yyyy HH:mm'),
    end,
    formatWallTime(run.start, 'yyyy-MM-dd HH:mm'),
    notesOn(run).join('; '),
  ];
}

function asText({ schedule, runs, errors }: Listing): string {
  const zone = valueOf(schedule.zone);
  const rows = zone ? runs.map((run) => runRow(run, zone)) : [];
  const heading = ['Starts', 'Ends', 'Starts in UTC', rows.some((row) => row[3]) ? 'Notes' : ''];
  return [
    `${schedule.name}: ${describeSchedule(schedule)}`,
    ...errors.map(({ message }) => `  error: ${message}`),
    rows.length > 0 ? table([heading, ...rows], '  ') : '  No runs to list.',
  ].join('\n');
}

async function next(path: string, { now = Date.now(), to, count, json }: NextOptions): Promise<void> {
  const { project } = await loadSource(path);
  const errors = groupBy(checkProject(project, now).filter(isError), ({ origin }) => scheduleIndexOf(origin));
  const wanted = count ?? (to === undefined ? 10 : Infinity);
  let room = mostRuns;
  const listings = project.schedules.map((schedule, index): Listing => {
    const timing = timingOf(schedule);
    const runs = timing ? take(runsBetween(timing, now, to), Math.min(wanted, room + 1)) : [];
    room -= runs.length;
    if (room < 0)
      throw new UserError(`That is more than the limit of ${mostRuns} runs. Lower --count or --to.`);
    return { schedule, runs, errors: errors.get(index) ?? [] };
  });
  if (json) return printJson({ schedules: listings.map(asJson) });
  const used = unique(listings.flatMap(({ runs }) => runs.flatMap((run) => run.assumptions)));
  const legend = used.map(
    (assumption) => `${assumptions[assumption].label}: ${assumptions[assumption].detail}`,
  );
  print(
    [...listings.map(asText), legend.join('\n')].filter(Boolean).join('\n\n') ||
      'The project has no schedules.',
  );
}

export function addNext(program: Command): void {
  addCommand(program, 'next <source>', 'list the coming runs of each schedule', 'next . --count 3')
    .option(
      '--count <n>',
      'runs per schedule (default: 10, or all with --to)',
      wholeNumberArgument(0, mostRuns),
    )
    .option('--to <instant>', 'list only runs that start before this', instantArgument)
    .option('--json', 'print JSON')
    .action(next);
}
