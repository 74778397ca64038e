import { Unknown, type Datum } from '../../evaluate/datum';
import { datumAt, gap, masked } from '../../evaluate/datum-paths';
import { rememberingEach } from '../../support/remember';
import { sameIgnoringCase } from '../../support/spelling';
import type { ReadProblem, ResourceInstance, Root } from '../resource-instance';
import { azureIdOf, lastSegmentOf } from './ids';
import { isOfBuiltInPolicy, schedulingPolicy } from './policy';
import { isPolicy, roleOf } from './recognise';
import { someTextIn, namesASchedule } from './unread-modules';

// Exemptions and initiatives, which change what a policy assignment takes in.

function exempts(exemption: ResourceInstance, policy: ResourceInstance, isBeside: boolean): boolean {
  const id = datumAt(
    exemption.body,
    exemption.kind === 'arm' ? ['properties', 'policyAssignmentId'] : ['policy_assignment_id'],
  );
  if (
    id instanceof Unknown &&
    id.cause.kind === 'reference' &&
    /^(?!.*\bdata\.).*policy_assignment\./.test(id.cause.address)
  )
    return isBeside && id.cause.address === policy.address;
  const names = [lastSegmentOf(masked(id)), masked(datumAt(policy.body, ['name']))] as const;
  return names.some((name) => name.includes(gap)) || sameIgnoringCase(...names);
}

/** Those that are, or may be, from this assignment. Any root can make one. */
export function exemptionsFrom(policy: ResourceInstance, roots: readonly Root[]): ResourceInstance[] {
  return exemptionsIn(roots).flatMap(({ exemption, root }) =>
    exempts(exemption, policy, root.resources.includes(policy)) ? exemption : [],
  );
}

const exemptionsIn = rememberingEach((roots: readonly Root[]) =>
  roots.flatMap((root) =>
    root.resources.flatMap((exemption) =>
      roleOf(exemption.kind, exemption.type) === 'exemption' ? { exemption, root } : [],
    ),
  ),
);

const namesThePolicy = (datum: Datum): boolean =>
  masked(azureIdOf(datum)).toLowerCase().includes(schedulingPolicy.name);

/** An initiative can hold the scheduling policy with its schedule, and its assignment then shows neither. */
export function problemWithInitiative(
  initiative: ResourceInstance,
  links: readonly ResourceInstance[],
): ReadProblem[] {
  const { body, address } = initiative;
  const mayBePassed = links.some((link) => isPolicy(link) && !isOfBuiltInPolicy(link));
  if (!someTextIn(body, namesASchedule) && (mayBePassed || !someTextIn(body, namesThePolicy))) return [];
  const message = `The initiative ${address} assigns machines to schedules, and which ones is not worked out. To have them shown, assign the scheduling policy by itself.`;
  return [{ message, place: initiative.placeOf([]) }];
}
