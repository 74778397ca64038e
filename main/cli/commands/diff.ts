import { realpath } from 'node:fs/promises';
import { resolve } from 'node:path';
import { Option, type Command } from 'commander';
import { noCodeSchedules } from '../../../shared/code/code-schedules';
import { keptNamesIn, mergeKeptNames, underProjectNames } from '../../../shared/export/record/kept-names';
import { programmeOf, type Programme } from '../../../shared/programme/programme';
import type { Window } from '../../../shared/programme/windows';
import { unique } from '../../../shared/support/collections';
import { messageOf, UserError } from '../../../shared/support/user-error';
import { isoInZone } from '../../../shared/time/format';
import { diffOf, type Diff, type ScheduleChange } from '../../../shared/workspace/effect/diff';
import { diffAsMarkdown } from '../../../shared/workspace/effect/markdown';
import {
  describeDiff,
  describeScheduleChange,
  describeWindowChange,
  changeHeadings,
} from '../../../shared/workspace/effect/wording';
import { workspaceOf } from '../../../shared/workspace/workspace';
import { repositoryOf } from '../../files/repository';
import { diskAtRevision } from '../../files/revision';
import { addCommand, addSourceOptions, exitStatus, type SourceOptions } from '../options';
import { pauseAsJson } from '../pause-json';
import { addPeriodOption, periodFrom, type PeriodOptions } from '../period';
import { EmptySource, loadSource, readingWarnings, type LoadedSource } from '../source';
import { print, printError, printJson, table } from '../terminal';

interface DiffOptions extends PeriodOptions, SourceOptions {
  readonly rev?: string;
  readonly json?: boolean;
  readonly markdown?: boolean;
}

interface Side {
  readonly programme: Programme;
  readonly warnings: readonly string[];
}

const mostRowsPrinted = 60;

const sideOf = (loaded: LoadedSource): Side => ({
  programme: loaded.programme,
  warnings: readingWarnings(loaded),
});

/** An export that is compared with a project goes by the project's names. */
function sideAgainst(other: LoadedSource, loaded: LoadedSource): Side {
  if (other.projects.length === 0) return sideOf(loaded);
  const kept = mergeKeptNames(Array.from(loaded.source.files.values(), keptNamesIn));
  const inCode = underProjectNames(loaded.inCode, kept);
  return sideOf({ ...loaded, ...workspaceOf(loaded.contents, { ...loaded, inCode }) });
}

async function sideAtRevision(path: string, revision: string, options: SourceOptions): Promise<Side> {
  const isInRepository = repositoryOf(resolve(path)) !== undefined;
  const argument = isInRepository ? path : await realpath(path);
  const top = repositoryOf(resolve(argument));
  if (top === undefined)
    throw new UserError(`${path} is not in a Git repository. Give two sources instead of --rev.`);
  const disk = await diskAtRevision(top, revision);
  // The pull request that brings the first schedule has nothing to compare with.
  const nothing = {
    programme: programmeOf('', null, noCodeSchedules),
    warnings: [`${path} holds nothing at ${revision}, so every window is new.`],
  };
  if (!(await disk.kindAt(argument))) return nothing;
  return loadSource(argument, options, disk).then(sideOf, (error: unknown) => {
    if (error instanceof EmptySource) return nothing;
    throw new UserError(`At ${revision}: ${messageOf(error)}`);
  });
}

async function sidesOf(
  first: string,
  second: string | undefined,
  options: DiffOptions,
): Promise<[Side, Side]> {
  const { rev } = options;
  if (second !== undefined && rev === undefined) {
    const [older, newer] = [await loadSource(first, options), await loadSource(second, options)];
    return [sideAgainst(newer, older), sideAgainst(older, newer)];
  }
  if (second !== undefined || rev === undefined)
    throw new UserError('Give two sources, or one source and --rev.');
  const today = sideOf(await loadSource(first, options));
  return [await sideAtRevision(first, rev, options), today];
}

function asJson({ from, to, schedules }: Diff): object {
  const timesOf = ({ start, end, zone, assumptions }: Window): object => ({
    start: isoInZone(start, zone),
    end: end === null ? null : isoInZone(end, zone),
    assumptions,
  });
  const all = schedules.flatMap(({ name, ring, windows }) =>
    windows.map((change) => ({ about: { schedule: name, ring }, ...change })),
  );
  return {
    from: new Date(from).toISOString(),
    to: new Date(to).toISOString(),
    differs: schedules.some(({ differs }) => differs),
    moved: all.flatMap(({ about, before, after }) =>
      before && after ? { ...about, before: timesOf(before), after: timesOf(after) } : [],
    ),
    appeared: all.flatMap(({ about, before, after }) =>
      after && !before ? { ...about, ...timesOf(after) } : [],
    ),
    vanished: all.flatMap(({ about, before, after }) =>
      before && !after ? { ...about, ...timesOf(before) } : [],
    ),
    schedules: schedules.map(({ name, ring, status, formerName, notes, pauses }) => ({
      name,
      ring,
      status,
      formerName,
      notes,
      ...(pauses.length > 0 && { pauses: pauses.map(({ pause, zone }) => pauseAsJson(pause, zone)) }),
    })),
  };
}

function asText(change: ScheduleChange): string {
  const { name, ring, windows, notes } = change;
  const rows = windows.slice(0, mostRowsPrinted).map(describeWindowChange);
  return [
    `${name}${ring === null ? '' : ` (ring ${ring})`}: ${describeScheduleChange(change)}`,
    ...notes.map((note) => `  ${note}`),
    ...(rows.length > 0 ? [table([changeHeadings, ...rows], '  ')] : []),
    ...(windows.length > rows.length
      ? [`  And ${windows.length - rows.length} more, which --json lists.`]
      : []),
  ].join('\n');
}

async function diff(first: string, second: string | undefined, options: DiffOptions): Promise<void> {
  const { now, to } = periodFrom(options);
  const [older, newer] = await sidesOf(first, second, options);
  const found = diffOf(older.programme, newer.programme, now, to);
  const onlyBefore = older.warnings.filter((warning) => !newer.warnings.includes(warning));
  const warnings = unique([...newer.warnings, ...onlyBefore.map((warning) => `Before: ${warning}`)]);
  process.exitCode = found.schedules.some(({ differs }) => differs) ? exitStatus.findings : exitStatus.fine;
  if (options.json) return printJson({ ...asJson(found), warnings });
  if (options.markdown) return print(diffAsMarkdown(found, warnings));
  print([...found.schedules.map(asText), describeDiff(found)].join('\n\n'));
  warnings.forEach(printError);
}

export function addDiff(program: Command): void {
  const command = addCommand(
    program,
    'diff <old> [new]',
    'say which windows move, appear or vanish',
    'diff . --rev origin/main --markdown',
  )
    .addOption(
      new Option('--rev <revision>', 'compare one source with how it was at this Git revision').conflicts(
        'bicep',
      ),
    )
    .option('--json', 'print JSON')
    .addOption(new Option('--markdown', 'print Markdown for a pull request').conflicts('json'));
  addSourceOptions(addPeriodOption(command)).action(diff);
}
