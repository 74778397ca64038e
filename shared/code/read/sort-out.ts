import { rememberingEach } from '../../support/remember';
import { schedulesInInputs } from '../dialects/by-inputs';
import { mayAssignMachines } from '../dialects/policy';
import { problemWithInitiative } from '../dialects/policy-parts';
import { isDialect, roleOf } from '../dialects/recognise';
import { chanceOfPatching } from '../dialects/unread-modules';
import type { ResourceInstance, ReadProblem, Root } from '../resource-instance';
import { unreadModule } from '../unread';
import type { ScheduleResource } from './join';

export interface Sorted {
  /** Its `problems` also name the modules that may hold schedules and are not at hand. */
  readonly root: Root;
  readonly holders: readonly ScheduleResource[];
  /** Assignments, policy assignments and job schedules. */
  readonly links: readonly ResourceInstance[];
}

/** Tells a root's schedules from what belongs to them, and takes each from its code or from its call, never both. */
export const sortOut = rememberingEach((read: Root): Sorted => {
  const problems: ReadProblem[] = [...read.problems];
  const unseen: ResourceInstance[] = [];
  const root = { ...read, problems, unseen };
  const holders: ScheduleResource[] = [];
  const links: ResourceInstance[] = [];
  for (const resource of root.resources) {
    const role = roleOf(resource.kind, resource.type);
    if ((resource.isAtHand && role !== 'own-wrapper') || role === 'exemption' || role === 'initiative')
      continue;
    const chance = !role && resource.kind === 'module' ? chanceOfPatching(resource) : 'none';
    if (isDialect(role)) holders.push({ root, resource, dialect: role });
    else if (role && (role !== 'policy' || mayAssignMachines(resource))) links.push(resource);
    else if (chance === 'possible') unseen.push(resource);
    else if (chance === 'likely') {
      problems.push(unreadModule(resource, root, 'may hold schedules or assignments'));
      for (const each of schedulesInInputs(resource))
        holders.push({ root, resource: each, dialect: 'azurerm-maintenance' });
    }
  }
  for (const resource of root.resources)
    if (roleOf(resource.kind, resource.type) === 'initiative')
      problems.push(...problemWithInitiative(resource, links));
  return { root, holders, links };
});
