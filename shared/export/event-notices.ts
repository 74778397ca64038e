import type { Deployment, Target } from './deployment';
import { webhooksOf, type Webhook } from './event-values';
import { nameIn } from './terraform/addresses';

/** What to set to a webhook's URL: an environment variable, or a template's parameter. */
export function settingOf({ name }: Webhook, target: Target): string {
  return target.format === 'arm' ? name : `TF_VAR_${nameIn(target, name)}`;
}

/** Where a URL can still be seen, although its variable is sensitive. */
export function urlWarnings({ format }: Target): string[] {
  const state =
    "Terraform's state and saved plans hold each webhook's URL in plain text, so keep them private.";
  const removal =
    'A plan that removes a webhook shows its URL without the query, so keep the secret in the query.';
  return { terraform: [state, removal], azapi: [state], arm: [] }[format];
}

export function* eventNotices({ schedules }: Deployment, target: Target): Generator<string> {
  const isArm = target.format === 'arm';
  const webhooks = webhooksOf(schedules);
  for (const webhook of webhooks) {
    const setting = settingOf(webhook, target);
    yield `${isArm ? `Deploy with the secure parameter ${setting}` : `Before you plan, set ${setting}`}. ${webhook.description}`;
  }
  if (webhooks.length > 0) yield* urlWarnings(target);
  const hasEvents = schedules.some(({ events }) => events.length > 0);
  if (hasEvents && target.format === 'terraform' && target.layout === 'embed')
    yield 'Events need azurerm 4.40 or later, and Microsoft.EventGrid registered in the subscription.';
}
