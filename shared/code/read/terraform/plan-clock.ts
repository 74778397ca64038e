import type { Value } from '../../../evaluate/terraform/value-model';
import { limits } from '../../../support/limits';
import type { Instant } from '../../../time/calendar';

type Memory = Map<string, Value | undefined>;

/** What some work gives from an instant on, until the next step. */
export interface ValueFrom<T> {
  readonly from: Instant;
  readonly result: T;
}

/** Room for a schedule's skips, and as many freezes again. */
const mostSteps = 2 * limits.listed;

/**
 * The time of a plan. It is unknown, except during a walk: that places it before all instants, and then
 * just after each one that the code compares it with. Only what asked for a comparison is worked out again.
 */
export class PlanClock {
  /** In a walk, the instant that the time lies just after. */
  private from: Instant | undefined;
  /** The next instant that the work in hand was compared with. Undefined if it asked for no comparison. */
  private until: Instant | undefined;
  /** The same for each remembered value. */
  private readonly untils = new WeakMap<Memory, Map<string, Instant>>();

  /** 1 if the instant has passed, -1 if it has not, and undefined outside a walk. */
  readonly compareWith = (instant: Instant): number | undefined => {
    const isAhead = this.from !== undefined && instant > this.from;
    this.hear(isAhead ? instant : Infinity);
    return this.from === undefined ? undefined : isAhead ? -1 : 1;
  };

  private hear(until: Instant | undefined): void {
    if (until !== undefined) this.until = Math.min(until, this.until ?? Infinity);
  }

  private at<T>(from: Instant | undefined, work: () => T): { result: T; until: Instant | undefined } {
    const outer = { from: this.from, until: this.until };
    this.from = from;
    this.until = undefined;
    try {
      return { result: work(), until: this.until };
    } finally {
      this.from = outer.from;
      this.until = outer.until;
    }
  }

  /** For work whose result is kept for all moments. It also says whether a walk could tell more. */
  outside<T>(work: () => T): { result: T; asks: boolean } {
    const { result, until } = this.at(undefined, work);
    return { result, asks: until !== undefined };
  }

  /** The steps before `end`, or undefined if there are too many. */
  walk<T>(work: () => T, end: Instant = Infinity): ValueFrom<T>[] | undefined {
    const steps: ValueFrom<T>[] = [];
    for (let from = -Infinity; from < end;) {
      if (steps.length === mostSteps) return undefined;
      const { result, until = Infinity } = this.at(from, work);
      steps.push({ from, result });
      from = until;
    }
    return steps;
  }

  /** Works a value out once, or once for each moment if it depends on the time. Undefined if it needs itself. */
  once(memory: Memory, name: string, work: () => Value): Value | undefined {
    const untils = this.untils.get(memory);
    const isTimeless = memory.has(name) && !untils?.has(name);
    const key = this.from === undefined || isTimeless ? name : `${name} from ${this.from}`;
    if (memory.has(key)) {
      this.hear(untils?.get(key));
      return memory.get(key);
    }
    // Not through `at`, since a long chain of values has little room on the stack.
    const outer = this.until;
    this.until = undefined;
    memory.set(key, undefined);
    try {
      return this.keep(memory, name, key, work());
    } catch (error) {
      memory.delete(key);
      throw error;
    } finally {
      this.hear(outer);
    }
  }

  private keep(memory: Memory, name: string, key: string, value: Value): Value {
    memory.set(key, value);
    if (this.until === undefined) memory.set(name, value);
    else
      this.untils.set(memory, (this.untils.get(memory) ?? new Map<string, Instant>()).set(key, this.until));
    return value;
  }
}
