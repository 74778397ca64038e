import { checkMember, checkProject } from '../checks/check';
import type { CodeSchedule } from '../code/code-schedule';
import { copiesOf } from '../code/read/copies';
import { isError } from '../diagnostics/finding';
import { ModuleTree, type Source } from '../modules/tree/tree';
import { parseProject } from '../project/parse';
import { defaultHorizonYear, readProject } from '../project/read/project';
import { kindOf, type AdoptionWay, type ProjectFile, type ScheduleEntry } from '../project/schema';
import { listOrNothing } from '../project/spell';
import { emptyProject, freeName } from '../project/templates';
import { plainName } from '../schedule/azure-names';
import { withoutDateEnding } from '../schedule/extra-runs';
import { differences } from '../schedule/fields/compare';
import { scheduleFields, type FieldName } from '../schedule/fields/table';
import { fileAndLine } from '../support/place';
import { quoted } from '../support/words';
import type { Instant } from '../time/calendar';
import { zoneYears } from '../time/zone';
import { Adopter, checkAdoptable, obstacleToAdopting } from './adopt';
import { ownPlace, sharedAzure } from './azure';
import { eventsLeftBehind } from './events';
import { defaultProvider, providerNameOf, subscriptionOf, usesOtherProvider } from './providers';
import { isBoundToRoot, layoutFor, type Carried } from './roots';
import { ImportedSecrets } from './secrets';
import { importSettings, obstacleToImporting } from './settings';
import { importTargets, type Note } from './targets';
import { noteExtras } from './tasks';
import { noteUnseenLinks } from './unseen-links';

export interface ImportOptions {
  readonly adopt: AdoptionWay | null;
  /** A project to add the schedules to. Its own values stay. */
  readonly into?: ProjectFile;
  /** A schedule that `into` holds already, value for value, is not added again. Its gaps are still listed. */
  readonly skipsHeld?: boolean;
  /** With it, a machine that a module creates is named by that module's output. */
  readonly source?: Source;
  /** Where the project file will be, from the top of the source. */
  readonly folder?: string;
}

export interface NotCarried {
  /** Its name in the project. For one that is left out, its name in the code. */
  readonly schedule: string;
  readonly message: string;
  /** The whole schedule is missing from the project. */
  readonly isLeftOut: boolean;
  /** What the user can do in its place. */
  readonly todo?: string;
}

export interface Imported {
  readonly file: ProjectFile;
  readonly notCarried: readonly NotCarried[];
  /** About the project as a whole. */
  readonly notes: readonly string[];
}

function placeOf({ resource }: CodeSchedule): string {
  return fileAndLine(resource.placeOf([]));
}

/** A schedule whose name is unknown goes by its address. */
export const nameOf = ({ schedule: { name }, unknowns }: CodeSchedule): string =>
  unknowns.has('name') ? plainName(name) : name;

/** As it would be read back, which settles the order of its keys. */
const textOf = (entry: ScheduleEntry): string =>
  JSON.stringify(parseProject(JSON.stringify({ ...emptyProject(entry.name), schedules: [entry] })).file);

const isOwnToExtraRun = (name: FieldName): boolean =>
  name === 'name' || scheduleFields[name].decidesRuns === 'dates';

/** The extra runs that differ from their schedule in nothing but their time, and so need no entry of their own. */
function plainCopiesOf(code: CodeSchedule, all: readonly CodeSchedule[], now: Instant): CodeSchedule[] {
  const isWhole = withoutDateEnding(code.schedule.name) === code.schedule.name;
  if (!isWhole || obstacleToImporting(code, now) !== undefined) return [];
  return copiesOf(code, all).filter(
    ({ schedule }) => schedule.dropsOut && differences(code.schedule, schedule).every(isOwnToExtraRun),
  );
}

function whereIn({ root, environment }: CodeSchedule): string {
  const places = [
    root.path === '.' ? [] : `in ${root.path}`,
    environment === undefined ? [] : `with ${environment}`,
  ].flat();
  return places.length > 0 ? `, ${places.join(' ')},` : '';
}

/** Why each of these schedules is left out. */
type Obstacles = ReadonlyMap<CodeSchedule, string>;

/** The schedules that a project's checks would refuse for something that their code is not at fault for. */
function refusedIn(file: ProjectFile, carried: readonly Carried[], now: Instant): Obstacles {
  const byName = new Map(carried.map(({ code, entry }) => [entry.name, code]));
  const obstacles = new Map<CodeSchedule, string>();
  for (const { code: rule, schedule = '', message } of checkProject(readProject(file), now).filter(isError)) {
    const code = byName.get(schedule);
    const own = code && checkMember({ schedule: code.schedule, code }, now);
    if (code && !own?.some((finding) => isError(finding) && finding.code === rule) && !obstacles.has(code))
      obstacles.set(code, `A project would have the error ${rule}. ${message}`);
  }
  return obstacles;
}

/** An Automation schedule cannot start after the exported zone data ends. */
function horizonFor(entries: readonly ScheduleEntry[]): number | undefined {
  const isLate = (entry: ScheduleEntry): boolean =>
    kindOf(entry) !== 'update-manager' && parseInt(entry.start) >= defaultHorizonYear;
  return entries.some(isLate) ? zoneYears.last : undefined;
}

/** A project of the schedules that have no obstacle, or more obstacles. */
function attemptImport(
  name: string,
  schedules: readonly CodeSchedule[],
  { adopt, into = emptyProject(name), skipsHeld = false, source, folder = '.' }: ImportOptions,
  found: Obstacles,
  now: Instant,
): Imported | Obstacles {
  const notCarried: NotCarried[] = [];
  // A copy that is adopted must stay a schedule, as only that can take over its resources.
  const extraRuns = new Map(
    schedules.map((code) => [code, adopt ? [] : plainCopiesOf(code, schedules, now)]),
  );
  const folded = new Set([...extraRuns.values()].flat());
  const carried = schedules.filter((code) => {
    if (folded.has(code)) return false;
    const obstacle =
      found.get(code) ?? obstacleToImporting(code, now) ?? (adopt ? obstacleToAdopting(code) : undefined);
    if (obstacle === undefined) return true;
    const message = `It is left out (${placeOf(code)}). ${obstacle}${adopt ? ' Keep its code, or Terraform destroys it.' : ''}`;
    notCarried.push({ schedule: code.schedule.name, message, isLeftOut: true });
    return false;
  });

  const tree = source && new ModuleTree(source);
  // A Terragrunt unit has a state, and no module of its own to export into.
  const isUnit = ({ root }: CodeSchedule): boolean =>
    root.language === 'terraform' && tree !== undefined && !tree.at(root.path);
  const azure = sharedAzure(carried, into.azure);
  const taken = new Set(into.schedules.map((entry) => entry.name.toLowerCase()));
  const wanted = [...taken, ...carried.map(nameOf)];
  const secrets = new ImportedSecrets(into, carried, skipsHeld);
  const entryOf = (code: CodeSchedule, name: string, note: Note): ScheduleEntry => {
    // The calls of an earlier export are at the right addresses already.
    const adopter =
      adopt && code.dialect !== 'own-wrapper'
        ? new Adopter(adopt, code, code.root.language === 'terraform' && !isUnit(code))
        : null;
    return secrets.carry(code, {
      ...importSettings(code, now, note),
      extraRuns: listOrNothing((extraRuns.get(code) ?? []).map(({ entry }) => entry.start)),
      name,
      ...importTargets(code, { name, adopter, tree, note }),
      azure: ownPlace(azure, code, note),
      adopt: adopter?.schedule(),
    });
  };
  const events = eventsLeftBehind(schedules);
  const held = new Set(skipsHeld ? into.schedules.map(textOf) : []);
  const isHeld = (entry: ScheduleEntry): boolean => held.size > 0 && held.has(textOf(entry));
  const namesakes = new Map<CodeSchedule, string>();
  const all = carried.map((code): Carried => {
    const own = nameOf(code);
    const clashes = taken.has(own.toLowerCase()) && !isHeld(entryOf(code, own, () => undefined));
    const entryName = clashes ? freeName(own, [...wanted, ...taken]) : own;
    taken.add(entryName.toLowerCase());
    const note: Note = (message, todo) =>
      void notCarried.push({ schedule: entryName, message, isLeftOut: false, ...(todo && { todo }) });
    if (entryName !== own) {
      note(
        `Another schedule is named ${quoted(own)}, so the one at ${placeOf(code)}${whereIn(code)} is renamed.`,
      );
      if (
        adopt &&
        carried.some(
          (other) => nameOf(other).toLowerCase() === own.toLowerCase() && other.root.path !== code.root.path,
        )
      )
        namesakes.set(
          code,
          `Another root has a schedule of this name, and a new name would replace it in Azure. Adopt it into a project of its own, with --root ${code.root.path}.`,
        );
    }
    const entry = entryOf(code, entryName, note);
    noteExtras(code, note);
    noteUnseenLinks(code, entry, note);
    if (adopt && isUnit(code))
      note(
        `The state of the Terragrunt unit ${code.root.path} holds it, so the export imports it.`,
        'Once the export is applied, run terragrunt state rm for the schedule and its assignments, and then take them out of the unit.',
      );
    for (const message of events.bySchedule.get(code) ?? []) note(message);
    return { code, entry };
  });
  if (namesakes.size > 0) return namesakes;
  const stranded = adopt ? checkAdoptable(adopt, all) : [];
  const added = all.filter(({ entry }) => !isHeld(entry));
  const hasNewGroup = azure.resourceGroupExpression !== into.azure?.resourceGroupExpression;
  const isEmbedded = hasNewGroup || all.some(({ entry }) => isBoundToRoot(entry));
  const inUnits = isEmbedded ? carried.filter(isUnit) : [];
  const noModule =
    'The export must go into a root module, for the machines or resources of your own code, and a Terragrunt unit has none.';
  if (inUnits.length > 0) return new Map(inUnits.map((code) => [code, noModule]));
  const layout = layoutFor(added, into, folder, isEmbedded);
  if (layout.obstacles.size > 0) return layout.obstacles;
  for (const { code, entry } of all) {
    const keepsProvider = isEmbedded && providerNameOf(code.resource) !== defaultProvider;
    if (keepsProvider || subscriptionOf(code) || !usesOtherProvider(code, tree)) continue;
    const message =
      "Its code chooses a provider whose subscription is not known, and an export uses the default one. If their subscriptions differ, set the subscriptionId of the project or of the schedule's root.";
    notCarried.push({ schedule: entry.name, message, isLeftOut: false });
  }

  const place = { subscriptionId: layout.subscriptionId, ...azure };
  const entries = added.map(({ entry }) => entry);
  const { schedules: existing, ...settings } = into;
  const written = {
    ...settings,
    azure: Object.values(place).some(Boolean) ? place : undefined,
    horizonYear: into.horizonYear ?? horizonFor(entries),
    export: layout.export,
    secrets: listOrNothing(secrets.names),
    schedules: [...existing, ...entries],
  };
  // Through text, so that it is as it will be read back: checked, and with no undefined value.
  const { file } = parseProject(JSON.stringify(written));
  const refused = refusedIn(file, added, now);
  if (refused.size > 0) return refused;
  for (const address of stranded) {
    const message =
      'It is not adopted, and its block makes others that are. Once that block is deleted, it stays in Azure and nothing manages it.';
    notCarried.push({ schedule: address, message, isLeftOut: true });
  }
  return { file, notCarried, notes: [...layout.notes, ...events.others, ...secrets.notes] };
}

/**
 * A project from schedules in code. Nothing is invented or dropped without a line in `notCarried`, and the project
 * has no error that the code has not.
 */
export function importProject(
  name: string,
  schedules: readonly CodeSchedule[],
  options: ImportOptions,
  now: Instant,
): Imported {
  // Leaving one schedule out changes the names, places and roots of the others.
  for (let found: Obstacles = new Map(); ;) {
    const result = attemptImport(name, schedules, options, found, now);
    if ('file' in result) return result;
    found = new Map([...found, ...result]);
  }
}
