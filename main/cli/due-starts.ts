import type { ProjectFile } from '../../shared/project/schema';
import type { Instant } from '../../shared/time/calendar';
import { planDueStarts, planFixes, type FixPlan } from '../../shared/workspace/edit/plan';
import { writeChanges } from '../files/write-changes';
import { explain } from './commands/set-plan';
import { shownPath, type LoadedSource } from './source';
import { allChangesOf, diffOf, writingsOf } from './writings';

/** What was done, also as `--json` prints it. */
export interface Fixed {
  /** The files that were written. */
  readonly files: readonly string[];
  /** The schedules whose starts were moved. */
  readonly moved: readonly string[];
  readonly refused: readonly { readonly schedule: string; readonly reason: string }[];
  readonly notes: readonly string[];
}

export interface Written extends Fixed {
  /** The same for people, with the diffs. */
  readonly said: readonly string[];
}

async function write(plan: FixPlan, unchanged: ProjectFile | null, loaded: LoadedSource): Promise<Written> {
  const changes = allChangesOf(plan, unchanged, loaded);
  await writeChanges(loaded.folder, changes);
  const refused = plan.refused.map((each) => ({
    schedule: each.code.schedule.name,
    reason: explain(each, loaded),
  }));
  const said = [
    ...plan.changes.map((change) => `${diffOf(change, loaded)}\n`),
    ...plan.notes.map((note) => `Note: ${note}`),
    ...refused.map(({ schedule, reason }) => `${schedule} was not changed. ${reason}`),
  ];
  const files = changes.map(({ path }) => shownPath(loaded.folder, path, loaded.argument));
  const outcome = changes.map(
    ({ before }, index) => `${before === null ? 'Created' : 'Changed'} ${files[index]}.`,
  );
  return {
    files,
    moved: plan.moved.map(({ schedule }) => schedule.name),
    refused,
    notes: plan.notes,
    said: [...said, ...outcome],
  };
}

/** Writes an edited project file, and in the same write moves the starts in the code that are due by it. */
export function writeWithDueStarts(loaded: LoadedSource, file: ProjectFile, now: Instant): Promise<Written> {
  return write(planDueStarts({ ...writingsOf(loaded), file }, now), null, loaded);
}

/** Applies the fixes that need no choice. */
export function writeFixes(loaded: LoadedSource, now: Instant): Promise<Written> {
  const writings = writingsOf(loaded);
  return write(planFixes(writings, now), writings.file, loaded);
}
