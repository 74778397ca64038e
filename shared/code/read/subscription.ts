import type { ResourceInstance, Root } from '../resource-instance';
import { whereaboutsOf } from './whereabouts';

/** The input that stands for the subscription of the login, as Terraform and the pipeline get it. */
export const subscriptionInput = 'env.ARM_SUBSCRIPTION_ID';

/** Whether nothing in the code decides on the subscription, so that it comes with the login. */
export const followsLogin = ({ provider }: ResourceInstance): boolean =>
  !provider || (provider.isDefault && !provider.isUnsettled && provider.subscriptionId === undefined);

/** The subscription that a resource is deployed to, if its ID, its provider block or its root's inputs say. */
export function subscriptionOf(resource: ResourceInstance, { inputs }: Root): string | undefined {
  const given = followsLogin(resource) ? inputs.values[subscriptionInput]?.trim() : undefined;
  const ofDeployment =
    resource.parent?.kind === 'terraform' ? resource.parent.provider?.subscriptionId : undefined;
  return (
    whereaboutsOf(resource).subscriptionId ??
    resource.provider?.subscriptionId ??
    ofDeployment ??
    given
  )?.toLowerCase();
}
