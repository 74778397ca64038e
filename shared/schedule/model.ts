import type { Origin } from '../diagnostics/origin';
import type { Day, WallTime } from '../time/calendar';
import type { Zone } from '../time/zone';
import type { Assumption } from './assumptions';
import type { MachineId } from './azure-names';
import type { ScheduleEvent } from './events';
import type { Skip } from './exceptions';
import type { Field } from './field';
import type { Stretch } from './freeze';
import type { Recurrence } from './recurrence';
import type { MachineType, OperatingSystem, ScheduleKind, TagOperator } from './services';

export type Machine = { readonly location: string | null } & (
  | ({ readonly by: 'id' } & MachineId)
  | {
      readonly by: 'expression';
      readonly type: MachineType;
      readonly key: string;
      readonly expression: string;
    }
);

export interface Scope {
  readonly name: string;
  /** The whole name of an assignment that was made before the project was. */
  readonly assignmentName?: string;
  /** Empty for the subscription that holds the schedule. */
  readonly subscriptions: readonly string[];
  readonly resourceGroups: readonly string[];
  readonly locations: readonly string[];
  readonly osTypes: readonly OperatingSystem[];
  /** Never empty. A scope that does not filter by type has both. */
  readonly machineTypes: readonly MachineType[];
  readonly tags: readonly { readonly name: string; readonly values: readonly string[] }[];
  readonly tagOperator: TagOperator;
}

export interface Pair {
  readonly name: string;
  readonly value: string;
}

export interface Runbook {
  readonly name: string;
  readonly parameters: readonly Pair[];
  /** The hybrid worker group, or null to run in Azure. */
  readonly runOn: string | null;
}

/** What to install on one operating system. The lists hold KB numbers or package masks. */
export interface Updates {
  readonly os: OperatingSystem;
  readonly origin: Origin;
  readonly classifications: readonly Field<string>[];
  readonly include: readonly Field<string>[];
  readonly exclude: readonly Field<string>[];
}

/** Where a schedule is deployed. A part that is left out is not known, or is an input of the export. */
export type Whereabouts = Readonly<
  Partial<Record<'subscriptionId' | 'resourceGroup' | 'location' | 'automationAccount', string>>
>;

/** A schedule as it was read, from wherever it is written. Previews, checks and views all take this. */
export interface Schedule {
  readonly origin: Origin;
  readonly name: string;
  readonly kind: ScheduleKind;
  readonly ring: string | null;
  readonly description: string;
  readonly zone: Field<Zone>;
  readonly startDate: Field<Day>;
  /** Minutes after midnight. */
  readonly timeOfDay: Field<number>;
  readonly end: Field<WallTime | null>;
  readonly durationMinutes: Field<number | null>;
  readonly recurrence: Field<Recurrence>;
  readonly reboot: Field<string>;
  readonly patchMode: Field<'User'>;
  readonly updates: readonly Updates[];
  readonly machines: readonly Field<Machine>[];
  readonly scopes: readonly Field<Scope>[];
  /** Only a project can say that a policy, the portal or another repository assigns its machines. */
  readonly isAssignedElsewhere?: boolean;
  readonly runbook: Field<Runbook | null>;
  readonly tags: readonly Field<Pair>[];
  /** The project's tags, which all of its schedules carry. */
  readonly sharedTags?: readonly Field<Pair>[];
  readonly azure?: Whereabouts;
  /** Each part that takes over an existing resource, with the resource that it names. */
  readonly adopted?: readonly Pair[];
  /** Only a project's schedules have events. */
  readonly events?: readonly Field<ScheduleEvent>[];
  readonly skipRuns?: readonly Field<Skip>[];
  readonly extraRuns?: readonly Field<WallTime>[];
  /** For each skipped run that was moved, the extra run that takes its place. */
  readonly movedRuns?: Readonly<Record<string, string>>;
  /** The freezes that are enforced on it. */
  readonly frozen?: readonly Stretch[];
  readonly applyHours?: Field<number>;
  /** In code whose start a pause has moved: the start that it had before. */
  readonly unmovedStart?: WallTime;
  /** What the reading of its code rests on, and so every run. */
  readonly assumed?: readonly Assumption[];
  /** Only code and files saved from Azure can say so. */
  readonly isDisabled?: boolean;
  /** Its code leaves it out once its last run is over, so nothing tries to create it after that. */
  readonly dropsOut?: true;
}

export const updatesFor = ({ updates }: Schedule, os: OperatingSystem): Updates | undefined =>
  updates.find((each) => each.os === os);

export const installsNothing = ({ classifications, include }: Updates): boolean =>
  classifications.length + include.length === 0;

/** The systems that get updates. A schedule that has none for any is an error, and counts as written. */
export function systemsWithUpdates({ updates }: Schedule): OperatingSystem[] {
  const useful = updates.filter((each) => !installsNothing(each));
  return (useful.length > 0 ? useful : updates).map(({ os }) => os);
}

/** Tells one machine of a schedule from another. */
export function machineIdentity(machine: Machine): string {
  return machine.by === 'id' ? machine.id.toLowerCase() : machine.key;
}

/** The one type of machine that a scope takes in, if it leaves out the other. */
export const soleTypeOf = ({ machineTypes }: Scope): MachineType | undefined =>
  machineTypes.length === 1 ? machineTypes[0] : undefined;

/** The name of a scope's assignment, which must be unique in its subscription. */
export function assignmentName(scheduleName: string, scope: Scope): string {
  return scope.assignmentName ?? `${scheduleName}-${scope.name}`;
}

/** The subscriptions in which a scope has an assignment. Undefined is the schedule's own, where that is not known. */
export function subscriptionsOf(
  { subscriptions }: Scope,
  { azure }: Schedule,
): readonly (string | undefined)[] {
  return subscriptions.length > 0 ? subscriptions : [azure?.subscriptionId];
}
