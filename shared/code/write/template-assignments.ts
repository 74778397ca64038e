import {
  assignmentDeployment,
  machineAssignment,
  scopeAssignment,
  type NestedAssignments,
} from '../../schedule/arm-assignments';
import type { Machine, Scope } from '../../schedule/model';
import { firstFreeName } from '../../support/words';
import { fn, type Text } from '../../syntax/arm/template';
import type { CodeSchedule } from '../code-schedule';
import { isBicepCode } from '../read/arm/file-kinds';
import type { EditedSchedule } from './revision';

// A new assignment beside a schedule in a template. It gets a deployment of its own, to where it must be.

export const isInTemplate = ({ root, resource }: CodeSchedule): boolean =>
  root.language === 'arm' || resource.addBeside !== undefined;

/** Azure takes 64 characters, and a number may be added. */
const longestName = 60;

function addDeployment(
  subject: EditedSchedule,
  label: string,
  nestedAt: (location: Text) => NestedAssignments,
): void {
  const {
    revision,
    current: { resource, schedule, root },
    body,
  } = subject;
  const { addBeside } = resource;
  if (!addBeside)
    throw body.refusal(
      [],
      isBicepCode(root.path)
        ? 'In Bicep, an assignment needs a module of its own. Write it in the code.'
        : 'An assignment cannot be added beside this schedule. Write it in the code.',
    );
  const text = revision.tree.source.files.get(resource.placeOf([]).file)?.toLowerCase() ?? '';
  const name = firstFreeName(
    `${schedule.name}-${label}`.replace(/[^\w.-]/g, '-').slice(0, longestName),
    (each) => text.includes(`"${each.toLowerCase()}"`),
  );
  revision.perform(
    addBeside(name, ({ id, location, isSingledOut }) => {
      if (isSingledOut && (root.isOneOfSeveral || resource.parent))
        throw body.refusal(
          [],
          'A loop makes this schedule, and may not make it in every deployment of the template. Write the assignment in the code.',
        );
      return assignmentDeployment(name, id, nestedAt(location));
    }),
  );
}

export function addMachineInTemplate(subject: EditedSchedule, machine: Machine): void {
  if (machine.by !== 'id')
    throw subject.body.refusal([], "A template takes no Terraform expression. Give the machine's ID.");
  addDeployment(subject, machine.name, (location): NestedAssignments => ({
    scope: 'group',
    place: { subscriptionId: machine.subscription, resourceGroup: machine.resourceGroup },
    inputs: typeof location === 'string' || machine.location ? {} : { location },
    resources: [machineAssignment(subject.current.schedule.name, machine, location)],
  }));
}

export function addScopeInTemplate(subject: EditedSchedule, scope: Scope): void {
  const [subscriptionId = fn('subscription').member('subscriptionId'), ...others] = scope.subscriptions;
  if (others.length > 0)
    throw subject.body.refusal([], 'A dynamic scope covers one subscription. Add a scope for each.');
  addDeployment(subject, scope.name, (location) => ({
    scope: 'subscription',
    place: { subscriptionId, location },
    inputs: {},
    resources: [scopeAssignment(subject.current.schedule.name, scope)],
  }));
}
