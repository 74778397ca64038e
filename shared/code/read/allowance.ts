import { limits, pastLimit } from '../../support/limits';
import { Budget } from '../../syntax/budget';
import { isDialect, roleOf } from '../dialects/recognise';
import type { ResourceInstance } from '../resource-instance';

const sourceSteps = 5 * limits.steps;
/** How many times the steps, and the instances, can grow with the size of the code. */
const mostGrowth = { steps: 10, instances: 3 };

const isSchedule = (kind: ResourceInstance['kind'], type: string): boolean => isDialect(roleOf(kind, type));

/** What reading one root has taken. */
export interface ReadingWork {
  readonly steps: number;
  readonly instances: number;
  readonly schedules: number;
}

/**
 * The work that one read of a source may take, over all of its roots. It grows with each megabyte of code,
 * so that a large estate is read in full, and a few lines that ask for billions are soon refused.
 */
export class Allowance {
  readonly budget: Budget;
  readonly scale: number;
  private instances = 0;
  private schedules = 0;
  private refusals = 0;

  constructor(
    characters = 0,
    /** Ends the read as soon as it is clear that there are too many schedules. Without it, those that fit are read. */
    private readonly refuse?: (cause: string) => never,
  ) {
    this.scale = Math.min(mostGrowth.steps, 1 + Math.round(characters / 2 ** 20));
    this.budget = new Budget(sourceSteps * this.scale);
  }

  /** For one expression, which may run out without ending the rest. */
  part(): Budget {
    return new Budget(limits.steps * this.scale, this.budget);
  }

  /** Why there is no room for so many more instances. If there is, they take it. */
  refusalOf(count: number): string | undefined {
    // The instances of a block are all made at once.
    if (count > limits.entries) return pastLimit(limits.entries, 'instances');
    if (this.instances + count <= this.mostInstances) return void (this.instances += count);
    this.refusals++;
    return pastLimit(this.mostInstances, 'instances');
  }

  private get mostInstances(): number {
    return limits.entries * Math.min(this.scale, mostGrowth.instances);
  }

  /** The work is undefined if it met a limit, because the result then depends on what was read before it. */
  measure<Result>(read: () => Result): { result: Result; work: ReadingWork | undefined } {
    const { instances, schedules, refusals } = this;
    const { left } = this.budget;
    const result = read();
    const work = {
      steps: left - this.budget.left,
      instances: this.instances - instances,
      schedules: this.schedules - schedules,
    };
    return { result, work: this.end === undefined && this.refusals === refusals ? work : undefined };
  }

  /** Counts the work of a reading that is used again. It is false if there is no room for that. */
  take({ steps, instances, schedules }: ReadingWork): boolean {
    const fits =
      steps <= this.budget.left &&
      this.instances + instances <= this.mostInstances &&
      this.schedules + schedules <= limits.schedules;
    if (!fits) return false;
    this.budget.spend(steps);
    this.instances += instances;
    this.schedules += schedules;
    return true;
  }

  /** Hears of so many resources before they are read. */
  expect(kind: ResourceInstance['kind'], type: string, count: number): void {
    if (isSchedule(kind, type) && this.schedules + count > limits.schedules)
      this.refuse?.(pastLimit(limits.schedules, 'schedules'));
  }

  count({ kind, type, isAtHand }: ResourceInstance): void {
    if (isAtHand || !isSchedule(kind, type)) return;
    this.expect(kind, type, 1);
    this.schedules++;
  }

  /** Why nothing more is to be read. */
  get end(): string | undefined {
    if (this.schedules > limits.schedules) return pastLimit(limits.schedules, 'schedules');
    return this.budget.isSpent ? pastLimit(sourceSteps * this.scale, 'steps') : undefined;
  }
}
