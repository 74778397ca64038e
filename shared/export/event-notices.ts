import type { Provider, Target } from '../project/export-formats';
import type { Deployment } from './deployment';
import { webhooksOf, type Webhook } from './event-values';
import { nameIn, providerOf } from './terraform/addresses';

/** The environment variable that gives Terraform a webhook's URL, or a secret. */
export function settingOf({ name }: Pick<Webhook, 'name'>, target: Target): string {
  return `TF_VAR_${nameIn(target, name)}`;
}

const inState =
  "Terraform's state and saved plans hold each webhook's URL in plain text, so keep them private.";
const inRemoval =
  'A plan that removes a webhook prints its URL without the query string, so keep the secret in the query string.';
const exposures: Readonly<Record<Provider, readonly string[]>> = {
  azurerm: [inState, inRemoval],
  azapi: [inState],
};

/** Where a URL can still be seen, although its variable is sensitive. */
export function urlWarnings(target: Target): readonly string[] {
  return exposures[providerOf(target)];
}

export function* terraformEventNotices({ schedules }: Deployment, target: Target): Generator<string> {
  const webhooks = webhooksOf(schedules);
  for (const webhook of webhooks)
    yield `Before you plan, set ${settingOf(webhook, target)}. ${webhook.description}`;
  if (webhooks.length > 0) yield* urlWarnings(target);
  const hasEvents = schedules.some(({ events }) => events.length > 0);
  if (hasEvents && providerOf(target) === 'azurerm' && target.layout === 'embed')
    yield 'Events need azurerm 4.40 or later, and Microsoft.EventGrid registered in the subscription.';
}

export function templateEventNotices({ schedules }: Deployment): string[] {
  return webhooksOf(schedules).map(
    ({ name, description }) => `Deploy with the secure parameter ${name}. ${description}`,
  );
}
