import { signatureOf } from '../../code/dialects/ids';
import { machineKindOf, type MachineKind } from '../../code/dialects/machines';
import { ownPlace } from '../../code/dialects/reading';
import { whereaboutsOf } from '../../code/read/whereabouts';
import type { Found, Root } from '../../code/resource-instance';
import { Unknown, type Datum } from '../../evaluate/datum';
import { datumAt, gap, isDatumObject, isSet, masked } from '../../evaluate/datum-paths';
import { operatingSystems, type OperatingSystem } from '../../schedule/services';
import type { JsonPath } from '../../support/json';
import { matchSpelling } from '../../support/spelling';
import type { ListedMachine } from './machine';

export interface CodeMachine {
  readonly machine: ListedMachine;
  readonly root: string;
  /** Tells its name from others, even where a part of it is unknown. */
  readonly signature: string;
}

const textOf = (datum: Datum): string | null => (masked(datum).includes(gap) ? null : masked(datum));

function systemOf({ body }: Found, kind: MachineKind): OperatingSystem | null {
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
const ignores = ({ ignoredChanges }: Found, name: string): boolean =>
  ignoredChanges.includes(name) || ignoredChanges.includes('all');

function tagsOf(found: Found): Pick<ListedMachine, 'tags' | 'unknownTags'> {
  const written = datumAt(found.body, ['tags']);
  const entries = Object.entries(isDatumObject(written) ? written : {});
  const ignored = found.ignoredChanges.flatMap((path) => /^tags\.(.+)/.exec(path)?.[1] ?? []);
  const unknown = entries.flatMap(([name, value]) => (textOf(value) === null ? [name] : []));
  return {
    tags: entries.flatMap(([name, value]) => (textOf(value) ? [{ name, value: masked(value) }] : [])),
    unknownTags:
      (written !== null && !isDatumObject(written)) || ignores(found, 'tags')
        ? 'rest'
        : [...unknown, ...ignored],
  };
}

function patchSettingsOf(
  found: Found,
  os: OperatingSystem | null,
): Pick<ListedMachine, 'patchMode' | 'bypassesSafetyChecks'> {
  const inArm = ['properties', 'osProfile', `${os ?? 'windows'}Configuration`, 'patchSettings'];
  const setting = (argument: string, path: JsonPath): string | null => {
    const datum = datumAt(found.body, found.kind === 'arm' ? [...inArm, ...path] : [argument]);
    return datum === null && ignores(found, argument) ? null : textOf(datum);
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

function machineOf(found: Found, kind: MachineKind): ListedMachine {
  const { subscriptionId, resourceGroup, location } = whereaboutsOf(found);
  const place = ownPlace(found.placeOf([]), found);
  const os = systemOf(found, kind);
  return {
    name: textOf(datumAt(found.body, ['name'])) || found.address,
    origin: { kind: 'code', ...place },
    source: 'code',
    id: null,
    type: kind.type,
    subscription: subscriptionId?.toLowerCase() ?? null,
    resourceGroup: resourceGroup ?? null,
    location: location ?? null,
    os,
    ...tagsOf(found),
    ...patchSettingsOf(found, os),
    resource: { address: found.address, place, form: kind.form },
  };
}

export function machinesInCode(roots: readonly Root[]): CodeMachine[] {
  return roots.flatMap((root) =>
    (root.machines?.().found ?? []).flatMap((found) => {
      const kind = machineKindOf(found.type);
      const signature = signatureOf(datumAt(found.body, ['name']));
      return kind ? [{ machine: machineOf(found, kind), root: root.path, signature }] : [];
    }),
  );
}
