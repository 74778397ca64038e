import { Option, type Command } from 'commander';
import type { CodeSchedule } from '../../shared/import/code-schedule';
import type { ScheduleEntry } from '../../shared/project/schema';
import { writeProject } from '../../shared/project/write';
import { chooseSchedule, plainestName, type Candidate } from '../../shared/rewrite/choose';
import { planRewrite, type Rewrite, type RewritePlan } from '../../shared/rewrite/plan';
import { rewriteProject } from '../../shared/rewrite/project';
import { readAssignments } from '../../shared/rewrite/typed-values';
import { unifiedDiff } from '../../shared/rewrite/unified-diff';
import { entryToEdit } from '../../shared/rewrite/wanted';
import { UserError } from '../../shared/support/user-error';
import { counted, listInWords } from '../../shared/support/words';
import type { Instant } from '../../shared/time/calendar';
import { changedOnDisk, writeChanges } from '../workspace/write-changes';
import { addCommand, addSourceOptions, exitStatus, type ClockOptions, type SourceOptions } from './options';
import { pathFrom } from './reach';
import { loadEstate, shownPath, type LoadedEstate, type LoadedProject } from './source';
import { print, printError } from './terminal';

interface SetFlags extends ClockOptions, SourceOptions {
  readonly remove?: boolean;
  readonly copyAs?: string;
  readonly all?: boolean;
  readonly dryRun?: boolean;
}

interface Editable extends Candidate {
  readonly entry: ScheduleEntry;
  readonly plan: (rewrite: Rewrite, now: Instant) => RewritePlan;
}

function candidateOf({ base }: LoadedEstate, { schedule, root, found }: CodeSchedule): Candidate {
  return { name: schedule.name, root: pathFrom(base, root.path), address: found.address };
}

function inCode(loaded: LoadedEstate, code: CodeSchedule): Editable {
  const { source, inputsOf, estate } = loaded;
  return {
    ...candidateOf(loaded, code),
    entry: entryToEdit(code),
    plan: (rewrite, now) => planRewrite(source, inputsOf, estate, code.key, rewrite, now),
  };
}

function inProject(
  { folder, base }: LoadedEstate,
  { path: place, json, project }: LoadedProject,
): Editable[] {
  const path = pathFrom(folder, place);
  return project.file.schedules.map((entry, index) => ({
    name: entry.name,
    root: pathFrom(base, path),
    address: `schedules[${index}]`,
    entry,
    plan: (rewrite, now) => {
      const { file, notes } = rewriteProject(project.file, index, rewrite, now);
      const after = writeProject(file, json.text);
      return {
        changes: after === json.text ? [] : [{ path, before: json.text, after }],
        alsoMoves: [],
        notes,
      };
    },
  }));
}

function rewriteOf(
  assignments: readonly string[],
  { remove, copyAs }: SetFlags,
  entry: ScheduleEntry,
): Rewrite {
  if (assignments.length > 0 === (remove === true || copyAs !== undefined))
    throw new UserError(
      'Give either FIELD=VALUE, such as durationMinutes=180, or --remove, or --copy-as NAME.',
    );
  if (copyAs !== undefined) return { kind: 'duplicate', name: copyAs };
  return remove ? { kind: 'remove' } : { kind: 'set', values: readAssignments(assignments, entry) };
}

/** A refusal begins with its file and line. That line is shown below it. */
function explain({ message }: UserError, { source, folder, argument }: LoadedEstate): string {
  const [place = '', path = '', line] = /^(.+?):(\d+)(?=:)/.exec(message) ?? [];
  const text = source.files.get(path)?.split('\n')[Number(line) - 1];
  if (text === undefined) return message;
  return `${shownPath(folder, path, argument)}:${line}${message.slice(place.length)}\n  ${line} | ${text.trim()}`;
}

function refuse(message: string): void {
  printError(message);
  process.exitCode = exitStatus.findings;
}

async function conclude(
  { changes, alsoMoves, notes }: RewritePlan,
  loaded: LoadedEstate,
  flags: SetFlags,
): Promise<void> {
  if (changes.length === 0) return print('It is so already. Nothing was changed.');
  const { folder, argument, estate } = loaded;
  const shown = (path: string): string => shownPath(folder, path, argument);
  const others = alsoMoves.map((code) => candidateOf(loaded, code));
  const known = estate.schedules.filter(({ key }) => !alsoMoves.some((code) => code.key === key));
  const all = [...others, ...known.map((code) => candidateOf(loaded, code))];
  const names = listInWords(others.map((each) => plainestName(each, all)));
  if (names) print(`This is shared, so it also changes ${names}.\n`);
  for (const change of changes)
    print(unifiedDiff({ ...change, path: shown(change.path) }).replaceAll('\t', '  '));
  print('');
  for (const note of notes) print(`Note: ${note}`);

  if (names && !flags.all)
    return refuse(`Nothing was written. Add --all to change ${others.length > 2 ? 'them' : names} too.`);
  if (flags.dryRun) return print('Nothing was written, because this is a dry run.');
  const stale = await changedOnDisk(folder, changes);
  if (stale.length > 0)
    return refuse(
      `${listInWords(stale.map(shown))} changed meanwhile. Nothing was written, so run it again.`,
    );
  await writeChanges(folder, changes);
  print(`Changed ${counted(changes.length, 'file')}.`);
}

async function set(
  argument: string,
  name: string,
  assignments: readonly string[],
  flags: SetFlags,
): Promise<void> {
  const loaded = await loadEstate(argument, flags);
  const chosen = chooseSchedule(name, [
    ...loaded.projects.flatMap((project) => inProject(loaded, project)),
    ...loaded.estate.schedules.map((code) => inCode(loaded, code)),
  ]);
  const rewrite = rewriteOf(assignments, flags, chosen.entry);
  let plan: RewritePlan;
  try {
    plan = chosen.plan(rewrite, flags.now ?? Date.now());
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return refuse(`${explain(error, loaded)}\nNothing was changed.`);
  }
  await conclude(plan, loaded, flags);
}

export function addSet(program: Command): void {
  addSourceOptions(
    addCommand(
      program,
      'set <source> <schedule> [field=value...]',
      'change a schedule where it is written',
      'set . mc-prod durationMinutes=180 windows.exclude+=5034439',
    ),
  )
    .option('--remove', 'remove the schedule, with its assignments')
    .addOption(new Option('--copy-as <name>', 'add a copy of the schedule').conflicts('remove'))
    .option('--all', 'write even if other schedules change too')
    .option('--dry-run', 'show the diff and write nothing')
    .action(set);
}
