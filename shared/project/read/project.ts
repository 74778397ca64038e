import { setTo } from '../../diagnostics/finding';
import { inProject, within, type Origin } from '../../diagnostics/origin';
import { automationAccountPattern } from '../../schedule/azure-names';
import { freezeAppliesTo } from '../../schedule/exceptions';
import { invalid, known, valueOf, type Field } from '../../schedule/field';
import type { Pair, Schedule } from '../../schedule/model';
import { rememberingEach, rememberingLast, rememberingLastOfEach } from '../../support/remember';
import { zoneYears } from '../../time/zone';
import { zoneTableVersion } from '../../time/zone-names';
import { folderOfSchedule, rootAt } from '../export-roots';
import type { AzureEntry, PlaceEntry, ProjectFile, ScheduleEntry } from '../schema';
import { readFreezes, type Freezes } from './exceptions';
import { readSchedule } from './schedule';
import { readReference } from './targets';
import { matching, readOptional, readRegion, readResourceGroup, readSubscription, readTags } from './values';

export const defaultHorizonYear = 2050;
/** Exported zone data begins with the year of the bundled table, so that it never depends on the clock. */
export const firstExportedYear: number = parseInt(zoneTableVersion);

/** What a schedule can set for itself. Null leaves it to the project. */
export interface AzurePlace {
  readonly resourceGroup: Field<string | null>;
  readonly location: Field<string | null>;
  readonly automationAccount: Field<string | null>;
}

/** Where the schedules are deployed. What is left out becomes an input of the exported code. */
export interface Azure extends AzurePlace {
  readonly subscriptionId: Field<string | null>;
  readonly resourceGroupExpression: Field<string | null>;
  readonly tags: readonly Field<Pair>[];
}

export interface Project extends Freezes {
  readonly file: ProjectFile;
  readonly azure: Azure;
  readonly horizonYear: Field<number>;
  readonly schedules: readonly Schedule[];
}

const readAccount = matching(
  automationAccountPattern,
  'is not an Automation account name. Use 6 to 50 letters, digits and inner hyphens.',
);

export function readPlace(entry: PlaceEntry, origin: Origin): AzurePlace {
  return {
    resourceGroup: readOptional(entry.resourceGroup, within(origin, 'resourceGroup'), readResourceGroup),
    location: readOptional(entry.location, within(origin, 'location'), readRegion),
    automationAccount: readOptional(
      entry.automationAccount,
      within(origin, 'automationAccount'),
      readAccount,
    ),
  };
}

/** The schedules that have an `azure` key of their own, by name. */
export function ownPlaces({ schedules }: ProjectFile): [name: string, place: AzurePlace][] {
  return schedules.flatMap(({ name, azure }, index): [string, AzurePlace][] =>
    azure ? [[name, readPlace(azure, inProject('schedules', index, 'azure'))]] : [],
  );
}

function readAzure(entry: AzureEntry): Azure {
  const at = (key: keyof AzureEntry): Origin => inProject('azure', key);
  return {
    subscriptionId: readOptional(entry.subscriptionId, at('subscriptionId'), readSubscription),
    ...readPlace(entry, inProject('azure')),
    resourceGroupExpression: readOptional(
      entry.resourceGroupExpression,
      at('resourceGroupExpression'),
      readReference,
    ),
    tags: readTags(entry.tags, at('tags')),
  };
}

/** The subscription that a root deploys its schedules to, if the project says. */
export function subscriptionOfRoot(folder: string | undefined, file: ProjectFile): string | undefined {
  const written = rootAt(folder, file)?.subscriptionId?.trim() || file.azure?.subscriptionId;
  return valueOf(readOptional(written, inProject(), readSubscription)) ?? undefined;
}

export const subscriptionOfSchedule = (entry: ScheduleEntry, file: ProjectFile): string | undefined =>
  subscriptionOfRoot(folderOfSchedule(entry, file), file);

function readHorizon(year: number): Field<number> {
  const origin = inProject('horizonYear');
  if (Number.isInteger(year) && year > firstExportedYear && year <= zoneYears.last)
    return known(year, origin);
  return invalid(
    year,
    origin,
    `The horizon must be a year from ${firstExportedYear + 1} to ${zoneYears.last}.`,
    [setTo(`Use ${defaultHorizonYear}`, origin, defaultHorizonYear)],
  );
}

// Edits share every entry that they do not touch, so a keystroke rereads one schedule.
const readScheduleOnce = rememberingLastOfEach(readSchedule);
const readFreezesOnce = rememberingLast(readFreezes);

const readAzureOnce = rememberingEach(readAzure);
const noAzure: AzureEntry = {};

/** What a schedule leaves unsaid about its place and tags, it has from the project. */
const withAzure = rememberingLastOfEach(
  (
    schedule: Schedule,
    entry: PlaceEntry | undefined,
    shared: Azure,
    subscription: string | undefined,
  ): Schedule => {
    const own = readPlace(entry ?? {}, within(schedule.origin, 'azure'));
    const first = (...fields: Field<string | null>[]): string | undefined =>
      fields.map((field) => (field.state === 'invalid' ? field.text : valueOf(field))).find(Boolean) ??
      undefined;
    const azure = {
      subscriptionId: subscription ?? first(shared.subscriptionId),
      resourceGroup: first(own.resourceGroup, shared.resourceGroupExpression, shared.resourceGroup),
      location: first(own.location, shared.location),
      automationAccount: first(own.automationAccount, shared.automationAccount),
    };
    return { ...schedule, azure, sharedTags: shared.tags };
  },
);

/** A schedule that no enforced freeze holds for keeps its identity when a freeze is edited. */
const withFreezes = rememberingLastOfEach((schedule: Schedule, enforced: Freezes['enforced']): Schedule => {
  const frozen = enforced.filter(({ freeze }) => freezeAppliesTo(freeze, schedule));
  return frozen.length > 0 ? { ...schedule, frozen } : schedule;
});

export function readProject(file: ProjectFile): Project {
  const freezes = readFreezesOnce(file.freezes, file.pausesUntil);
  const azure = readAzureOnce(file.azure ?? noAzure);
  return {
    file,
    azure,
    horizonYear: readHorizon(file.horizonYear ?? defaultHorizonYear),
    ...freezes,
    schedules: file.schedules.map((entry, index) =>
      withFreezes(
        withAzure(readScheduleOnce(entry, index), entry.azure, azure, subscriptionOfSchedule(entry, file)),
        freezes.enforced,
      ),
    ),
  };
}
