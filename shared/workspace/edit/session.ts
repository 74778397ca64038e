import { checkCodeSchedules } from '../../checks/check';
import { readingsOf, type CodeSchedule } from '../../code/code-schedule';
import type { CodeSchedules } from '../../code/code-schedules';
import { readAgain } from '../../code/read/read-code';
import { withProject } from '../../code/read/with-project';
import type { Root, RootEnvironment } from '../../code/resource-instance';
import { firstOfSubstance, otherResourcesChanged, schedulesMoved } from '../../code/write/effects';
import { Revision } from '../../code/write/revision';
import { mindingTrigger } from '../../code/write/start-trigger';
import { requireNoGaps } from '../../code/write/verify';
import { isError, type Edit, type Finding } from '../../diagnostics/finding';
import { changesBetween, perform, treeFor, type Operation, type TextChange } from '../../modules/tree/editor';
import type { Source } from '../../modules/tree/tree';
import { applyEdits } from '../../project/edit';
import { projectFileName, type ProjectFile } from '../../project/schema';
import { unique } from '../../support/collections';
import { once, rememberingEach } from '../../support/remember';
import { refusal, UserError } from '../../support/user-error';
import type { Instant } from '../../time/calendar';
import { carryOut, type RewriteOutcome } from './carry-out';
import { findingsAdded, refuseFor } from './entry';
import { notesOnOthers } from './notes';
import type { Rewrite } from './rewrite';
import type { Writings } from './writings';

export interface RewritePlan {
  /** Of the code. */
  readonly changes: readonly TextChange[];
  /** To be written together with the code. It is the same object if the project is not changed. */
  readonly file: ProjectFile | null;
  /** The other schedules, in any root, that would change, appear or go. */
  readonly alsoMoves: readonly CodeSchedule[];
  /** What else the user should know before the changes are written. A sentence or two each. */
  readonly notes: readonly string[];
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
  /** The keys of those that are meant to as well, because each was listed as one with some of `own`. */
  readonly alike: readonly string[];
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

export const noLongerThere = (): UserError => new UserError('The schedule is no longer in the code.');

/** Rewrites that follow one another in memory, and make one plan. */
export class EditSession {
  private state: State;

  private readonly first: Source;
  /** As it was before the first step. */
  readonly inCode: CodeSchedules;
  readonly isPartial: boolean;
  /** The project file's folder. */
  readonly home: string;

  constructor(
    private readonly writings: Writings,
    readonly now: Instant,
  ) {
    const { source, file, inCode, isPartial = false } = writings;
    this.first = source;
    this.inCode = inCode;
    this.isPartial = isPartial;
    this.home = inCode.home ?? '.';
    this.state = { source, file, own: [], alike: [], removed: [], notes: [] };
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

  private allWithProject(schedules: readonly CodeSchedule[], file = this.file): readonly CodeSchedule[] {
    return withProject(file, { ...this.inCode, schedules }).schedules;
  }

  /** With what the project file says about it by now. */
  withProject(code: CodeSchedule): CodeSchedule {
    return this.allWithProject([code])[0] ?? code;
  }

  /** As it is now, with its project and its extra runs. */
  held(code: CodeSchedule): CodeSchedule {
    const { key } = this.current(code);
    return this.allWithProject(this.beside(code)).find((each) => each.key === key) ?? code;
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
  inEach<Result>(
    code: CodeSchedule,
    steps: (reading: CodeSchedule) => Result,
    isDone: (reading: CodeSchedule) => boolean = () => false,
  ): Result {
    const [first = code, ...others] = readingsOf(code);
    const earlier = this.state.own.length;
    const result = steps(first);
    const meant = this.state.own.slice(earlier).filter(({ root }) => root.key === first.root.key);
    for (const other of others) {
      const keys = meant.map(({ resource }) => `${other.root.key}#${resource.address}`);
      this.state = { ...this.state, alike: [...this.state.alike, ...keys] };
      if (this.isThere(other) && !isDone(other)) steps(other);
    }
    return result;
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
    const isSelfContained = attached.every(({ resource }) => root.resources.includes(resource));
    return (source) => (isSelfContained ? readAgain(source, alone(root)) : this.read(source));
  }

  /** The schedules of its root in its environment, as they are now. */
  beside(code: CodeSchedule): CodeSchedule[] {
    return this.readerFor(code)(this.source).schedules.filter(({ root }) => root.key === code.root.key);
  }

  isThere(code: CodeSchedule): boolean {
    return this.beside(code).some(({ key }) => key === code.key);
  }

  /** Those of all roots and environments, as they are now. */
  get everySchedule(): readonly CodeSchedule[] {
    return this.read(this.source).schedules;
  }

  current(code: CodeSchedule): CodeSchedule {
    const current = this.beside(code).find(({ key }) => key === code.key);
    if (current) return current;
    throw noLongerThere();
  }

  revisionOf(code: CodeSchedule): Revision {
    return new Revision(this.source, this.current(code), this.readerFor(code));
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
    this.state = { ...this.state, own: [...this.state.own, code] };
  }

  /** One change of several schedules. The caller checks its result. */
  changeAll(codes: readonly CodeSchedule[], operation: Operation): void {
    const { source } = perform(treeFor(this.source), operation);
    this.state = { ...this.state, source, own: [...this.state.own, ...codes] };
  }

  take(code: CodeSchedule, rewrite: Rewrite): RewriteOutcome {
    const { source, own, removed } = this.state;
    const revision = this.revisionOf(code);
    const { original } = revision;
    const outcome = mindingTrigger(revision, () => carryOut(revision, rewrite, this.now));
    requireNoGaps(original, changesBetween(source.files, revision.tree.source.files));
    const meant = [rewrite.kind === 'duplicate' ? undefined : original, outcome.result];
    this.state = {
      ...this.state,
      source: revision.tree.source,
      own: [...own, ...meant.filter((each) => each !== undefined)],
      removed: rewrite.kind === 'remove' ? [...removed, original] : removed,
    };
    return outcome;
  }

  note(...notes: readonly string[]): void {
    this.state = { ...this.state, notes: [...this.state.notes, ...notes] };
  }

  /** Steps that nobody asked for, so the schedules that they change still count as others. */
  aside(action: () => void): void {
    const { own } = this.state;
    action();
    this.state = { ...this.state, own };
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

  /** One schedule of each root that has been edited. */
  private get edited(): CodeSchedule[] {
    return [...new Map(this.state.own.map((code) => [code.root.key, code])).values()];
  }

  private schedulesIn(source: Source): readonly CodeSchedule[] {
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

  private notesOnRoot(root: Root, schedules: readonly CodeSchedule[]): string[] {
    const others = otherResourcesChanged([this.first, this.source], root, schedules);
    const gone = this.state.removed.find((code) => code.root.key === root.key)?.resource;
    const bystander = firstOfSubstance(others.removed);
    if (gone && bystander)
      throw refusal(
        (gone.parent ?? gone).placeOf([]),
        `This also makes ${bystander}, so the schedule cannot be removed alone. Change it in the code.`,
      );
    // The notes on a replaced Automation schedule say what its trigger is for.
    const said = (addresses: readonly string[]): string[] =>
      addresses.filter((address) => !/terraform_data\.[\w-]+_start\b/.test(address));
    return notesOnOthers({
      changed: said(others.changed),
      added: said(others.added),
      removed: said(others.removed),
    });
  }

  /** What all the steps come to. It refuses a result with new errors. */
  plan(): RewritePlan {
    const { file, inCode, now } = this;
    const changes = changesBetween(this.first.files, this.source.files);
    if (changes.length === 0 && file === this.writings.file)
      return { changes, file, alsoMoves: [], notes: [] };
    const old = new Set(this.schedulesIn(this.first));
    const moved = this.movedSince(this.first);
    const ownKeys = new Set([...this.state.own.map(({ key }) => key), ...this.state.alike]);
    const keys = new Set([...ownKeys, ...moved.map(({ key }) => key)]);
    const were = [...old].filter(({ key }) => keys.has(key));
    const are = this.schedulesIn(this.source).filter(({ key }) => keys.has(key));
    // The steps have moved what is due, or have said why not.
    const check = (schedules: readonly CodeSchedule[], project: ProjectFile | null): Finding[] =>
      checkCodeSchedules({ ...inCode, schedules: this.allWithProject(schedules, project) }, now).filter(
        ({ code }) => code !== 'pause-due',
      );
    const added = findingsAdded(check(were, this.writings.file), check(are, file));
    refuseFor(added.filter(isError));
    const notes = [
      ...this.state.notes,
      ...(changes.length > 0 ? this.edited : []).flatMap(({ root }) =>
        this.notesOnRoot(root, [...were, ...are]),
      ),
      ...added.map(({ schedule, message }) => `${schedule}: ${message}`),
    ];
    return { changes, file, alsoMoves: moved.filter(({ key }) => !ownKeys.has(key)), notes: unique(notes) };
  }
}
