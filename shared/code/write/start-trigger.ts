import { changeLifecycleList, lifecycleItems } from '../../modules/tree/lifecycle';
import { isRepeated, type Module, type Placed } from '../../modules/tree/module';
import { folderOf } from '../../support/paths';
import { refusal } from '../../support/user-error';
import { removeItem, replaceCode } from '../../syntax/hcl/edit';
import { quote } from '../../syntax/hcl/print';
import { argumentOf, blocksOf, codeOf } from '../../syntax/hcl/query';
import { asTraversal, keysOf } from '../../syntax/hcl/references';
import type { Expression } from '../../syntax/hcl/syntax';
import { minuteMs, type Instant } from '../../time/calendar';
import { isoInUtc } from '../../time/format';
import type { CodeSchedule } from '../code-schedule';
import { outermost, type ResourceInstance } from '../resource-instance';
import { addBelow, blockOf, freeLabel, instanceKeyOf, withoutInstanceKey } from './blocks';
import type { Revision } from './revision';

// The terraform_data resource that makes Terraform replace an Automation schedule when its start changes.

export interface Trigger extends Placed {
  readonly label: string;
  /** Its item in the schedule's `replace_triggered_by`. */
  readonly reference: Expression;
  /** The start, if it is written here and the schedule takes it from here, as we arrange it. */
  readonly start: Expression | undefined;
}

const moduleOf = ({ tree }: Revision, { file }: Placed): Module | undefined => tree.at(folderOf(file.path));

const codeOfArgument = ({ file, block }: Placed, name: string): string | undefined => {
  const value = argumentOf(block, name);
  return value && codeOf(file, value);
};

/** One that gives the schedule its start, or one that repeats the start's expression. */
export function triggerOf(revision: Revision, schedule: Placed): Trigger | undefined {
  const start = codeOfArgument(schedule, 'start_time');
  const resources = moduleOf(revision, schedule)?.resources ?? [];
  const triggers = lifecycleItems(schedule, 'replace_triggered_by').flatMap((reference): Trigger[] => {
    const [type, label] = keysOf(asTraversal(reference));
    const found = resources.find((each) => each.type === type && each.name === label);
    if (found?.type !== 'terraform_data') return [];
    const givesStart = start === `${codeOf(schedule.file, reference)}.triggers_replace`;
    const written = givesStart ? argumentOf(found.block, 'triggers_replace') : undefined;
    return [{ file: found.file, block: found.block, label: found.name, reference, start: written }];
  });
  const repeatsStart = (trigger: Trigger): boolean =>
    ['triggers_replace', 'input'].some((name) => start && codeOfArgument(trigger, name)?.includes(start));
  return triggers.find((trigger) => trigger.start ?? repeatsStart(trigger));
}

/** How a block of the same repetition names its partner's instance. */
export function ownIndex({ block }: Placed): string {
  if (argumentOf(block, 'for_each')) return '[each.key]';
  return argumentOf(block, 'count') ? '[count.index]' : '';
}

/**
 * The postcondition stops a late plan, which would delete the schedule and fail to create it. The block's other
 * instances get a trigger too, and are not replaced, so a start from before `since` passes.
 */
function triggerCode(schedule: Placed, label: string, start: string, since: Instant | undefined): string {
  const repetition = ['for_each', 'count'].flatMap((name) => {
    const code = codeOfArgument(schedule, name);
    return code === undefined ? [] : `  ${name} = ${code}\n\n`;
  });
  const isAhead = 'timecmp(self.triggers_replace, timeadd(self.input, "10m")) > 0';
  const isOlder = since && `timecmp(self.triggers_replace, ${quote(isoInUtc(since))}) < 0`;
  return `# The schedule's start. A change replaces the schedule, because azurerm drops the days in an update in place.
resource "terraform_data" ${quote(label)} {
${repetition.join('')}  triggers_replace = ${start}
  input            = plantimestamp()

  lifecycle {
    ignore_changes = [input]

    postcondition {
      condition     = ${isOlder ? `${isAhead} || ${isOlder}` : isAhead}
      error_message = "Automation would refuse to create the schedule again with a start that has passed. Give it a later one."
    }
  }
}`;
}

export function addTrigger(revision: Revision, schedule: Placed, now: Instant): void {
  const { file, block } = schedule;
  const start = argumentOf(block, 'start_time');
  if (!start) throw refusal(revision.original.resource.placeOf([]), 'An override file gives this its start.');
  const label = freeLabel(revision, `${block.labels[1]?.value ?? ''}_start`);
  const reference = `terraform_data.${label}${ownIndex(schedule)}`;
  const isShared = revision.original.resource.parent !== null || isRepeated(schedule);
  const since = isShared ? now + 10 * minuteMs : undefined;
  const edits = [
    ...replaceCode(file, start, `${reference}.triggers_replace`),
    ...changeLifecycleList(schedule, 'replace_triggered_by', { add: [reference] }),
    ...addBelow(schedule, triggerCode(schedule, label, codeOf(file, start), since)),
  ];
  revision.perform((editor) => editor.edit(file, edits));
}

/** The address of the trigger's instance that belongs to this instance of the schedule. */
const instanceFor = ({ address }: ResourceInstance, label: string): string =>
  withoutInstanceKey(address).replace(/azurerm_automation_schedule\.[\w-]+$/, `terraform_data.${label}`) +
  instanceKeyOf(address);

function importsIn({ tree, original }: Revision): (Placed & { readonly to: string })[] {
  return (tree.at(original.root.path)?.files ?? []).flatMap((file) =>
    blocksOf(file, 'import').map((block) => ({
      file,
      block,
      to: codeOfArgument({ file, block }, 'to') ?? '',
    })),
  );
}

/** Where some instance of the trigger is imported, the others may not have been applied either. */
export function mayLackState(revision: Revision, resource: ResourceInstance, { label }: Trigger): boolean {
  const targets = importsIn(revision).map(({ to }) => to);
  return (
    !targets.includes(instanceFor(resource, label)) &&
    targets.some((to) => to.includes(`terraform_data.${label}`))
  );
}

/** A trigger that is only being created fires nothing. One that is imported is empty, and so differs. */
export function importTrigger(revision: Revision, resource: ResourceInstance, trigger: Trigger): void {
  const above = resource.parent ? blockOf(revision, outermost(resource)) : trigger;
  if (!above)
    throw refusal(outermost(resource).placeOf([]), 'An import block can only be added to a .tf file.');
  const code = `# Terraform ignores a trigger that it has yet to create. Remove this block once it is applied.
import {
  to = ${instanceFor(resource, trigger.label)}
  id = "start"
}`;
  revision.perform((editor) => editor.edit(above.file, addBelow(above, code)));
}

export function scheduleAndTrigger(revision: Revision, code: CodeSchedule): [Placed, Trigger] | [] {
  const resource = code.dialect === 'azurerm-automation' && revision.find(code.resource.address);
  const schedule = resource && blockOf(revision, resource);
  const trigger = schedule && triggerOf(revision, schedule);
  return schedule && trigger ? [schedule, trigger] : [];
}

/** A copied block must not be replaced when its original's start changes. */
export function detachTrigger(revision: Revision, copy: CodeSchedule): void {
  const [schedule, trigger] = scheduleAndTrigger(revision, copy);
  const [original] = scheduleAndTrigger(revision, revision.original);
  if (
    !schedule ||
    !trigger ||
    (original?.file.path === schedule.file.path && original.block.start === schedule.block.start)
  )
    return;
  const start = argumentOf(schedule.block, 'start_time');
  const edits = [
    ...(start && trigger.start ? replaceCode(schedule.file, start, codeOf(trigger.file, trigger.start)) : []),
    ...changeLifecycleList(schedule, 'replace_triggered_by', { remove: [trigger.reference] }),
  ];
  revision.perform((editor) => editor.edit(schedule.file, edits));
}

/**
 * Does something that may take the original's address away. Terraform refuses an import into an instance
 * that is not there, and a trigger that nothing refers to is litter.
 */
export function mindingTrigger<Result>(revision: Revision, action: () => Result): Result {
  const { original } = revision;
  const [, trigger] = scheduleAndTrigger(revision, original);
  const result = action();
  if (!trigger?.start || revision.find(original.resource.address)) return result;
  const stale = importsIn(revision).find(({ to }) => to === instanceFor(original.resource, trigger.label));
  const remove = ({ file, block }: Placed): void =>
    revision.perform((editor) => editor.edit(file, removeItem(file, block, true)));
  if (stale) remove(stale);
  const module = moduleOf(revision, trigger);
  const left = module?.resources.find(({ address }) => address === `terraform_data.${trigger.label}`);
  if (left && !module?.files.some(({ text }) => text.includes(left.address))) remove(left);
  return result;
}
