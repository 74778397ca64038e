import { refusal } from '../../support/user-error';
import type { CodeSchedule } from '../code-schedule';
import type { ResourceInstance } from '../resource-instance';
import { EditedBody, type EditedSchedule, type Revision } from './revision';

// The assignments and the runbook link, which are resources of their own.

export function attachedAs({ attached }: CodeSchedule, field: string): ResourceInstance[] {
  return attached.filter((each) => each.field[0] === field).map(({ resource }) => resource);
}

/** The last key in an address: `prod` of `module.window["prod"].azurerm_x.this`. */
export function instanceKeyOf({ address }: ResourceInstance): string | undefined {
  return [...address.matchAll(/\["([^"\\]*)"\]/g)].at(-1)?.[1];
}

/** Duplicates a resource, or a call that makes it, and gives the resource's copy. */
export function copyOf(
  revision: Revision,
  original: ResourceInstance,
  label: string,
  call?: ResourceInstance,
): ResourceInstance {
  const known = new Set(revision.resources.map(({ address }) => address));
  revision.perform((call ?? EditedBody.at(revision, original).resource).duplicate(label));
  const copies = revision.resources.filter(
    ({ address, type }) => type === original.type && !known.has(address),
  );
  if (copies[0] && copies.length === 1) return copies[0];
  throw refusal(
    original.placeOf([]),
    `A copy of this would make ${copies.length} resources rather than one. Add it in the code.`,
  );
}

/** The resource that gives a field, or an item of one, as it is now. */
export function attachedBody(subject: EditedSchedule, field: string, index: number): EditedBody {
  // Its address may hold the very value that is being changed, so it goes by its position.
  return new EditedBody(subject.revision, () => {
    const resource = attachedAs(subject.current, field)[index];
    if (resource) return resource;
    throw subject.body.refusal([], `The change would take one of its ${field} off the schedule.`);
  });
}
