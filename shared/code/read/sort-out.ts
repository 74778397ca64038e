import { isRemote, mayHoldSchedules, roleOf } from '../dialects/recognise';
import type { Found, ReadProblem, Root } from '../resource-instance';
import type { Holder } from './join';

export interface Sorted {
  /** Its `problems` are those below. */
  readonly root: Root;
  readonly holders: readonly Holder[];
  /** Assignments and job schedules. */
  readonly links: readonly Found[];
  readonly problems: ReadProblem[];
}

/** Tells a root's schedules from what belongs to them, and takes each from its code or from its call, never both. */
export function sortOut(read: Root): Sorted {
  const problems = [...read.problems];
  const root = { ...read, problems };
  const holders: Holder[] = [];
  const links: Found[] = [];
  for (const found of root.found) {
    const role = roleOf(found.kind, found.type);
    if (found.isAtHand && role !== 'own-wrapper') continue;
    if (role === 'assignment' || role === 'runbook-link') links.push(found);
    else if (role) holders.push({ root, found, dialect: role });
    else if (found.kind === 'module' && isRemote(found.type) && mayHoldSchedules(found)) {
      const message = `${found.address} may hold schedules, and the code of ${found.type} is not here. Run terraform init, or terraform get, to fetch it.`;
      problems.push({ message, place: found.placeOf([]) });
    }
  }
  return { root, holders, links, problems };
}
