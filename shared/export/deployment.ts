import { formatTraits, type Target } from '../project/export-formats';
import { providersOf } from '../project/export-roots';
import {
  defaultHorizonYear,
  ownPlaces,
  subscriptionOfRoot,
  type AzurePlace,
  type Project,
} from '../project/read/project';
import type { ProjectFile } from '../project/schema';
import { completeSchedule, entryNameOf, type CompleteSchedule } from '../schedule/complete';
import { knownValues, valueOf } from '../schedule/field';
import type { Machine, Pair } from '../schedule/model';
import { sortedBy } from '../support/collections';
import { extraRunsOf } from './extra-runs';

/** File contents by path, with forward slashes, relative to the export folder. */
export type ExportedFiles = ReadonlyMap<string, string>;

/** What an export knows besides the project. */
export interface ExportSetting {
  /** Earlier exports had scopes in these. Each keeps its provider, without which its last scope cannot be destroyed. */
  readonly keptSubscriptions?: readonly string[];
  /** An earlier export used azapi, which must stay until what it made is destroyed. */
  readonly keepsAzapi?: boolean;
  /** Where the root module finds the modules. It begins with `./` or `../`. */
  readonly modulesFolder?: string;
  /** From the machine list, by the machine's ID in lower case. */
  readonly machineRegions?: ReadonlyMap<string, string>;
  /** Of the root, where it is not the project's. */
  readonly subscriptionId?: string | undefined;
  readonly providers?: Deployment['providers'];
}

/** What the emitters take: plain values only, and no clock. */
export interface Deployment {
  readonly name: string;
  readonly azure: {
    readonly subscriptionId: string | null;
    readonly resourceGroup: string | null;
    readonly resourceGroupExpression: string | null;
    readonly location: string | null;
    readonly automationAccount: string | null;
    readonly tags: readonly Pair[];
  };
  /** Of the schedules that are deployed elsewhere, by name. See `placedFor`. */
  readonly places: ReadonlyMap<string, AzurePlace>;
  /** The group is one schedule's own, and so has a lookup of its own. */
  readonly isOtherGroup?: boolean;
  /** The names that a text may refer to. */
  readonly secrets: ReadonlySet<string>;
  readonly horizonYear: number;
  readonly keptSubscriptions: readonly string[];
  readonly keepsAzapi: boolean;
  /** The user's own azurerm providers that embedded code is given, by subscription. */
  readonly providers: ReadonlyMap<string, string>;
  readonly modulesFolder: string;
  /** By name, so that reordering the project changes no file. Each is followed by the copies that make its extra runs. */
  readonly schedules: readonly CompleteSchedule[];
}

function located(machine: Machine, { machineRegions }: ExportSetting): Machine {
  const listed = machine.by === 'id' ? machineRegions?.get(machine.id.toLowerCase()) : undefined;
  return { ...machine, location: machine.location ?? listed ?? null };
}

/** What the project says of one root. Only azurerm code in the user's own root module can take their providers. */
export function settingOfRoot(folder: string | undefined, file: ProjectFile, target: Target): ExportSetting {
  const takesProviders = target.layout === 'embed' && formatTraits[target.format].provider === 'azurerm';
  return {
    subscriptionId: subscriptionOfRoot(folder, file),
    ...(takesProviders && { providers: providersOf(folder, file) }),
  };
}

/** For schedules that the checks found no error in. */
export function deploymentOf(project: Project, setting: ExportSetting = {}): Deployment {
  const { file, azure, horizonYear, schedules } = project;
  const complete = sortedBy(schedules, ({ name }) => name.toLowerCase()).flatMap((schedule) => {
    const values = completeSchedule(schedule);
    if (!values) throw new Error(`The schedule ${schedule.name} has a field without a value`);
    const machines = values.machines.map((machine) => located(machine, setting));
    const original = { ...values, machines };
    return [original, ...extraRunsOf(schedule, original)];
  });
  return {
    name: file.name,
    azure: {
      subscriptionId: setting.subscriptionId ?? valueOf(azure.subscriptionId) ?? null,
      resourceGroup: valueOf(azure.resourceGroup) ?? null,
      resourceGroupExpression: valueOf(azure.resourceGroupExpression) ?? null,
      location: valueOf(azure.location) ?? null,
      automationAccount: valueOf(azure.automationAccount) ?? null,
      tags: knownValues(azure.tags),
    },
    places: new Map(ownPlaces(file)),
    secrets: new Set(file.secrets),
    horizonYear: valueOf(horizonYear) ?? defaultHorizonYear,
    keptSubscriptions: setting.keptSubscriptions ?? [],
    keepsAzapi: setting.keepsAzapi ?? false,
    providers: setting.providers ?? new Map(),
    modulesFolder: setting.modulesFolder ?? './modules',
    schedules: complete,
  };
}

/** The deployment as one schedule sees it, with its own group, region and account in place of the project's. */
export function placedFor(schedule: CompleteSchedule, deployment: Deployment): Deployment {
  const { azure, places } = deployment;
  const own = places.get(entryNameOf(schedule));
  if (!own) return deployment;
  const resourceGroup = valueOf(own.resourceGroup) ?? azure.resourceGroup;
  const isOtherGroup = resourceGroup !== azure.resourceGroup;
  return {
    ...deployment,
    isOtherGroup,
    azure: {
      ...azure,
      resourceGroup,
      resourceGroupExpression: isOtherGroup ? null : azure.resourceGroupExpression,
      location: valueOf(own.location) ?? azure.location,
      automationAccount: valueOf(own.automationAccount) ?? azure.automationAccount,
    },
  };
}

/** The project's tags and the schedule's. The schedule's win, whatever their letter case. */
export function tagsFor(schedule: CompleteSchedule, { azure }: Deployment): Pair[] {
  return [...new Map([...azure.tags, ...schedule.tags].map((tag) => [tag.name.toLowerCase(), tag])).values()];
}
