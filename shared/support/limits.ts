import { UserError } from './user-error';

/**
 * Every limit of our own, as docs/reference/limits.md lists them. They guard the call stack, time and memory. A new guard
 * takes one of these figures if it can. Azure's limits, and how much of a list is shown, are not here.
 */
export const limits = {
  // Depth.
  /** Of brackets, and of an expression with the locals behind it. It is far past real code, and short of the call stack. */
  depth: 400,
  /** Of modules or files that each name the next. */
  chain: 50,

  // Steps.
  /** For one expression. A template has twice as many, and a whole source five times. */
  steps: 1_000_000,
  /** Of things that are each compared with the others, or looked up on the disk. */
  listed: 1000,
  /** Of a pattern, or of text that is not Latin. Work on either grows faster than its length. */
  characters: 10_000,

  // Memory.
  schedules: 20_000,
  /** Files, machines, instances or columns. The largest public repository that we know has under 3,000 files. */
  entries: 100_000,
  /** In one answer. */
  windows: 500_000,
  /** Tokens, values or lines in one file, value or answer. A string, a table and a whole source may have twice as many. */
  items: 5_000_000,
  fileBytes: 64 * 2 ** 20,
  sourceBytes: 500 * 2 ** 20,
} as const;

export const inMegabytes = (bytes: number): number => bytes / 2 ** 20;

export const inFigures = (count: number): string => count.toLocaleString('en-US');

export function pastLimit(limit: number, unit: string): string {
  return `This goes past the limit of ${inFigures(limit)} ${unit}.`;
}

/** For a file that is being read. Whoever reads it puts its name in front. */
export function refuseMoreThan(limit: number, unit: string, count: number): void {
  if (count > limit) throw new UserError(`It has more than the limit of ${inFigures(limit)} ${unit}.`);
}
