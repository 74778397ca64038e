/** Highest first. */
export const levels = ['major', 'minor', 'patch', 'none'] as const;
export type Level = (typeof levels)[number];

export interface Reason {
  /** `none` marks something that could not be compared. */
  readonly level: Level;
  readonly message: string;
}

export const major = (message: string): Reason => ({ level: 'major', message });
export const minor = (message: string): Reason => ({ level: 'minor', message });
export const patch = (message: string): Reason => ({ level: 'patch', message });
export const note = (message: string): Reason => ({ level: 'none', message });

/** Ends each reason for which the code alone cannot tell. */
export const unlessPlanShows = 'Run terraform plan to check: if so, the release is major.';
