import { groupBy } from '../../support/collections';
import { UserError } from '../../support/user-error';
import type { TextEdit } from '../../syntax/hcl/edit';
import type { HclFile } from '../../syntax/hcl/syntax';
import { perform, TreeEditor, type Operation, type Perform } from './editor';
import type { ModuleTree } from './tree';

// A job changes a file, reads it again, and goes on from what it finds. Thousands of jobs cannot each have the file
// read again, so they take their first steps together, then their second, and so on.

interface FileEdits {
  readonly path: string;
  readonly edits: readonly TextEdit[];
  /** Makes these edits of the file, which may include those of other jobs. */
  readonly make: (editor: TreeEditor, edits: readonly TextEdit[]) => void;
}

// Neither is a UserError, so no job takes one for a refusal.
const waiting = new Error('The job waits for the others.');
const unfit = new Error('The job cannot keep in step with the others.');

/** Takes note of one edit of each file, and leaves the files as they are. */
class Gathering extends TreeEditor {
  readonly gathered: FileEdits[] = [];

  private gather(edits: FileEdits): void {
    if (this.gathered.some(({ path }) => path === edits.path)) throw unfit;
    this.gathered.push(edits);
  }

  override edit(file: HclFile, edits: readonly TextEdit[]): void {
    this.gather({ path: file.path, edits, make: (editor, all) => editor.edit(file, all) });
  }

  override editText(path: string, edits: readonly TextEdit[], settle: (text: string) => string): void {
    this.gather({ path, edits, make: (editor, all) => editor.editText(path, all, settle) });
  }

  override write(): void {
    throw unfit;
  }
}

/** Jobs that share a value make the same edit, which counts once. Other edits that meet cannot be made together. */
function merged<Job>(steps: readonly (FileEdits & { readonly job: Job })[]): {
  operation: Operation;
  clashing: Job[];
} {
  const clashing: Job[] = [];
  const files = Array.from(groupBy(steps, ({ path }) => path).values(), (own) => {
    const all = own.flatMap(({ job, edits }) => edits.map((edit) => ({ job, edit })));
    const kept: typeof all = [];
    for (const each of all.sort((a, b) => a.edit.start - b.edit.start || a.edit.end - b.edit.end)) {
      const [last, { start, end, text }] = [kept.at(-1), each.edit];
      if (!last || last.job === each.job || last.edit.end < start) kept.push(each);
      else if (last.edit.start !== start || last.edit.end !== end || last.edit.text !== text)
        clashing.push(each.job);
    }
    return { make: own[0].make, edits: kept.map(({ edit }) => edit) };
  });
  return { operation: (editor) => files.forEach(({ make, edits }) => make(editor, edits)), clashing };
}

export type Lockstep<Job, Result> =
  | { readonly tree: ModuleTree; readonly results: ReadonlyMap<Job, Result>; readonly misfits?: undefined }
  /** They were refused, clashed with another, or took a step back. Nothing was done. */
  | { readonly misfits: readonly Job[] };

/**
 * `run` is called again in each round, and is led through the trees of the earlier rounds, so it must have no other
 * effect. It gives the tree that it ended with.
 */
export function inLockstep<Job, Result>(
  first: ModuleTree,
  jobs: readonly Job[],
  run: (job: Job, perform: Perform) => { readonly tree: ModuleTree; readonly result: Result },
): Lockstep<Job, Result> {
  const trees = [first];
  const results = new Map<Job, Result>();
  // A job may try another way after a refusal, and must then meet the same refusal in every later round.
  const unfinished = new Map(jobs.map((job) => [job, new Map<number, UserError>()]));
  for (let latest = first; ; trees.push(latest)) {
    const steps: (FileEdits & { readonly job: Job })[] = [];
    const misfits: Job[] = [];
    for (const [job, refusals] of unfinished) {
      let [depth, calls] = [0, 0];
      const step: Perform = (tree, operation) => {
        const refusal = refusals.get(++calls);
        if (refusal) throw refusal;
        if (tree !== trees[depth]) throw unfit;
        const next = trees[depth + 1];
        if (next) {
          depth++;
          return next;
        }
        const gathering = new Gathering(tree);
        try {
          operation(gathering);
        } catch (error) {
          if (error instanceof UserError) refusals.set(calls, error);
          throw error;
        }
        steps.push(...gathering.gathered.map((each) => ({ ...each, job })));
        throw waiting;
      };
      try {
        const { tree, result } = run(job, step);
        if (tree !== trees[depth]) throw unfit;
        results.set(job, result);
        unfinished.delete(job);
      } catch (error) {
        if (error === unfit || error instanceof UserError) misfits.push(job);
        else if (error !== waiting) throw error;
      }
    }
    const { operation, clashing } = merged(steps);
    if (misfits.length + clashing.length > 0) return { misfits: [...misfits, ...clashing] };
    if (unfinished.size === 0) return { tree: latest, results };
    latest = perform(latest, operation);
  }
}
