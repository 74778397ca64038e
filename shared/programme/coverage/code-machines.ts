import { ownPlace } from '../../code/dialects/field-reader';
import { signatureOf } from '../../code/dialects/ids';
import { machineKindOf, type MachineKind } from '../../code/dialects/machines';
import { subscriptionOf } from '../../code/read/subscription';
import { whereaboutsOf } from '../../code/read/whereabouts';
import type { ResourceInstance, Root } from '../../code/resource-instance';
import { Unknown, type Datum } from '../../evaluate/datum';
import { datumAt, gap, isDatumObject, isSet, masked } from '../../evaluate/datum-paths';
import { operatingSystems, type OperatingSystem } from '../../schedule/services';
import { groupBy } from '../../support/collections';
import type { JsonPath } from '../../support/json';
import { rememberingEach } from '../../support/remember';
import { matchSpelling } from '../../support/spelling';
import type { ListedMachine } from './machine';

export interface CodeMachine {
  readonly machine: ListedMachine;
  /** The key of its root in each environment that has it so. */
  readonly roots: readonly string[];
  /** Tells its name from others, even where a part of it is unknown. */
  readonly signature: string;
}

const textOf = (datum: Datum): string | null => (masked(datum).includes(gap) ? null : masked(datum));

function systemOf({ body }: ResourceInstance, kind: MachineKind): OperatingSystem | null {
  const named = [
    ['storage_os_disk', 0, 'os_type'],
    ['properties', 'storageProfile', 'osDisk', 'osType'],
    ['properties', 'osType'],
  ]
    .map((path) => matchSpelling(masked(datumAt(body, path)), operatingSystems))
    .find(Boolean);
  const isConfigured = (os: OperatingSystem): boolean =>
    [[`os_profile_${os}_config`], ['properties', 'osProfile', `${os}Configuration`]].some((path) => {
      const block = datumAt(body, path);
      return isDatumObject(block) || (isSet(block) && !(block instanceof Unknown));
    });
  return kind.os ?? named ?? operatingSystems.find(isConfigured) ?? null;
}

/** What Terraform ignores is set by someone else, such as a policy. */
const ignores = ({ ignoredChanges }: ResourceInstance, name: string): boolean =>
  ignoredChanges.includes(name) || ignoredChanges.includes('all');

function tagsOf(resource: ResourceInstance): Pick<ListedMachine, 'tags' | 'unknownTags'> {
  const written = datumAt(resource.body, ['tags']);
  const entries = Object.entries(isDatumObject(written) ? written : {});
  const ignored = resource.ignoredChanges.flatMap((path) => /^tags\.(.+)/.exec(path)?.[1] ?? []);
  const unknown = entries.flatMap(([name, value]) => (textOf(value) === null ? [name] : []));
  return {
    tags: entries.flatMap(([name, value]) => (textOf(value) ? [{ name, value: masked(value) }] : [])),
    unknownTags:
      (written !== null && !isDatumObject(written)) || ignores(resource, 'tags')
        ? 'rest'
        : [...unknown, ...ignored],
  };
}

function patchSettingsOf(
  resource: ResourceInstance,
  os: OperatingSystem | null,
): Pick<ListedMachine, 'patchMode' | 'bypassesSafetyChecks'> {
  const inArm = ['properties', 'osProfile', `${os ?? 'windows'}Configuration`, 'patchSettings'];
  const setting = (argument: string, path: JsonPath): string | null => {
    const datum = datumAt(resource.body, resource.kind === 'arm' ? [...inArm, ...path] : [argument]);
    return datum === null && ignores(resource, argument) ? null : textOf(datum);
  };
  const bypass = setting('bypass_platform_safety_checks_on_user_schedule_enabled', [
    'automaticByPlatformSettings',
    'bypassPlatformSafetyChecksOnUserSchedule',
  ]);
  return {
    patchMode: setting('patch_mode', ['patchMode']),
    bypassesSafetyChecks: bypass === null ? null : bypass.toLowerCase() === 'true',
  };
}

function machineOf(resource: ResourceInstance, kind: MachineKind, root: Root): ListedMachine {
  const { resourceGroup, location } = whereaboutsOf(resource);
  const place = ownPlace(resource.placeOf([]), resource);
  const os = systemOf(resource, kind);
  return {
    name: textOf(datumAt(resource.body, ['name'])) || resource.address,
    origin: { kind: 'code', ...place },
    source: 'code',
    id: null,
    type: kind.type,
    subscription: subscriptionOf(resource, root) ?? null,
    resourceGroup: resourceGroup ?? null,
    location: location ?? null,
    os,
    ...tagsOf(resource),
    ...patchSettingsOf(resource, os),
    resource: { address: resource.address, place, form: kind.form },
  };
}

const machinesOf = rememberingEach((root: Root) =>
  (root.machines?.().resources ?? []).flatMap((resource) => {
    const kind = machineKindOf(resource.type);
    if (!kind) return [];
    const [machine, signature] = [
      machineOf(resource, kind, root),
      signatureOf(datumAt(resource.body, ['name'])),
    ];
    return [{ machine, signature, root, digest: JSON.stringify([root.path, signature, machine]) }];
  }),
);

/** A machine that reads the same in several environments of its root counts once. */
export function machinesInCode(roots: readonly Root[]): CodeMachine[] {
  const same = groupBy(roots.flatMap(machinesOf), ({ digest }) => digest);
  return Array.from(same.values(), (all) => ({
    machine: all[0].machine,
    signature: all[0].signature,
    roots: all.map(({ root }) => root.key),
  }));
}
