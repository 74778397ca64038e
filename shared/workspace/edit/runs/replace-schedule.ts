import type { CodeSchedule } from '../../../code/code-schedule';
import {
  obstacleToReplacing,
  replaceByHand,
  triggerInEveryEnvironment,
  wouldLoseLink,
} from '../../../code/read/replacing';
import type { ResourceInstance } from '../../../code/resource-instance';
import { addressOf, blockOf, instanceKeyOf } from '../../../code/write/blocks';
import { EditedBody, type Revision } from '../../../code/write/revision';
import {
  addTrigger,
  importTrigger,
  mayLackState,
  ownIndex,
  triggerOf,
} from '../../../code/write/start-trigger';
import { writtenAt } from '../../../code/write/whole';
import { allowsAny } from '../../../modules/tree/constraint';
import { changeLifecycleList, lifecycleItems } from '../../../modules/tree/lifecycle';
import type { Placed } from '../../../modules/tree/module';
import { terraformRequirementOf } from '../../../modules/tree/requirements';
import { groupBy } from '../../../support/collections';
import { refusal, type UserError } from '../../../support/user-error';
import { codeOf } from '../../../syntax/hcl/query';
import type { EditSession } from '../session';

// azurerm sends an Automation schedule without its days when only the start changes. So the code is made to
// replace the schedule, and with it the links to its runbooks, which Azure deletes with it.

export function cannotReplace(
  { resource, schedule }: CodeSchedule,
  reason: string,
  at: ResourceInstance = resource,
): UserError {
  return refusal(
    at.placeOf([]),
    `A new start must replace ${schedule.name}, because azurerm drops the days when it updates one in place. ${reason}`,
  );
}

function placedNow(revision: Revision, resource: ResourceInstance): Placed {
  const placed = blockOf(revision, EditedBody.at(revision, resource).resource);
  if (placed?.block.type === 'resource') return placed;
  throw cannotReplace(
    revision.original,
    `This is no resource in a .tf file of the source. ${replaceByHand}`,
    resource,
  );
}

/** A link that a runbook's own block makes is not made again with the schedule. This finds those that could not be read. */
function requireNoInlineLink(revision: Revision): void {
  const { original } = revision;
  const names = [addressOf(placedNow(revision, original.resource)), original.schedule.name];
  const runbook = revision.tree.modules
    .flatMap(({ resources }) => resources)
    .find(({ type, file, block }) => {
      const code = codeOf(file, block);
      return (
        type === 'azurerm_automation_runbook' &&
        code.includes('job_schedule') &&
        names.some((name) => code.includes(name))
      );
    });
  if (runbook) throw cannotReplace(original, wouldLoseLink(runbook.address));
}

/** The link's own instance of the schedule. A reference to them all would also replace the links of the others. */
function referenceFrom(revision: Revision, link: ResourceInstance): string {
  const { original, schedules } = revision;
  const address = addressOf(placedNow(revision, original.resource));
  if (!instanceKeyOf(original.resource.address)) return address;
  const place = writtenAt(EditedBody.at(revision, link).resource);
  const pairs = schedules.flatMap(({ resource, attached }) =>
    attached
      .filter((each) => writtenAt(each.resource) === place)
      .map((each) => [instanceKeyOf(resource.address), instanceKeyOf(each.resource.address)]),
  );
  if (pairs.every(([ofSchedule, ofLink]) => ofSchedule === ofLink))
    return address + ownIndex(placedNow(revision, link));
  if (pairs.every(([ofSchedule]) => ofSchedule === instanceKeyOf(original.resource.address)))
    return address + instanceKeyOf(original.resource.address);
  throw cannotReplace(
    original,
    `This link has other keys than its schedule, so it cannot be replaced with it. ${replaceByHand}`,
    link,
  );
}

function replaceLinkToo(revision: Revision, link: ResourceInstance): void {
  const placed = placedNow(revision, link);
  const reference = referenceFrom(revision, link);
  const written = lifecycleItems(placed, 'replace_triggered_by').map((item) => codeOf(placed.file, item));
  if (written.includes(reference) || written.includes(`${reference}.id`)) return;
  revision.perform((editor) =>
    editor.edit(placed.file, changeLifecycleList(placed, 'replace_triggered_by', { add: [reference] })),
  );
}

function requireImportable(session: EditSession, { tree, original }: Revision): void {
  const root = tree.at(original.root.path);
  if (root && !allowsAny(terraformRequirementOf(root)?.constraint, '>=1.5.0'))
    throw cannotReplace(
      original,
      `That takes Terraform 1.5, which required_version does not allow. ${replaceByHand}`,
    );
  if (session.inOtherEnvironments(original).length + session.standIns(original).length > 0)
    throw cannotReplace(original, triggerInEveryEnvironment);
}

/** A trigger on a start that comes from the clock would replace its schedule at every apply. */
function requireFixedStarts(session: EditSession, original: CodeSchedule): void {
  const other = session.everySchedule.find(
    ({ key, resource, start }) =>
      key !== original.key &&
      writtenAt(resource) === writtenAt(original.resource) &&
      start.source !== 'literal',
  );
  if (other)
    throw cannotReplace(
      original,
      `The same block makes ${other.schedule.name}, whose start is no fixed date. ${replaceByHand}`,
    );
}

/** Whether a change of its start replaces it already. */
export function hasTrigger(session: EditSession, code: CodeSchedule): boolean {
  const revision = session.revisionOf(code);
  const placed = blockOf(revision, revision.original.resource);
  return placed !== undefined && triggerOf(revision, placed) !== undefined;
}

/** Makes the next apply replace an azurerm Automation schedule whose start has changed, or refuses. */
export function replaceOnNewStart(session: EditSession, code: CodeSchedule): void {
  session.prepare(code, (revision) => {
    const { resource, attached } = revision.original;
    const obstacle = obstacleToReplacing(revision.original);
    if (obstacle) throw cannotReplace(revision.original, obstacle.reason, obstacle.at);
    requireNoInlineLink(revision);
    const links = groupBy(
      attached.map((each) => each.resource),
      writtenAt,
    );
    for (const [link] of links.values()) replaceLinkToo(revision, link);
    const existing = triggerOf(revision, placedNow(revision, resource));
    if (existing && !mayLackState(revision, resource, existing)) return;
    requireImportable(session, revision);
    if (!existing) {
      requireFixedStarts(session, revision.original);
      addTrigger(revision, placedNow(revision, resource), session.now);
    }
    const trigger = triggerOf(revision, placedNow(revision, resource));
    if (trigger) importTrigger(revision, EditedBody.at(revision, resource).resource, trigger);
  });
}
