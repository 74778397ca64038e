import { checkCodeSchedules } from '../../checks/check';
import type { CodeSchedule } from '../../code/code-schedule';
import type { CodeSchedules } from '../../code/code-schedules';
import { otherEnvironments } from '../../code/read/environments';
import { readCode } from '../../code/read/read-code';
import { withProject } from '../../code/read/with-project';
import type { Root, RootInputs } from '../../code/resource-instance';
import { firstOfSubstance, otherResourcesChanged, schedulesMoved } from '../../code/write/effects';
import { Revision } from '../../code/write/revision';
import { mindingTrigger } from '../../code/write/start-trigger';
import { requireNoGaps } from '../../code/write/verify';
import { isError, type Edit, type Finding } from '../../diagnostics/finding';
import { changesBetween, perform, type Operation, type TextChange } from '../../modules/tree/editor';
import { ModuleTree, type Source } from '../../modules/tree/tree';
import { applyEdits } from '../../project/edit';
import { projectFileName, type ProjectFile } from '../../project/schema';
import { unique } from '../../support/collections';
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

/** The schedules that a root gives with other inputs. */
export interface Elsewhere {
  readonly varFile: string | undefined;
  readonly schedules: readonly CodeSchedule[];
}

interface State {
  readonly file: ProjectFile | null;
  readonly source: Source;
  /** The schedules that are meant to change, appear or go. */
  readonly own: readonly CodeSchedule[];
  readonly removed: readonly CodeSchedule[];
  readonly notes: readonly string[];
}

export const noLongerThere = (): UserError => new UserError('The schedule is no longer in the code.');

/** Rewrites that follow one another in memory, and make one plan. */
export class EditSession {
  private state: State;
  private readonly readings = new WeakMap<Source, Map<string, CodeSchedules>>();

  private readonly first: Source;
  readonly inputsOf: (root: string) => RootInputs;
  /** As it was before the first step. */
  readonly inCode: CodeSchedules;
  readonly isPartial: boolean;
  /** The project file's folder. */
  readonly home: string;

  constructor(
    private readonly writings: Writings,
    readonly now: Instant,
  ) {
    const { source, file, inputsOf, inCode, isPartial = false } = writings;
    this.first = source;
    this.inputsOf = inputsOf;
    this.inCode = inCode;
    this.isPartial = isPartial;
    this.home = inCode.home ?? '.';
    this.state = { source, file, own: [], removed: [], notes: [] };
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

  private read(source: Source, only?: string, inputs?: RootInputs): CodeSchedules {
    const known = this.readings.get(source) ?? new Map<string, CodeSchedules>();
    const key = JSON.stringify([only, inputs]);
    const inCode = known.get(key) ?? readCode(source, inputs ? () => inputs : this.inputsOf, only);
    this.readings.set(source, known.set(key, inCode));
    return inCode;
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

  /** The other environments of a schedule's root, as they are now and with the project. */
  elsewhere({ root }: Pick<CodeSchedule, 'root'>): Elsewhere[] {
    const names = new Set(
      this.inCode.schedules
        .filter((code) => code.root.path === root.path)
        .map(({ schedule }) => schedule.name),
    );
    return otherEnvironments(root, this.inputsOf(root.path), this.source).map(({ varFile, inputs }) => {
      const { schedules } = this.read(this.source, root.path, inputs);
      // A name that does not depend on the inputs is the same schedule.
      const others =
        varFile === undefined ? schedules.filter(({ schedule }) => !names.has(schedule.name)) : schedules;
      return { varFile, schedules: this.allWithProject(others) };
    });
  }

  /** An assignment in another root is seen only when all are read. */
  private readerFor({ root, attached }: CodeSchedule): (source: Source) => CodeSchedules {
    const isSelfContained = attached.every(({ resource }) => root.resources.includes(resource));
    return (source) => this.read(source, isSelfContained ? root.path : undefined);
  }

  /** The schedules of its root, as they are now. */
  beside(code: CodeSchedule, source = this.source): CodeSchedule[] {
    return this.readerFor(code)(source).schedules.filter(({ root }) => root.path === code.root.path);
  }

  /** Those of all roots, as they are now. */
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
    const { source } = perform(new ModuleTree(this.source), operation);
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
    return [...new Map(this.state.own.map((code) => [code.root.path, code])).values()];
  }

  /** The edited roots may be a part of the whole. A module that loses its last call is no new root. */
  private schedulesIn(source: Source): CodeSchedule[] {
    const { edited } = this;
    const otherRoots = new Set(this.read(this.first).roots.map(({ path }) => path));
    for (const { root } of edited) otherRoots.delete(root.path);
    const elsewhere = otherRoots.size > 0 ? this.read(source).schedules : [];
    return [
      ...edited.flatMap((code) => this.beside(code, source)),
      ...elsewhere.filter(({ root }) => otherRoots.has(root.path)),
    ];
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
    const others = otherResourcesChanged([this.first, this.source], this.inputsOf, root, schedules);
    const gone = this.state.removed.find((code) => code.root.path === root.path)?.resource;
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
    const ownKeys = new Set(this.state.own.map(({ key }) => key));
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
