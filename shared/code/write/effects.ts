import { Unknown } from '../../evaluate/datum';
import { masked } from '../../evaluate/datum-paths';
import type { Source } from '../../modules/tree/tree';
import type { CodeSchedule } from '../code-schedule';
import { readArmRoots } from '../read/arm/roots';
import { filesOf } from '../read/files';
import { readTerraformRoots } from '../read/terraform/roots';
import type { ResourceInstance, Root, RootInputs } from '../resource-instance';

// What a change does to the rest of the code.

/** Without the places of unknown values, which shift when a line is added above them. A null is no value. */
export const contentOf = (value: unknown): string =>
  JSON.stringify(value, (_, inner: unknown) =>
    inner instanceof Unknown ? masked(inner) : (inner ?? undefined),
  );

// The body counts too, because a field that is unknown in part can change without its entry changing.
const stateOf = ({ entry, resource }: CodeSchedule): string =>
  contentOf([{ ...entry, ring: null }, resource.body]);

/** The schedules that changed or appeared, as they are after, and those that vanished, as they were. */
export function schedulesMoved(
  before: readonly CodeSchedule[],
  after: readonly CodeSchedule[],
): CodeSchedule[] {
  const states = new Map(before.map((code) => [code.key, stateOf(code)]));
  const keys = new Set(after.map(({ key }) => key));
  return [
    ...after.filter((code) => states.get(code.key) !== stateOf(code)),
    ...before.filter(({ key }) => !keys.has(key)),
  ];
}

export const withParents = (resource: ResourceInstance | null): ResourceInstance[] =>
  resource ? [resource, ...withParents(resource.parent)] : [];

function resourcesOf(
  source: Source,
  inputsOf: (root: string) => RootInputs,
  root: Root,
): Map<string, string> {
  const read = root.language === 'terraform' ? readTerraformRoots : readArmRoots;
  const [whole] = read(filesOf(source).files, inputsOf, () => true, root.path);
  const holders = new Set(whole?.resources.map(({ parent }) => parent?.address));
  const resources =
    whole?.resources.filter(({ address, isAtHand }) => !isAtHand && !holders.has(address)) ?? [];
  return new Map(resources.map(({ address, body }) => [address, contentOf(body)]));
}

/** The addresses of the root's resources that change, appear or go, and are no part of these schedules. */
export function otherResourcesChanged(
  [before, after]: readonly [Source, Source],
  inputsOf: (root: string) => RootInputs,
  root: Root,
  schedules: readonly CodeSchedule[],
): Record<'changed' | 'added' | 'removed', string[]> {
  const parts = schedules.flatMap(({ resource, attached }) => [
    resource,
    ...attached.map((each) => each.resource),
  ]);
  const own = new Set(parts.flatMap(withParents).map(({ address }) => address));
  const insides = schedules.map(({ resource }) => `${resource.address}.`);
  const [old, fresh] = [resourcesOf(before, inputsOf, root), resourcesOf(after, inputsOf, root)];
  const others = (resources: ReadonlyMap<string, string>): string[] =>
    [...resources.keys()].filter(
      (address) => !own.has(address) && !insides.some((each) => address.startsWith(each)),
    );
  return {
    changed: others(fresh).filter((address) => old.has(address) && old.get(address) !== fresh.get(address)),
    added: others(fresh).filter((address) => !old.has(address)),
    removed: others(old).filter((address) => !fresh.has(address)),
  };
}

/** What has no use by itself: values in the state, telemetry, and a resource's lock, roles and assignments. */
const trappings =
  /(^|\.)(terraform_data|(time|random|null|modtm)_\w+|azurerm_(management_lock|role_assignment|maintenance_assignment_\w+))\.[^.]+$/;

/** A schedule is never worth a machine or a database that happens to be in the same module. */
export function firstOfSubstance(addresses: readonly string[]): string | undefined {
  return addresses.find((address) => !trappings.test(address.replace(/\[[^[\]]*\]$/, '')));
}
