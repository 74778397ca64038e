import { pairsObject } from '../../../schedule/azure-values';
import type { Runbook } from '../../../schedule/model';
import { attributes, unlessEmpty } from '../../../syntax/hcl/nodes';
import { runbookLayouts } from '../../dialects/target-layouts';
import { attachedAs, attachedBody } from '../attached';
import { addResource } from '../blocks';
import { namesAt, writeMap } from '../collections';
import type { EditedSchedule } from '../revision';

function addJobSchedule(subject: EditedSchedule, { name, parameters, runOn }: Runbook): void {
  addResource(subject, 'azurerm_automation_job_schedule', subject.current.schedule.name, (own) => [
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

export function writeRunbook(subject: EditedSchedule, runbook: Runbook | null): void {
  const isOwnInput = subject.current.dialect === 'own-wrapper';
  if (!isOwnInput && attachedAs(subject.current, 'runbook').length === 0)
    return runbook ? addJobSchedule(subject, runbook) : undefined;
  const body = isOwnInput ? subject.body : attachedBody(subject, 'runbook', 0);
  const layout = runbookLayouts[body.resource.kind];
  if (!runbook)
    return isOwnInput
      ? body.set(layout.name.slice(0, 1), undefined)
      : subject.revision.perform(body.resource.remove());
  body.set(layout.name, runbook.name);
  body.set(layout.runOn, runbook.runOn ?? undefined);
  // A runbook ignores the case of its parameters' names, so those that are written keep theirs.
  const written = namesAt(body, layout.parameters);
  const parameters = runbook.parameters.map(({ name, value }) => ({
    name: written.find((each) => each.toLowerCase() === name) ?? name,
    value,
  }));
  writeMap(body, layout.parameters, pairsObject(parameters));
}
