import { pastLimit } from '../../support/limit';
import { Budget, valueLimits } from '../../syntax/limits';
import { roleOf } from '../dialects/recognise';
import type { CodeFiles, ResourceInstance } from '../resource-instance';

export const codeLimits = {
  steps: 5_000_000,
  instances: 100_000,
  schedules: 20_000,
  scale: 10,
  instanceScale: 3,
} as const;

function isSchedule(kind: ResourceInstance['kind'], type: string): boolean {
  const role = roleOf(kind, type);
  return role !== undefined && role !== 'assignment' && role !== 'runbook-link';
}

/**
 * The work that one read of a source may take, over all of its roots. It grows with each megabyte of code,
 * so that a large estate is read in full, and a few lines that ask for billions are soon refused.
 */
export class Allowance {
  readonly budget: Budget;
  private readonly scale: number;
  private instances = 0;
  private schedules = 0;

  constructor(
    characters = 0,
    private readonly refuse?: CodeFiles['refuse'],
  ) {
    this.scale = Math.min(codeLimits.scale, 1 + Math.round(characters / 2 ** 20));
    this.budget = new Budget(codeLimits.steps * this.scale);
  }

  /** For one expression, which may run out without ending the rest. */
  part(): Budget {
    return new Budget(valueLimits.steps * this.scale, this.budget);
  }

  /** Why there is no room for so many more instances. If there is, they take it. */
  refusalOf(count: number): string | undefined {
    // The instances of a block are all made at once.
    if (count > codeLimits.instances) return pastLimit(codeLimits.instances, 'instances');
    const most = codeLimits.instances * Math.min(this.scale, codeLimits.instanceScale);
    if (this.instances + count > most) return pastLimit(most, 'instances');
    this.instances += count;
    return undefined;
  }

  /** Hears of so many resources before they are read. */
  expect(kind: ResourceInstance['kind'], type: string, count: number): void {
    if (isSchedule(kind, type) && this.schedules + count > codeLimits.schedules)
      this.refuse?.(pastLimit(codeLimits.schedules, 'schedules'));
  }

  count({ kind, type, isAtHand }: ResourceInstance): void {
    if (isAtHand || !isSchedule(kind, type)) return;
    this.expect(kind, type, 1);
    this.schedules++;
  }

  /** Why nothing more is to be read. */
  get end(): string | undefined {
    if (this.schedules > codeLimits.schedules) return pastLimit(codeLimits.schedules, 'schedules');
    return this.budget.isSpent ? pastLimit(codeLimits.steps * this.scale, 'steps') : undefined;
  }
}
