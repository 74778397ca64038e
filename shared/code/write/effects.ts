import type { Source } from '../../modules/tree/tree';
import { rememberingEach } from '../../support/remember';
import type { CodeSchedule } from '../code-schedule';
import { contentOf } from '../read/content';
import { restOfRoot, RootReader } from '../read/root-reader';
import { runbookHolding } from '../read/terraform/inline-links';
import type { ResourceInstance, Root } from '../resource-instance';
import { unreadCallOf } from '../unseen-links';

// What a change does to the rest of the code.

// The body counts too, because a field that is unknown in part can change without its entry changing.
const stateOf = rememberingEach(({ entry, resource }: CodeSchedule): string =>
  contentOf([{ ...entry, ring: null }, resource.body]),
);

/** The schedules that changed or appeared, as they are after, and those that vanished, as they were. */
export function schedulesMoved(
  before: readonly CodeSchedule[],
  after: readonly CodeSchedule[],
): CodeSchedule[] {
  const were = new Map(before.map((code) => [code.key, code]));
  const keys = new Set(after.map(({ key }) => key));
  return [
    ...after.filter((code) => {
      const was = were.get(code.key);
      return was !== code && (!was || stateOf(was) !== stateOf(code));
    }),
    ...before.filter(({ key }) => !keys.has(key)),
  ];
}

export const withParents = (resource: ResourceInstance | null): ResourceInstance[] =>
  resource ? [resource, ...withParents(resource.parent)] : [];

/** The usual reading is at hand, so only the rest of the root is worked out here. */
function resourcesOf(source: Source, root: Root): ResourceInstance[] {
  const all = [new RootReader(source).read(root).root, restOfRoot(source, root)].flatMap(
    (each) => each?.resources ?? [],
  );
  const holders = new Set(all.map(({ parent }) => parent?.address));
  return all.filter(({ address, isAtHand }) => !isAtHand && !holders.has(address));
}

/** The addresses of the root's resources that change, appear or go, and are no part of these schedules. */
export function otherResourcesChanged(
  [before, after]: readonly [Source, Source],
  root: Root,
  schedules: readonly CodeSchedule[],
): Record<'changed' | 'added' | 'removed', string[]> {
  const parts = schedules.flatMap((code) => [
    unreadCallOf(code) ?? code.resource,
    ...code.attached.map((each) => each.resource),
  ]);
  const own = new Set(parts.flatMap(withParents).flatMap((part) => [part.address, runbookHolding(part)]));
  const ofSchedules = new Set(schedules.map(({ resource }) => resource.address));
  const isOther = (resource: ResourceInstance): boolean =>
    !own.has(resource.address) && !withParents(resource).some(({ address }) => ofSchedules.has(address));
  const othersIn = (source: Source): Map<string, string> =>
    new Map(
      resourcesOf(source, root)
        .filter(isOther)
        .map(({ address, body }) => [address, contentOf(body)]),
    );
  const [old, fresh] = [othersIn(before), othersIn(after)];
  return {
    changed: [...fresh.keys()].filter(
      (address) => old.has(address) && old.get(address) !== fresh.get(address),
    ),
    added: [...fresh.keys()].filter((address) => !old.has(address)),
    removed: [...old.keys()].filter((address) => !fresh.has(address)),
  };
}

/** What has no use by itself: values in the state, telemetry, and a resource's lock, roles and assignments. */
const trappings =
  /(^|\.)(terraform_data|(time|random|null|modtm)_\w+|azurerm_(management_lock|role_assignment|maintenance_assignment_\w+))\.[^.]+$/;

/** A schedule is never worth a machine or a database that happens to be in the same module. */
export function firstOfSubstance(addresses: readonly string[]): string | undefined {
  return addresses.find((address) => !trappings.test(address.replace(/\[[^[\]]*\]$/, '')));
}
