import { InvalidArgumentError, type Command } from 'commander';
import { horizonOf } from '../../../shared/checks/check';
import type { Edit } from '../../../shared/diagnostics/finding';
import { addingFreezes } from '../../../shared/programme/freezes/adding';
import { enforcing } from '../../../shared/programme/freezes/advice';
import { onlyNew, type ImportedFreezes } from '../../../shared/programme/freezes/import/imported';
import { describeImport, importFreezes } from '../../../shared/programme/freezes/import/read';
import { freezeStates } from '../../../shared/programme/freezes/state';
import { type Programme } from '../../../shared/programme/programme';
import { applyEdits } from '../../../shared/project/edit';
import { readFreezes } from '../../../shared/project/read/exceptions';
import { type FreezeEntry, type ProjectFile } from '../../../shared/project/schema';
import { emptyProject } from '../../../shared/project/templates';
import { restOfDay, spellClockTime, spellFrozenTime } from '../../../shared/schedule/freeze';
import { unique } from '../../../shared/support/collections';
import { readSavedList } from '../../../shared/support/saved-list';
import { sameIgnoringCase } from '../../../shared/support/spelling';
import { UserError } from '../../../shared/support/user-error';
import { quoted, someInWords } from '../../../shared/support/words';
import { dayOf, minuteMs, type Instant } from '../../../shared/time/calendar';
import { isoDay } from '../../../shared/time/format';
import { parseDayOrTime } from '../../../shared/time/parse';
import { load } from '../../../shared/workspace/load';
import type { Workspace } from '../../../shared/workspace/workspace';
import { existing, readBytes } from '../../files/files';
import { addCommand, addSourceOptions, exitStatus, type ClockOptions, type SourceOptions } from '../options';
import { loadSource } from '../source';
import { reportFreezes } from './freezes-report';

interface Flags extends ClockOptions, SourceOptions {
  readonly import?: string;
  readonly add?: string;
  readonly from?: string;
  readonly to?: string;
  readonly yearly?: boolean;
  readonly enforce?: string;
  readonly notEnforced?: boolean;
  readonly json?: boolean;
}

interface Change {
  readonly edits: readonly Edit[];
  readonly said: readonly string[];
}

function dateArgument(text: string): string {
  const parsed = parseDayOrTime(text);
  if ('problem' in parsed) throw new InvalidArgumentError(parsed.problem);
  if ('day' in parsed) return isoDay(parsed.day);
  return parsed.time % minuteMs === 0 ? spellClockTime(parsed) : text.trim();
}

async function imported(
  path: string,
  present: readonly FreezeEntry[],
  now: Instant,
): Promise<ImportedFreezes> {
  const list = await readSavedList(existing(await readBytes(path, path), path), path);
  return importFreezes({ list, name: path }, present, now, horizonOf(now));
}

/** Without an end, a freeze lasts to the end of the day on which it begins, on the same clock. */
function lastDayOf(from: string): string {
  const parsed = parseDayOrTime(from);
  return 'time' in parsed ? spellFrozenTime(restOfDay(parsed)).to : from;
}

function added(
  { add: name, from, to = from && lastDayOf(from), yearly }: Flags,
  present: readonly FreezeEntry[],
  now: Instant,
): ImportedFreezes {
  if (name === undefined || from === undefined || to === undefined)
    throw new UserError(
      'Give a freeze as --add NAME --from DATE, with --to DATE if it is longer than a day.',
    );
  const entry = { name, from, to, ...(yearly && { yearly }) };
  const [read] = readFreezes([entry], undefined).freezes;
  if (read?.state === 'invalid') throw new UserError(read.reason);
  return onlyNew({ entries: [entry], notes: [] }, present, dayOf(now));
}

function adding(found: ImportedFreezes, programme: Programme, { notEnforced }: Flags, now: Instant): Change {
  const entries = found.entries.map((entry) => (notEnforced ? { ...entry, enforce: false } : entry));
  return { edits: addingFreezes(programme, entries, horizonOf(now)), said: describeImport(found) };
}

/** A repeat that was written out has one name for all its freezes, so each of that name is enforced. */
function enforced(name: string, programme: Programme, now: Instant): Change {
  const states = freezeStates(programme, now, horizonOf(now));
  const named = states.filter(({ freeze }) => sameIgnoringCase(freeze.name, name.trim()));
  if (named.length === 0) {
    const names = someInWords(unique(states.map(({ freeze }) => quoted(freeze.name))), 10) || 'none';
    throw new UserError(`No freeze that can be read is named ${quoted(name)}. The project has ${names}.`);
  }
  return { edits: named.flatMap(({ freeze }) => enforcing(programme, freeze, horizonOf(now))), said: [] };
}

const programmeWith = ({ contents }: Workspace, file: ProjectFile): Programme =>
  load({ ...contents, file }).programme;

async function freezes(argument: string, { now = Date.now(), ...flags }: Flags): Promise<void> {
  const loaded = await loadSource(argument, flags);
  const original = loaded.settings?.project.file ?? emptyProject(loaded.programme.name);
  let file = original;
  const said: string[] = [];
  const make = (change: Change): void => {
    file = applyEdits(file, change.edits);
    said.push(...change.said);
  };
  const add = (found: ImportedFreezes): void => make(adding(found, programmeWith(loaded, file), flags, now));
  if (flags.import !== undefined) add(await imported(flags.import, file.freezes ?? [], now));
  if ((flags.add ?? flags.from ?? flags.to ?? flags.yearly) !== undefined)
    add(added(flags, file.freezes ?? [], now));
  if (flags.enforce !== undefined) make(enforced(flags.enforce, programmeWith(loaded, file), now));
  if (file === original) return reportFreezes(loaded.programme, said, now, flags.json);
  const { writeDueStarts } = await import('../due-starts');
  const written = await writeDueStarts(loaded, { kind: 'project', file }, flags, now);
  if (!written) return;
  if (written.refused.length > 0) process.exitCode = exitStatus.findings;
  said.push(...written.said, ...(written.files.length === 0 ? ['Nothing was changed.'] : []));
  reportFreezes((await loadSource(argument, flags)).programme, said, now, flags.json);
}

export function addFreezes(program: Command): void {
  addSourceOptions(
    addCommand(
      program,
      'freezes <source>',
      'list, add and enforce freezes',
      'freezes . --add "Year end" --from 2027-12-18 --to 2028-01-04 --yearly',
    ),
  )
    .option('--import <file>', 'add the freezes of an ICS, CSV or .xlsx file')
    .option('--add <name>', 'add a freeze')
    .option('--from <date>', 'with --add: its first day, or a time such as 2027-12-18T18:00', dateArgument)
    .option('--to <date>', 'with --add: its last day, or the time at which it ends', dateArgument)
    .option('--yearly', 'with --add: it comes again each year')
    .option('--not-enforced', 'with --add or --import: only show and check the freeze')
    .option('--enforce <name>', 'make the schedules pause for this freeze')
    .option('--json', 'print JSON')
    .action(freezes);
}
