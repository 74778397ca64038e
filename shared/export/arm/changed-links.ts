import { parse } from 'jsonc-parser';
import { groupBy } from '../../support/collections';
import { isList, sameJson, valueAt } from '../../support/json';
import { toJson } from '../../syntax/arm/template';
import { placedFor, type Deployment } from '../deployment';
import { linkProperties, linkType } from './automation';

/** PowerShell ends a quoted text at typographic quotes too. */
const inPowerShell = (text: string): string =>
  `'${text.replace(/['‘’‚‛]/g, '$&$&').replace(/\p{Cc}/gu, ' ')}'`;

function linksIn(template: string): unknown[] {
  const resources = valueAt(parse(template), ['resources']);
  return (isList(resources) ? resources : [])
    .filter((resource) => valueAt(resource, ['type']) === linkType)
    .map((resource) => valueAt(resource, ['properties']));
}

/**
 * A template can neither change a runbook link nor delete one. So where the last export had another link
 * for a schedule, the old runbook or the old parameters stay until someone removes it.
 */
export function* changedLinkNotices(lastTemplate: string, deployment: Deployment): Generator<string> {
  const links = groupBy(linksIn(lastTemplate), (link) => valueAt(link, ['schedule', 'name']));
  for (const schedule of deployment.schedules.filter(({ kind }) => kind === 'automation')) {
    const { name, runbook } = schedule;
    const old = links.get(toJson(name))?.[0];
    const oldRunbook = valueAt(old, ['runbook', 'name']);
    if (typeof oldRunbook !== 'string') continue;
    if (runbook && sameJson(old, toJson(linkProperties(name, runbook, deployment)))) continue;
    const { resourceGroup, automationAccount } = placedFor(schedule, deployment).azure;
    const place = `-ResourceGroupName ${inPowerShell(resourceGroup ?? 'RESOURCE_GROUP')} -AutomationAccountName ${inPowerShell(automationAccount ?? 'AUTOMATION_ACCOUNT')}`;
    yield [
      `The runbook link of ${name} has changed, and a template cannot change or delete the one in Azure. Remove it just before you deploy, or the schedule may go on starting ${oldRunbook} as it did:`,
      `Unregister-AzAutomationScheduledRunbook ${place} -RunbookName ${inPowerShell(oldRunbook)} -ScheduleName ${inPowerShell(name)} -Force`,
    ].join('\n');
  }
}
