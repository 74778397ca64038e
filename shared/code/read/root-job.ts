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

/** Without the rest of a `Root`, which would keep each earlier reading of it alive. */
export function bareEnvironment({
  path,
  language,
  environment,
  inputs,
  isOneOfSeveral,
}: RootEnvironment): RootEnvironment {
  return { path, language, environment, inputs, isOneOfSeveral };
}

export function emptyRoot(at: RootEnvironment, problems: readonly ReadProblem[] = []): Root {
  return { ...at, key: rootKeyOf(at), varFiles: [], consulted: [], resources: [], problems };
}
