import { isKnown } from '../../schedule/field';
import type { Schedule } from '../../schedule/model';
import { groupBy } from '../../support/collections';
import { refusal } from '../../support/user-error';
import { applyTextEdits, replaceCode } from '../../syntax/hcl/edit';
import { liftedCode } from '../../syntax/hcl/layout';
import { quote } from '../../syntax/hcl/print';
import { argumentOf, blocksOf, codeOf } from '../../syntax/hcl/query';
import { traversalsBelow } from '../../syntax/hcl/references';
import type { Instant } from '../../time/calendar';
import type { CodeSchedule } from '../code-schedule';
import { outermost, type ResourceInstance } from '../resource-instance';
import { attachedAs, attachedBody, copyOf, instanceKeyOf } from './attached';
import { addBelow, blockOf, freeLabel } from './blocks';
import { withParents } from './effects';
import { copyInTemplate } from './in-template';
import { EditedBody, EditedSchedule, type Revision } from './revision';
import { detachTrigger } from './start-trigger';
import { writeName, writeSchedule } from './write';

// A schedule as a whole, with the resources that are attached to it.

/** The module calls that make the schedule and no other, from the innermost out. */
export function ownCalls({ original, schedules }: Revision): ResourceInstance[] {
  const others = schedules
    .filter(({ key }) => key !== original.key)
    .flatMap(({ resource }) => withParents(resource));
  const shared = new Set(others.map(({ address }) => address));
  return withParents(original.resource.parent).filter(
    ({ kind, address }) => kind === 'module' && !shared.has(address),
  );
}

/** The call at this address around the schedule, as it is now. */
export function callNow(revision: Revision, call: ResourceInstance): ResourceInstance {
  const { resource } = EditedBody.at(revision, revision.original.resource);
  return withParents(resource).find(({ address }) => address === call.address) ?? call;
}

export const writtenAt = ({ placeOf }: ResourceInstance): string => JSON.stringify(placeOf([]));

/** With `mc-${each.key}`, the copy named `mc-staging` has the key `staging`. */
function keyFor({ resource, schedule }: CodeSchedule, name: string): string | undefined {
  const key = instanceKeyOf(resource);
  const at = key ? schedule.name.lastIndexOf(key) : -1;
  if (!key || at < 0) return undefined;
  const [before, after] = [schedule.name.slice(0, at), schedule.name.slice(at + key.length)];
  const fits = name.startsWith(before) && name.endsWith(after) && name.length > before.length + after.length;
  return fits ? name.slice(before.length, name.length - after.length) : undefined;
}

/** Copies a block that refers to the schedule by its address, and turns those references to the schedule's copy. */
function copyBlockOf(link: ResourceInstance, copy: EditedSchedule): void {
  const { revision, current } = copy;
  const [address, twinAddress] = [
    outermost(revision.original.resource).address,
    outermost(current.resource).address,
  ];
  const placed =
    address !== twinAddress && !link.parent && blockOf(revision, EditedBody.at(revision, link).resource);
  const label = placed && placed.block.labels[1];
  if (!placed || !label) return;
  const { file, block } = placed;
  const references = traversalsBelow(block).flatMap(({ start, steps }) =>
    steps
      .filter(({ end }) => codeOf(file, { start, end }) === address)
      .flatMap(({ end }) => replaceCode(file, { start, end }, twinAddress)),
  );
  if (references.length === 0) return;
  const name = freeLabel(revision, `${current.schedule.name}_${label.value}`);
  const edited = applyTextEdits(file, [...replaceCode(file, label, quote(name)), ...references]);
  const twin = blocksOf(edited).find(({ start }) => start === block.start);
  if (twin) revision.perform((editor) => editor.edit(file, addBelow(placed, liftedCode(edited, twin))));
}

/** Gives the copy the original's machines, scopes and runbook, where the same loop or call has not done so. */
export function copyAttached(copy: EditedSchedule, wanted: Schedule, now: Instant): void {
  const { original } = copy.revision;
  const links = original.attached.map(({ resource }) => resource);
  const copyLink = original.root.language === 'arm' ? copyInTemplate : copyBlockOf;
  if (copy.current.attached.length === 0)
    for (const [link] of groupBy(links, writtenAt).values()) copyLink(link, copy);
  if (copy.current.schedule.scopes.length === 0) return writeSchedule(copy, wanted, now);
  // A scope's name must be unique in its subscription.
  for (const [index, link] of attachedAs(original, 'scopes').entries()) {
    const [body, scope] = [attachedBody(copy, 'scopes', index), wanted.scopes[index]];
    if (scope && isKnown(scope) && body.get(['name']) === link.body['name'])
      body.set(['name'], `${wanted.name}-${scope.value.name}`);
  }
  writeSchedule(copy, { ...wanted, scopes: copy.current.schedule.scopes }, now);
}

/** For a copied block whose name comes from a variable, which the original must keep. */
function writeNameInPlace(copy: EditedSchedule, name: string): void {
  const { revision, current, layout } = copy;
  const isAlone = !current.resource.parent && !current.resource.address.endsWith(']');
  const placed = isAlone ? blockOf(revision, current.resource) : undefined;
  const value = placed && argumentOf(placed.block, String(layout.name[0]));
  if (placed && value)
    revision.perform((editor) => editor.edit(placed.file, replaceCode(placed.file, value, quote(name))));
  else writeName(copy, name);
}

export function duplicateSchedule(revision: Revision, name: string): EditedSchedule {
  const { original } = revision;
  const withLabel = (label: string, call?: ResourceInstance) => (): EditedSchedule => {
    const { address } = copyOf(revision, original.resource, label, call && callNow(revision, call));
    const copy = revision.schedules.find(({ resource }) => resource.address === address);
    if (!copy)
      throw refusal(original.resource.placeOf([]), 'The copy could not be read. Make it in the code.');
    detachTrigger(revision, copy);
    const subject = new EditedSchedule(revision, copy);
    if (copy.schedule.name !== name) writeNameInPlace(subject, name);
    if (
      !revision.schedules.some(
        ({ key, schedule }) => key === original.key && schedule.name === original.schedule.name,
      )
    )
      throw refusal(
        original.resource.placeOf(['name']),
        'A copy would share its name with the original. Make it in the code.',
      );
    return subject;
  };
  const [asKey, asLabel] = [withLabel(keyFor(original, name) ?? name), withLabel(freeLabel(revision, name))];
  const isKeyed = instanceKeyOf(original.resource) !== undefined || original.root.language === 'arm';
  const [first, second] = isKeyed ? [asKey, asLabel] : [asLabel, asKey];
  const asCalls = ownCalls(revision).map((call) => withLabel(freeLabel(revision, name), call));
  return revision.firstOf([first, second, ...asCalls]);
}
