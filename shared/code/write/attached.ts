import type { CodeSchedule } from '../code-schedule';
import type { Found } from '../resource-instance';
import { Body, refusal, type Revision, type Subject } from './revision';

// The assignments and the runbook link, which are resources of their own.

export function attachedAs({ attached }: CodeSchedule, field: string): Found[] {
  return attached.filter((each) => each.field[0] === field).map(({ found }) => found);
}

/** The last key in an address: `prod` of `module.window["prod"].azurerm_x.this`. */
export function instanceKeyOf({ address }: Found): string | undefined {
  return [...address.matchAll(/\["([^"\\]*)"\]/g)].at(-1)?.[1];
}

/** Duplicates a resource, or a call that makes it, and gives the resource's copy. */
export function copyOf(revision: Revision, original: Found, label: string, call?: Found): Found {
  const known = new Set(revision.found.map(({ address }) => address));
  revision.perform((call ?? Body.at(revision, original).found).duplicate(label));
  const copies = revision.found.filter(({ address, type }) => type === original.type && !known.has(address));
  if (copies[0] && copies.length === 1) return copies[0];
  throw refusal(
    original.placeOf([]),
    `A copy of this would make ${copies.length} resources rather than one. Add it in the code.`,
  );
}

/** The resource that gives a field, or an item of one, as it is now. */
export function attachedBody(subject: Subject, field: string, index: number): Body {
  // Its address may hold the very value that is being changed, so it goes by its position.
  return new Body(subject.revision, () => {
    const found = attachedAs(subject.current, field)[index];
    if (found) return found;
    throw subject.body.refusal([], `The change would take one of its ${field} off the schedule.`);
  });
}
