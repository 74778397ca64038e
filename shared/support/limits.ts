import { UserError } from './user-error';

export const inFigures = (count: number): string => count.toLocaleString('en-US');

export function pastLimit(limit: number, unit: string): string {
  return `This goes past the limit of ${inFigures(limit)} ${unit}.`;
}

/** For a file that is being read. Whoever reads it puts its name in front. */
export function refuseMoreThan(limit: number, unit: string, count: number): void {
  if (count > limit) throw new UserError(`It has more than the limit of ${inFigures(limit)} ${unit}.`);
}
