import type { Datum } from '../../evaluate/datum';
import { datumAt, pathAsWritten } from '../../evaluate/datum-paths';
import { perform, type Operation, type Perform } from '../../modules/tree/editor';
import type { ModuleTree, Source } from '../../modules/tree/tree';
import type { Json, JsonPath } from '../../support/json';
import { refusal, UserError } from '../../support/user-error';
import { inRoot, type RootIndex } from '../by-root';
import type { CodeSchedule } from '../code-schedule';
import type { CodeSchedules } from '../code-schedules';
import { layoutOf, type Layout } from '../dialects/layouts';
import type { ResourceInstance } from '../resource-instance';

interface State {
  readonly tree: ModuleTree;
  /** Read when it is first asked for. */
  inCode: CodeSchedules | undefined;
  readonly written: readonly { readonly address: string; readonly path: JsonPath }[];
}

/** A source in which one schedule is being rewritten. Ranges move with each change, so it is read again after each. */
export class Revision {
  private state: State;

  readonly first: Source;

  constructor(
    tree: ModuleTree,
    readonly original: CodeSchedule,
    private readonly read: (source: Source) => CodeSchedules,
    private readonly step: Perform = perform,
  ) {
    this.first = tree.source;
    this.state = { tree, inCode: undefined, written: [] };
  }

  get tree(): ModuleTree {
    return this.state.tree;
  }

  /** The values that have been assigned so far. */
  get written(): State['written'] {
    return this.state.written;
  }

  /** The schedule's root, as it is now. */
  get root(): RootIndex {
    return inRoot((this.state.inCode ??= this.read(this.tree.source)), this.original.root);
  }

  get schedules(): readonly CodeSchedule[] {
    return this.root.schedules;
  }

  get resources(): readonly ResourceInstance[] {
    return this.root.resources;
  }

  find(address: string): ResourceInstance | undefined {
    return this.root.byAddress.get(address);
  }

  perform(operation: Operation, written: State['written'] = []): void {
    const tree = this.step(this.tree, operation);
    this.state = { tree, inCode: undefined, written: [...this.written, ...written] };
  }

  /** Takes the first way that is not refused. If all are, the first one's reason is given. */
  firstOf<T>(ways: readonly [() => T, ...(() => T)[]]): T {
    const [way, next, ...later] = ways;
    const before = this.state;
    try {
      return way();
    } catch (error) {
      this.state = before;
      if (!next || !(error instanceof UserError)) throw error;
      try {
        return this.firstOf([next, ...later]);
      } catch (other) {
        throw other instanceof UserError ? error : other;
      }
    }
  }

  /** Undefined if it is refused, and then nothing has changed. */
  attempt(action: () => void): UserError | undefined {
    try {
      this.firstOf([action]);
      return undefined;
    } catch (error) {
      if (error instanceof UserError) return error;
      throw error;
    }
  }
}

/** A part of a resource's body, always as it is now. */
export class EditedBody {
  constructor(
    readonly revision: Revision,
    private readonly locate: () => ResourceInstance,
    private readonly base: JsonPath = [],
  ) {}

  static at(revision: Revision, { address, placeOf }: ResourceInstance): EditedBody {
    return new EditedBody(revision, () => {
      const resource = revision.find(address);
      if (resource) return resource;
      throw refusal(
        placeOf([]),
        `The change would give ${address} another identity, so make it in the code.`,
      );
    });
  }

  get resource(): ResourceInstance {
    return this.locate();
  }

  within(path: JsonPath): EditedBody {
    return new EditedBody(this.revision, this.locate, [...this.base, ...path]);
  }

  get(path: JsonPath): Datum {
    return datumAt(this.resource.body, [...this.base, ...path]);
  }

  private resolve(path: JsonPath): JsonPath {
    const { kind, body } = this.resource;
    return kind === 'arm' ? pathAsWritten(body, [...this.base, ...path]) : [...this.base, ...path];
  }

  /** Undefined removes the value. One that is there already is left as it is written. */
  set(path: JsonPath, value: Json | undefined): void {
    if (this.get(path) === (value ?? null)) return;
    const { assign, address } = this.resource;
    const resolved = this.resolve(path);
    this.revision.perform(assign(resolved, value), [{ address, path: resolved }]);
  }

  refusal(path: JsonPath, reason: string): UserError {
    return refusal(this.resource.placeOf(this.resolve(path)), reason);
  }

  /** The path of a field that not every dialect has. */
  require(path: JsonPath | null, what: string): JsonPath {
    if (path) return path;
    throw refusal(this.resource.placeOf([]), `${this.resource.type} has no setting for ${what}.`);
  }
}

/** The schedule that is being written, always as it is now. */
export class EditedSchedule {
  readonly body: EditedBody;
  readonly layout: Layout;
  private readonly atFirst: RootIndex;

  constructor(
    readonly revision: Revision,
    private readonly first: CodeSchedule,
  ) {
    this.atFirst = revision.root;
    this.body = new EditedBody(revision, () => this.current.resource);
    this.layout = layoutOf(first.dialect, first.resource.type);
  }

  get current(): CodeSchedule {
    const { byKey, schedules } = this.revision.root;
    // A name can be part of an address, and so of the key.
    const current = byKey.get(this.first.key) ?? schedules.find(({ key }) => !this.atFirst.byKey.has(key));
    if (current) return current;
    throw refusal(this.first.resource.placeOf([]), 'The schedule could not be read after this change.');
  }
}
