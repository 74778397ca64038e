import { Option, type Command } from 'commander';
import { scheduleIndexOf } from '../../../shared/checks/check';
import { describeUnread } from '../../../shared/code/unread';
import type { Member } from '../../../shared/programme/programme';
import type { ScheduleEntry } from '../../../shared/project/schema';
import { rememberingAll } from '../../../shared/support/remember';
import { sameIgnoringCase } from '../../../shared/support/spelling';
import { UserError } from '../../../shared/support/user-error';
import { quoted } from '../../../shared/support/words';
import type { Instant } from '../../../shared/time/calendar';
import {
  chooseSchedule,
  fitsPattern,
  isPattern,
  type Candidate,
} from '../../../shared/workspace/edit/choose';
import { edit, type Edited } from '../../../shared/workspace/edit/edit';
import type { Rewrite } from '../../../shared/workspace/edit/rewrite';
import { entryOf, forEachOf, type ScheduleRequest } from '../../../shared/workspace/edit/schedules';
import { readTypedEdit } from '../../../shared/workspace/edit/typed-values';
import { verdictWords, withState } from '../../../shared/workspace/edit/verdict';
import { finishInterrupted } from '../../files/stage';
import { addInventoryOption, withMachinesIfReadable } from '../inventory';
import { addCommand, addSourceOptions } from '../options';
import { pathFrom } from '../read-source';
import { environmentsShown, loadSource, type LoadedSource } from '../source';
import { print, printError, refuse } from '../terminal';
import { conclude, explain, type SetFlags } from './set-plan';

function candidatesIn(loaded: LoadedSource): (Candidate & { readonly member: Member })[] {
  const { base, folder, settings, programme } = loaded;
  const projectPath = settings ? pathFrom(folder, settings.path) : '';
  const shown = rememberingAll((path: string) => ({ root: pathFrom(base, path) }));
  return programme.members.map((member) => {
    const { schedule, code } = member;
    const address = code ? code.resource.address : `schedules[${scheduleIndexOf(schedule.origin)}]`;
    const environments = code ? environmentsShown(loaded, code) : [];
    return { member, name: schedule.name, ...shown(code?.root.path ?? projectPath), address, environments };
  });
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
  return remove ? { kind: 'remove' } : { kind: 'set', ...readTypedEdit(assignments, entry) };
}

function requestForOne(
  loaded: LoadedSource,
  name: string,
  assignments: readonly string[],
  flags: SetFlags,
): ScheduleRequest {
  const { member } = chooseSchedule(name, candidatesIn(loaded), describeUnread(loaded.inCode.roots));
  return { member, rewrite: rewriteOf(assignments, flags, entryOf(member, loaded.contents.file)) };
}

function requestsForSeveral(
  loaded: LoadedSource,
  pattern: string,
  assignments: readonly string[],
  { remove, copyAs, ring }: SetFlags,
  now: Instant,
): ScheduleRequest[] {
  if (assignments.length === 0 || remove || copyAs !== undefined)
    throw new UserError(
      'With a pattern or --ring, give FIELD=VALUE, such as windows.exclude+=5034439. --remove and --copy-as work on one schedule at a time.',
    );
  const chosen = candidatesIn(loaded)
    .filter((candidate) => fitsPattern(pattern, candidate))
    .map(({ member }) => member)
    .filter(({ schedule }) => ring === undefined || sameIgnoringCase(ring, schedule.ring ?? ''));
  if (chosen.length === 0)
    throw new UserError(
      `No schedule${ring === undefined ? '' : ` of the ring ${quoted(ring)}`} matches ${quoted(pattern)}.`,
    );
  return forEachOf(chosen, assignments, loaded.contents.file, now);
}

async function set(
  argument: string,
  name: string,
  assignments: readonly string[],
  flags: SetFlags,
): Promise<void> {
  const found = await loadSource(argument, flags);
  if (!flags.dryRun && (await finishInterrupted(found.folder)))
    return set(argument, name, assignments, flags);
  const loaded = await withMachinesIfReadable(found, flags);
  const { now = Date.now() } = flags;
  const isSeveral = isPattern(name) || flags.ring !== undefined;
  const unread = describeUnread(loaded.inCode.roots);
  if (unread && isSeveral) printError(`There may be more schedules that match. ${unread}`);
  const each = isSeveral
    ? requestsForSeveral(loaded, name, assignments, flags, now)
    : [requestForOne(loaded, name, assignments, flags)];
  let edited: Edited;
  try {
    edited = edit(loaded, { kind: 'schedules', each }, now);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return refuse(`${explain(error, loaded)}\nNothing was changed.`);
  }

  const refused = withState('refused', edited);
  for (const verdict of refused)
    printError(`${isSeveral ? `${verdict.member.schedule.name}: ` : ''}${explain(verdict, loaded)}`);
  if (refused.length > 0) return refuse('Nothing was changed.');
  if (isSeveral) {
    const lines = edited.verdicts.map(
      ({ member, state, reason }) =>
        `${member.schedule.name}: ${[verdictWords[state], reason].filter(Boolean).join('. ')}\n`,
    );
    print(lines.join(''));
  }
  if (edited.verdicts.every(({ state }) => state === 'passed')) return print('Nothing was changed.');
  await conclude(edited, loaded, flags);
}

export function addSet(program: Command): void {
  const command = addCommand(
    program,
    'set <source> <schedule> [field=value...]',
    "change a schedule in your code or project, or all that match a pattern such as 'prod-*'",
    'set . mc-prod durationMinutes=180 windows.exclude+=5034439',
  );
  addInventoryOption(addSourceOptions(command))
    .option('--remove', 'remove the schedule, with its assignments')
    .addOption(new Option('--copy-as <name>', 'add a copy of the schedule').conflicts('remove'))
    .option('--ring <name>', 'change only schedules of this ring')
    .option('--all', 'write even if that changes other schedules, environments or machines')
    .option('--dry-run', 'show the diff and write nothing')
    .action(set);
}
