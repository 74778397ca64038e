import { UserError } from './user-error';

/**
 * Every limit of our own, as docs/limits.md lists them. They guard the call stack, time and memory. A new guard
 * takes one of these figures if it can. Azure's limits, and how much of a list is shown, are not here.
 */
export const limits = {
  // Depth.
  /** Of brackets and ARM values. It is far past real code, and far short of the call stack. */
  nesting: 200,
  /** Of JSON, and of an expression with the locals behind it. */
  depth: 400,
  /** Of modules inside each other. They share the call stack with the deepest expression. */
  moduleCalls: 50,
  /** Of files that each name the next. The whole source is read again for each. */
  fileChain: 10,

  // Steps.
  /** For one expression. A template has twice as many, and a whole source five times. */
  steps: 1_000_000,
  instances: 100_000,
  schedules: 20_000,
  /** In one answer, and in a calendar file, where each takes far more memory. */
  windows: 500_000,
  windowsInFile: 200_000,
  /** Of a schedule and a machine that it patches. `coverage --json` prints each twice, and one string must hold it all. */
  pairs: { joined: 5_000_000, printed: 2_000_000 },
  /** Of things that are each compared with the others, or looked up on the disk. */
  listed: 1000,
  /** Characters of a pattern, or of text that is not Latin. Work on either grows faster than its length. */
  characters: { pattern: 5000, notLatin: 10_000 },

  // Size.
  fileBytes: 20 * 2 ** 20,
  listBytes: 64 * 2 ** 20,
  sourceBytes: 500 * 2 ** 20,
  /** Files and folders of a source, or machines of a list. The largest public repository that we know has under 3,000. */
  entries: 50_000,
  /** Tokens of a source, characters of a string, or cells of a table. */
  pieces: 10_000_000,
  /** What one parser or value may hold. They differ with the memory that each item takes. */
  items: { project: 1_000_000, value: 2_000_000, hcl: 3_000_000, machineList: 5_000_000 },
  /** A spreadsheet has 1,048,576 rows of 16,384 cells, and may save its empty rows too. */
  table: { lines: 1_100_000, columns: 20_000 },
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
