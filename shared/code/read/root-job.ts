import {
  rootKeyOf,
  type ReadProblem,
  type Root,
  type RootEnvironment,
  type Wants,
} from '../resource-instance';
import type { Allowance } from './allowance';

/** What the reader of either language is asked to do with a root. */
export interface RootJob {
  readonly wants: Wants;
  readonly allowance: Allowance;
  /** Machines use up none of the schedules' limits. */
  readonly machineAllowance: Allowance;
  /** The root's files whose schedules are of no interest. */
  readonly skipped: readonly string[];
}

export function emptyRoot(at: RootEnvironment, problems: readonly ReadProblem[] = []): Root {
  const { path, language, environment, inputs, isOneOfSeveral } = at;
  const key = rootKeyOf(at);
  const place = { path, language, environment, inputs, isOneOfSeveral };
  return { ...place, key, varFiles: [], consulted: [], resources: [], problems };
}
