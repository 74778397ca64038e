import type { Origin } from '../diagnostics/origin';
import type { Unknown } from '../evaluate/datum';
import type { ScheduleEntry } from '../project/schema';
import type { Schedule, Whereabouts } from '../schedule/model';
import type { Place } from '../support/place';
import type { Zone } from '../time/zone';
import type { ResourceInstance, Root } from './resource-instance';

/** The form in which a schedule is written. */
export type Dialect =
  | 'azurerm-maintenance'
  | 'azurerm-automation'
  | 'azurerm-update'
  | 'arm-maintenance'
  | 'arm-automation'
  | 'arm-update'
  | 'verified-module'
  | 'community-module'
  | 'own-wrapper';

/** `clock` is the current time where it shows in every plan. `other` can neither drift nor go stale, as far as we know. */
export type StartSource = 'literal' | 'stored' | 'clock' | 'missing' | 'other';

/** A start whose UTC offset is not its zone's. All in minutes, and the times from midnight. */
export interface OffsetMismatch {
  readonly zone: Zone;
  readonly offset: number;
  readonly written: number;
  /** On the zone's clock. There are two where the season of an unknown start date decides. */
  readonly runsAt: readonly number[];
}

export interface StartFacts {
  /** Where the start is written. That of an unknown field is where the knowledge ends. */
  readonly origin: Origin;
  readonly source: StartSource;
  readonly mismatch: OffsetMismatch | null;
  /** The code lists its pauses and moves the start by itself, as an export does. */
  readonly movesItself?: boolean;
  /** An export wrote it, so the next one would undo an edit. */
  readonly isExported?: boolean;
}

/** A secret that a schedule's description, tags or runbook parameters refer to. */
export interface CodeSecret {
  /** The same object wherever its root uses this secret. */
  readonly value: Unknown;
  readonly usedAt: Place;
}

/** A schedule that lives in Terraform or ARM. */
export interface CodeSchedule {
  /** Unique in the source, and the same after an edit of any value. */
  readonly key: string;
  readonly root: Root;
  /** That of its root, unless it reads the same in all of them, or owes nothing to the only one. */
  readonly environment: string | undefined;
  /** Where it is listed once for several environments, its reading in each. It has the key and root of the first. */
  readonly alike?: readonly CodeSchedule[];
  readonly dialect: Dialect;
  readonly resource: ResourceInstance;
  /** What its machines, scopes and runbook were read from. Each has the field that it gave. */
  readonly attached: readonly {
    readonly resource: ResourceInstance;
    readonly field: readonly [string, number?];
  }[];
  /** The policy assignments that give it machines. They are read, and neither edited nor imported. */
  readonly policies: readonly ResourceInstance[];
  readonly schedule: Schedule;
  readonly start: StartFacts;
  /** As a project file would spell it. An unknown field is left out, or is empty where the file requires it. */
  readonly entry: ScheduleEntry;
  /** The subscription, group, region and account that it is deployed to, as far as they are known. */
  readonly azure: Whereabouts;
  /** By field of the entry: what could not be worked out. */
  readonly unknowns: ReadonlyMap<string, Unknown>;
  /** By the names that its texts refer to them by. */
  readonly secrets: ReadonlyMap<string, CodeSecret>;
  /** What the code sets and a project cannot hold, such as pre and post tasks. A sentence each. */
  readonly extras: readonly string[];
}

/** The schedule as it is read in each environment that it stands for. */
export const readingsOf = (code: CodeSchedule): readonly CodeSchedule[] => code.alike ?? [code];

/** Those that tell it from a namesake. It has none if it is the same in all. */
export const environmentsNamed = (code: CodeSchedule): string[] =>
  code.environment === undefined ? [] : readingsOf(code).flatMap(({ environment }) => environment ?? []);

/** For a sentence: "mc-prod", or "mc-prod of env/prod.tfvars". */
export const nameWithEnvironment = ({ schedule, environment }: CodeSchedule): string =>
  environment === undefined ? schedule.name : `${schedule.name} of ${environment}`;
