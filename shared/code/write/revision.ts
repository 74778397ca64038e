import type { Datum, Place } from '../../evaluate/datum';
import { datumAt, pathAsWritten } from '../../evaluate/datum-paths';
import { perform, type Operation } from '../../modules/tree/draft';
import { ModuleTree, type Source } from '../../modules/tree/tree';
import type { Json, JsonPath } from '../../support/json';
import { UserError } from '../../support/user-error';
import type { CodeSchedule } from '../code-schedule';
import type { Estate } from '../code-schedules';
import { layoutOf, type Layout } from '../dialects/layouts';
import type { Found } from '../resource-instance';

export function refusal({ file, line }: Place, reason: string): UserError {
  return new UserError(`${file}:${line}: ${reason}`);
}

interface State {
  readonly tree: ModuleTree;
  /** Read when it is first asked for. */
  estate: Estate | undefined;
  readonly written: readonly { readonly address: string; readonly path: JsonPath }[];
}

/** A source in which one schedule is being rewritten. Ranges move with each change, so it is read again after each. */
export class Revision {
  private state: State;

  constructor(
    readonly first: Source,
    readonly original: CodeSchedule,
    private readonly read: (source: Source) => Estate,
  ) {
    this.state = { tree: new ModuleTree(first), estate: undefined, written: [] };
  }

  get tree(): ModuleTree {
    return this.state.tree;
  }

  /** The values that have been assigned so far. */
  get written(): State['written'] {
    return this.state.written;
  }

  private get estate(): Estate {
    return (this.state.estate ??= this.read(this.tree.source));
  }

  /** Those of the schedule's root. */
  get schedules(): CodeSchedule[] {
    return this.estate.schedules.filter(({ root }) => root.path === this.original.root.path);
  }

  get found(): readonly Found[] {
    return this.estate.roots.find(({ path }) => path === this.original.root.path)?.found ?? [];
  }

  find(address: string): Found | undefined {
    return this.found.find((found) => found.address === address);
  }

  perform(operation: Operation, written: State['written'] = []): void {
    const tree = perform(this.tree, operation);
    this.state = { tree, estate: undefined, written: [...this.written, ...written] };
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
export class Body {
  constructor(
    readonly revision: Revision,
    private readonly locate: () => Found,
    private readonly base: JsonPath = [],
  ) {}

  static at(revision: Revision, { address, placeOf }: Found): Body {
    return new Body(revision, () => {
      const found = revision.find(address);
      if (found) return found;
      throw refusal(
        placeOf([]),
        `The change would give ${address} another identity, so make it in the code.`,
      );
    });
  }

  get found(): Found {
    return this.locate();
  }

  within(path: JsonPath): Body {
    return new Body(this.revision, this.locate, [...this.base, ...path]);
  }

  get(path: JsonPath): Datum {
    return datumAt(this.found.body, [...this.base, ...path]);
  }

  private resolve(path: JsonPath): JsonPath {
    const { kind, body } = this.found;
    return kind === 'arm' ? pathAsWritten(body, [...this.base, ...path]) : [...this.base, ...path];
  }

  /** Undefined removes the value. One that is there already is left as it is written. */
  set(path: JsonPath, value: Json | undefined): void {
    if (this.get(path) === (value ?? null)) return;
    const { assign, address } = this.found;
    const resolved = this.resolve(path);
    this.revision.perform(assign(resolved, value), [{ address, path: resolved }]);
  }

  refusal(path: JsonPath, reason: string): UserError {
    return refusal(this.found.placeOf(this.resolve(path)), reason);
  }

  /** The path of a field that not every dialect has. */
  require(path: JsonPath | null, what: string): JsonPath {
    if (path) return path;
    throw refusal(this.found.placeOf([]), `${this.found.type} has no setting for ${what}.`);
  }
}

/** The schedule that is being written, always as it is now. */
export class Subject {
  readonly body: Body;
  readonly layout: Layout;
  private readonly others: ReadonlySet<string>;

  constructor(
    readonly revision: Revision,
    private readonly first: CodeSchedule,
  ) {
    this.others = new Set(revision.schedules.map(({ key }) => key).filter((key) => key !== first.key));
    this.body = new Body(revision, () => this.current.found);
    this.layout = layoutOf(first.dialect, first.found.type);
  }

  get current(): CodeSchedule {
    const candidates = this.revision.schedules.filter(({ key }) => !this.others.has(key));
    // A name can be part of an address, and so of the key.
    const current = candidates.find(({ key }) => key === this.first.key) ?? candidates[0];
    if (current) return current;
    throw refusal(this.first.found.placeOf([]), 'The schedule could not be read after this change.');
  }
}
