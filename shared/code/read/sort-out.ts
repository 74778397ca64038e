import { rememberingEach } from '../../support/remember';
import { isRemote, mayHoldSchedules, roleOf } from '../dialects/recognise';
import type { ResourceInstance, ReadProblem, Root } from '../resource-instance';
import type { ScheduleResource } from './join';

export interface Sorted {
  /** Its `problems` also name the modules that may hold schedules and are not at hand. */
  readonly root: Root;
  readonly holders: readonly ScheduleResource[];
  /** Assignments and job schedules. */
  readonly links: readonly ResourceInstance[];
}

/** Tells a root's schedules from what belongs to them, and takes each from its code or from its call, never both. */
export const sortOut = rememberingEach((read: Root): Sorted => {
  const problems: ReadProblem[] = [...read.problems];
  const root = { ...read, problems };
  const holders: ScheduleResource[] = [];
  const links: ResourceInstance[] = [];
  for (const resource of root.resources) {
    const role = roleOf(resource.kind, resource.type);
    if (resource.isAtHand && role !== 'own-wrapper') continue;
    if (role === 'assignment' || role === 'runbook-link') links.push(resource);
    else if (role) holders.push({ root, resource, dialect: role });
    else if (resource.kind === 'module' && isRemote(resource.type) && mayHoldSchedules(resource)) {
      const message = `${resource.address} may hold schedules, and the code of ${resource.type} is not here. Run terraform init, or terraform get, to fetch it.`;
      problems.push({ message, place: resource.placeOf([]) });
    }
  }
  return { root, holders, links };
});
