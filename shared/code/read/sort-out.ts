import { rememberingEach } from '../../support/remember';
import { schedulesInInputs } from '../dialects/by-inputs';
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

function unreadModule(call: ResourceInstance, { isUnit }: Root): ReadProblem {
  const [subject, fetch] =
    isUnit && call.address === 'inputs'
      ? ['This unit', 'terragrunt init']
      : [call.address, 'terraform init, or terraform get,'];
  const message = `${subject} may hold schedules, and the code of ${call.type} is not here. Run ${fetch} to fetch it.`;
  return { message, place: call.placeOf([]) };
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
      problems.push(unreadModule(resource, root));
      for (const each of schedulesInInputs(resource))
        holders.push({ root, resource: each, dialect: 'azurerm-maintenance' });
    }
  }
  return { root, holders, links };
});
