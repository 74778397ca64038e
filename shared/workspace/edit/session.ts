import { inRoot, resourcesByAddress, type RootIndex } from '../../code/by-root';
import { readingsOf, type CodeSchedule } from '../../code/code-schedule';
import type { CodeSchedules } from '../../code/code-schedules';
import { readAgain } from '../../code/read/read-code';
import { withProject } from '../../code/read/with-project';
import type { Root, RootEnvironment } from '../../code/resource-instance';
import { schedulesMoved } from '../../code/write/effects';
import { Revision } from '../../code/write/revision';
import { mindingTrigger } from '../../code/write/start-trigger';
import { requireNoGaps } from '../../code/write/verify';
import { type Edit } from '../../diagnostics/finding';
import { changesBetween, treeFor, type Perform } from '../../modules/tree/editor';
import { inLockstep } from '../../modules/tree/lockstep';
import type { ModuleTree, Source } from '../../modules/tree/tree';
import { applyEdits } from '../../project/edit';
import { projectFileName, type ProjectFile } from '../../project/schema';
import { once, rememberingEach, rememberingLastOfEach } from '../../support/remember';
import { UserError } from '../../support/user-error';
import type { Instant } from '../../time/calendar';
import type { Workspace } from '../workspace';
import { carryOut, type RewriteOutcome } from './carry-out';
import type { Rewrite } from './rewrite';

/** Some schedules cannot be changed in one pass with the others. Alone, each may succeed, or say why not. */
export class Misfits extends UserError {
  constructor(readonly keys: readonly string[]) {
    super('These schedules cannot be changed together.');
  }
}

export interface BeforeAndAfter {
  readonly before: readonly CodeSchedule[];
  readonly after: readonly CodeSchedule[];
}

interface State {
  readonly file: ProjectFile | null;
  readonly source: Source;
  /** The schedules that are meant to change, appear or go. */
  readonly own: readonly CodeSchedule[];
  readonly removed: readonly CodeSchedule[];
  readonly notes: readonly string[];
}

/** `readAgain` knows a list by its identity. */
const alone = rememberingEach((root: RootEnvironment) => [root]);

const withoutOwnInputs = rememberingEach((root: Root): RootEnvironment => ({
  ...root,
  environment: undefined,
  inputs: { varFiles: root.inputs.varFiles.filter((path) => path !== root.environment), values: {} },
}));

const heldByKey = rememberingLastOfEach(
  (schedules: readonly CodeSchedule[], inCode: CodeSchedules, file: ProjectFile | null) =>
    new Map(withProject(file, { ...inCode, schedules }).schedules.map((code) => [code.key, code])),
);

export const noLongerThere = (): UserError => new UserError('The schedule is no longer there.');

/** Rewrites that follow one another in memory, and make one edit. */
export class EditSession {
  private state: State;

  readonly first: Source;
  /** As it was before the first step. */
  readonly inCode: CodeSchedules;
  readonly isPartial: boolean;
  /** The project file's folder. */
  readonly home: string;

  /** `firstFile` is the project to start from. It is null where that cannot be read, and so cannot be written. */
  constructor(
    { source, inCode, programme: { isPartial = false } }: Workspace,
    readonly firstFile: ProjectFile | null,
    readonly now: Instant,
  ) {
    this.first = source;
    this.inCode = inCode;
    this.isPartial = isPartial;
    this.home = inCode.home ?? '.';
    this.state = { source, file: firstFile, own: [], removed: [], notes: [] };
  }

  get file(): ProjectFile | null {
    return this.state.file;
  }

  editProject(edits: readonly Edit[]): void {
    if (edits.length === 0) return;
    if (!this.file) throw new UserError(`This is kept in ${projectFileName}. Mend that first.`);
    this.state = { ...this.state, file: applyEdits(this.file, edits) };
  }

  get source(): Source {
    return this.state.source;
  }

  /** Every root, in every environment. */
  private read(source: Source): CodeSchedules {
    return readAgain(source, this.inCode.everyRoot());
  }

  allWithProject(schedules: readonly CodeSchedule[], file = this.file): readonly CodeSchedule[] {
    return withProject(file, { ...this.inCode, schedules }).schedules;
  }

  /** With what the project file says about it by now. */
  withProject(code: CodeSchedule): CodeSchedule {
    return this.allWithProject([code])[0] ?? code;
  }

  /** As it is now, with its project and its extra runs. */
  held(code: CodeSchedule): CodeSchedule {
    const { key } = this.current(code);
    return heldByKey(this.beside(code), this.inCode, this.file).get(key) ?? code;
  }

  private readonly listed = once(
    () =>
      new Map(
        this.inCode.schedules.flatMap((code) => code.alike?.map(({ key }) => [key, code] as const) ?? []),
      ),
  );

  /** The same schedule in the other environments for which it was listed once. */
  alikeWith({ key }: CodeSchedule): CodeSchedule[] {
    return (
      this.listed()
        .get(key)
        ?.alike?.filter((each) => each.key !== key) ?? []
    );
  }

  /** Takes some steps in each environment that a schedule is listed for, unless the steps so far have done it there. */
  inEach(
    code: CodeSchedule,
    steps: (reading: CodeSchedule) => void,
    isDone: (reading: CodeSchedule) => boolean = () => false,
  ): void {
    const [first = code, ...others] = readingsOf(code);
    steps(first);
    for (const other of others) if (this.isThere(other) && !isDone(other)) steps(other);
  }

  /** The schedules of its root's other environments, as they are now. */
  inOtherEnvironments({ root }: CodeSchedule): CodeSchedule[] {
    const all = root.isOneOfSeveral ? this.everySchedule : [];
    return all.filter((other) => other.root.path === root.path && other.root.key !== root.key);
  }

  /** What its root gives without the inputs of its environment. That stands for environments that are in no file. */
  standIns({ root }: CodeSchedule): CodeSchedule[] {
    if (root.environment === undefined && Object.keys(root.inputs.values).length === 0) return [];
    const own = this.read(this.first).schedules.filter((code) => code.root.path === root.path);
    // A name that does not depend on the inputs is the same schedule.
    const names = new Set(own.map(({ schedule }) => schedule.name));
    const { schedules } = readAgain(this.source, alone(withoutOwnInputs(root)));
    return schedules.filter(({ schedule }) => !names.has(schedule.name));
  }

  /** An assignment in another root is seen only when all are read. */
  private readerFor({ root, attached }: CodeSchedule): (source: Source) => CodeSchedules {
    const isSelfContained = attached.every(
      ({ resource }) => resourcesByAddress(root).get(resource.address) === resource,
    );
    return (source) => (isSelfContained ? readAgain(source, alone(root)) : this.read(source));
  }

  private rootOf(code: CodeSchedule): RootIndex {
    return inRoot(this.readerFor(code)(this.source), code.root);
  }

  /** The schedules of its root in its environment, as they are now. */
  beside(code: CodeSchedule): readonly CodeSchedule[] {
    return this.rootOf(code).schedules;
  }

  isThere(code: CodeSchedule): boolean {
    return this.rootOf(code).byKey.has(code.key);
  }

  /** Those of all roots and environments, as they are now. */
  get everySchedule(): readonly CodeSchedule[] {
    return this.read(this.source).schedules;
  }

  current(code: CodeSchedule): CodeSchedule {
    const current = this.rootOf(code).byKey.get(code.key);
    if (current) return current;
    throw noLongerThere();
  }

  revisionOf(code: CodeSchedule, step?: Perform): Revision {
    return new Revision(treeFor(this.source), this.current(code), this.readerFor(code), step);
  }

  /** A change that is no rewrite, and leaves every schedule meaning what it did. */
  prepare(code: CodeSchedule, change: (revision: Revision) => void): void {
    const revision = this.revisionOf(code);
    change(revision);
    this.state = { ...this.state, source: revision.tree.source };
  }

  /** A change of the schedule that checks its own result. */
  change(code: CodeSchedule, change: (revision: Revision) => void): void {
    this.prepare(code, change);
    this.touch([code]);
  }

  /** Has the schedules checked at the end, even if only the project file changes. */
  touch(codes: readonly CodeSchedule[]): void {
    this.state = { ...this.state, own: [...this.state.own, ...codes] };
  }

  /**
   * A change of each schedule, which checks its own result. The code is read again once for each step that they take,
   * and not once for each schedule. Several throw `Misfits` where one would throw its refusal.
   */
  changeEach<Job extends { readonly code: CodeSchedule }, Result>(
    jobs: readonly Job[],
    change: (revision: Revision, job: Job) => Result,
  ): ReadonlyMap<Job, Result> {
    const run = (job: Job, step?: Perform): { tree: ModuleTree; result: Result } => {
      const revision = this.revisionOf(job.code, step);
      return { result: change(revision, job), tree: revision.tree };
    };
    const [only] = jobs.length === 1 ? jobs : [];
    const alone = only && run(only);
    const done = alone
      ? { tree: alone.tree, results: new Map([[only, alone.result]]) }
      : inLockstep(treeFor(this.source), jobs, run);
    if ('misfits' in done && done.misfits) throw new Misfits(done.misfits.map(({ code }) => code.key));
    const { source } = done.tree;
    if (jobs[0]) requireNoGaps(jobs[0].code, changesBetween(this.source.files, source.files));
    this.state = { ...this.state, source };
    this.touch(jobs.map(({ code }) => code));
    return done.results;
  }

  takeEach<Job extends { readonly code: CodeSchedule; readonly rewrite: Rewrite }>(
    jobs: readonly Job[],
  ): ReadonlyMap<Job, RewriteOutcome> {
    const removed = jobs.flatMap(({ code, rewrite }) =>
      rewrite.kind === 'remove' ? this.current(code) : [],
    );
    const outcomes = this.changeEach(jobs, (revision, { rewrite }) =>
      mindingTrigger(revision, () => carryOut(revision, rewrite, this.now)),
    );
    this.touch([...outcomes.values()].flatMap(({ result }) => result ?? []));
    this.state = { ...this.state, removed: [...this.state.removed, ...removed] };
    return outcomes;
  }

  take(code: CodeSchedule, rewrite: Rewrite): RewriteOutcome {
    const [outcome = { notes: [] }] = this.takeEach([{ code, rewrite }]).values();
    return outcome;
  }

  note(...notes: readonly string[]): void {
    this.state = { ...this.state, notes: [...this.state.notes, ...notes] };
  }

  /** If the action is refused, its steps are taken back. */
  attempt(action: () => void): UserError | undefined {
    const before = this.state;
    try {
      action();
      return undefined;
    } catch (error) {
      this.state = before;
      if (error instanceof UserError) return error;
      throw error;
    }
  }

  /** Finds out whether the action would be refused, and takes its steps back. */
  rehearse(action: () => void): void {
    const before = this.state;
    try {
      action();
    } finally {
      this.state = before;
    }
  }

  /** What the steps so far were meant for, and what they have to say. */
  get log(): Pick<State, 'own' | 'removed' | 'notes'> {
    return this.state;
  }

  schedulesIn(source: Source): readonly CodeSchedule[] {
    return this.read(source).schedules;
  }

  /** The schedules that the steps can have reached, in an earlier source and now. */
  comparedWith(source: Source): BeforeAndAfter {
    return this.source === source
      ? { before: [], after: [] }
      : { before: this.schedulesIn(source), after: this.schedulesIn(this.source) };
  }

  movedSince(source: Source): CodeSchedule[] {
    return schedulesMoved(this.schedulesIn(source), this.schedulesIn(this.source));
  }
}
