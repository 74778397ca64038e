import { masked } from '../../../evaluate/datum-paths';
import { pairsObject } from '../../../schedule/azure-values';
import type { Runbook } from '../../../schedule/model';
import { sameIgnoringCase } from '../../../support/spelling';
import { refusal } from '../../../support/user-error';
import { ref, type Reference, attributes, unlessEmpty } from '../../../syntax/hcl/nodes';
import { runbookLayouts } from '../../dialects/target-layouts';
import { linkType, runbookHolding } from '../../read/terraform/inline-links';
import type { ResourceInstance } from '../../resource-instance';
import { attachedAs, attachedBody } from '../attached';
import { namesAt, writeMap } from '../collections';
import { addResource } from '../new-resource';
import type { EditedSchedule } from '../revision';

function addJobSchedule(subject: EditedSchedule, { name, parameters, runOn }: Runbook): void {
  const inline = subject.revision.resources.find(
    (link) => runbookHolding(link) && sameIgnoringCase(masked(link.body['runbook_name'] ?? null), name),
  );
  if (inline)
    throw refusal(
      inline.placeOf([]),
      `${name} keeps its links in job_schedule blocks, and its next apply would remove any other link. Add a block there.`,
    );
  const { resource, schedule } = subject.current;
  if (resource.kind !== 'terraform' || resource.parent)
    throw refusal(
      (resource.parent ?? resource).placeOf([]),
      "A link to a runbook can only be added beside a root's azurerm schedule. Write the first one in the code.",
    );
  const own = (attribute: string): Reference => ref(`${resource.address}.${attribute}`);
  addResource(subject, linkType, schedule.name, [
    attributes({
      resource_group_name: own('resource_group_name'),
      automation_account_name: own('automation_account_name'),
      schedule_name: own('name'),
      runbook_name: name,
      run_on: runOn ?? undefined,
      parameters: unlessEmpty(pairsObject(parameters)),
    }),
  ]);
}

function removeLink({ revision }: EditedSchedule, link: ResourceInstance): void {
  const runbook = runbookHolding(link);
  if (runbook && !revision.resources.some((each) => each !== link && runbookHolding(each) === runbook))
    throw refusal(
      link.placeOf([]),
      "azurerm keeps a runbook's links when its last job_schedule block goes. Write job_schedule = [] in its place.",
    );
  revision.perform(link.remove());
}

export function writeRunbook(subject: EditedSchedule, runbook: Runbook | null): void {
  const isOwnInput = subject.current.dialect === 'own-wrapper';
  if (!isOwnInput && attachedAs(subject.current, 'runbook').length === 0)
    return runbook ? addJobSchedule(subject, runbook) : undefined;
  const body = isOwnInput ? subject.body : attachedBody(subject, 'runbook', 0);
  const layout = runbookLayouts[body.resource.kind];
  if (!runbook)
    return isOwnInput ? body.set(layout.name.slice(0, 1), undefined) : removeLink(subject, body.resource);
  body.set(layout.name, runbook.name);
  body.set(layout.runOn, runbook.runOn ?? undefined);
  // A runbook ignores the case of its parameters' names, so those that are written keep theirs. azurerm refuses capitals.
  const written = body.resource.kind === 'terraform' ? [] : namesAt(body, layout.parameters);
  const parameters = runbook.parameters.map(({ name, value }) => ({
    name: written.find((each) => each.toLowerCase() === name) ?? name,
    value,
  }));
  writeMap(body, layout.parameters, pairsObject(parameters));
}
