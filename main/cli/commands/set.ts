import { Option, type Command } from 'commander';
import type { CodeSchedule } from '../../../shared/code/code-schedule';
import type { ScheduleEntry } from '../../../shared/project/schema';
import { UserError } from '../../../shared/support/user-error';
import type { Instant } from '../../../shared/time/calendar';
import { chooseSchedule, isPattern, type Candidate } from '../../../shared/workspace/edit/choose';
import { planRewrite, type Rewrite, type RewritePlan } from '../../../shared/workspace/edit/plan';
import { rewriteProject } from '../../../shared/workspace/edit/project';
import { readTypedEdit } from '../../../shared/workspace/edit/typed-values';
import { entryToEdit } from '../../../shared/workspace/edit/wanted';
import type { Writings } from '../../../shared/workspace/edit/writings';
import { finishInterrupted } from '../../files/stage';
import { addCommand, addSourceOptions } from '../options';
import { pathFrom } from '../read-source';
import { loadSource, type LoadedSource, type LoadedProject } from '../source';
import { refuse } from '../terminal';
import { writingsOf } from '../writings';
import { candidateOf, conclude, explain, type SetFlags } from './set-plan';
import { setSeveral } from './set-several';

interface Editable extends Candidate {
  readonly entry: ScheduleEntry;
  readonly plan: (rewrite: Rewrite, now: Instant) => RewritePlan;
}

function editableCode(loaded: LoadedSource, writings: Writings, code: CodeSchedule): Editable {
  return {
    ...candidateOf(loaded, code),
    entry: entryToEdit(code),
    plan: (rewrite, now) => planRewrite(writings, code.key, rewrite, now),
  };
}

function inProject({ folder, base }: LoadedSource, { path: place, project }: LoadedProject): Editable[] {
  const path = pathFrom(folder, place);
  return project.file.schedules.map((entry, index) => ({
    name: entry.name,
    root: pathFrom(base, path),
    address: `schedules[${index}]`,
    entry,
    plan: (rewrite, now) => {
      const { file, notes } = rewriteProject(project.file, index, rewrite, now);
      return { changes: [], file, alsoMoves: [], notes };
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
  return remove ? { kind: 'remove' } : { kind: 'set', ...readTypedEdit(assignments, entry) };
}

async function set(
  argument: string,
  name: string,
  assignments: readonly string[],
  flags: SetFlags,
): Promise<void> {
  const loaded = await loadSource(argument, flags);
  if (!flags.dryRun && (await finishInterrupted(loaded.folder)))
    return set(argument, name, assignments, flags);
  if (isPattern(name) || flags.ring !== undefined) return setSeveral(loaded, name, assignments, flags);
  const writings = writingsOf(loaded);
  const chosen = chooseSchedule(name, [
    ...loaded.projects.flatMap((project) => inProject(loaded, project)),
    ...loaded.inCode.schedules.map((code) => editableCode(loaded, writings, code)),
  ]);
  const rewrite = rewriteOf(assignments, flags, chosen.entry);
  let plan: RewritePlan;
  try {
    plan = chosen.plan(rewrite, flags.now ?? Date.now());
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return refuse(`${explain(error, loaded)}\nNothing was changed.`);
  }
  await conclude(plan, writings, loaded, flags);
}

export function addSet(program: Command): void {
  addSourceOptions(
    addCommand(
      program,
      'set <source> <schedule> [field=value...]',
      "change a schedule where it is written, or all that match a pattern such as 'prod-*'",
      'set . mc-prod durationMinutes=180 windows.exclude+=5034439',
    ),
  )
    .option('--remove', 'remove the schedule, with its assignments')
    .addOption(new Option('--copy-as <name>', 'add a copy of the schedule').conflicts('remove'))
    .option('--ring <name>', 'change only schedules of this ring')
    .option('--all', 'write even if other schedules change too')
    .option('--dry-run', 'show the diff and write nothing')
    .action(set);
}
