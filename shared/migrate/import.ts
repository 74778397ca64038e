import type { CodeSchedule } from '../code/code-schedule';
import { copiesOf } from '../code/read/copies';
import { ModuleTree, type Source } from '../modules/tree/tree';
import { adoptionsIn } from '../project/adoption';
import { parseProject } from '../project/parse';
import type { AdoptionWay, ProjectFile, ScheduleEntry } from '../project/schema';
import { listOrNothing } from '../project/spell';
import { emptyProject, freeName } from '../project/templates';
import { plainName } from '../schedule/azure-names';
import { withoutDateEnding } from '../schedule/extra-runs';
import { differences } from '../schedule/fields/compare';
import { scheduleFields, type FieldName } from '../schedule/fields/table';
import { unique } from '../support/collections';
import { joinPath, routeBetween } from '../support/paths';
import { fileAndLine } from '../support/place';
import { UserError } from '../support/user-error';
import { quoted } from '../support/words';
import type { Instant } from '../time/calendar';
import { Adopter, checkAdoptable, obstacleToAdopting } from './adopt';
import { ownPlace, sharedAzure } from './azure';
import { eventsLeftBehind } from './events';
import { usesOtherProvider } from './providers';
import { ImportedSecrets } from './secrets';
import { importSettings, obstacleToImporting } from './settings';
import { importTargets, type Note } from './targets';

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
const nameOf = ({ schedule: { name }, unknowns }: CodeSchedule): string =>
  unknowns.has('name') ? plainName(name) : name;

const hasExpression = ({ machines = [] }: ScheduleEntry): boolean =>
  machines.some((machine) => typeof machine !== 'string' && machine.expression !== undefined);

/** As it would be read back, which settles the order of its keys. */
const textOf = (entry: ScheduleEntry): string =>
  JSON.stringify(parseProject(JSON.stringify({ ...emptyProject(entry.name), schedules: [entry] })).file);

function embeddedIn(root: string, folder: string): { settings: ProjectFile['export']; note: string } {
  const out = joinPath(routeBetween(folder, root));
  const note = 'The project refers to your own code, so it is set to export into that root module.';
  // A project may only name a folder within its own.
  if (folder.startsWith('..') || out.startsWith('..'))
    return {
      settings: { layout: 'embed' },
      note: `${note} That is outside its folder, so give it to export with --out.`,
    };
  return { settings: { layout: 'embed', out }, note };
}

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

/** An export inside a root is deployed with each of its environments, and each would then get all the schedules. */
function requireOneEnvironment({ root }: CodeSchedule, carried: readonly CodeSchedule[]): void {
  const names = unique(carried.flatMap((code) => (code.root.path === root.path ? [code.environment] : [])));
  if (names.length > 1)
    throw new UserError(
      `These schedules refer to other resources of their root, so one project can hold only one of its environments. Choose it with --var-file, such as ${names.find(Boolean)}.`,
    );
}

/** A project from schedules in code. Nothing is invented or dropped without a line in `notCarried`. */
export function importProject(
  name: string,
  schedules: readonly CodeSchedule[],
  { adopt, into = emptyProject(name), skipsHeld = false, source, folder = '.' }: ImportOptions,
  now: Instant,
): Imported {
  const notCarried: NotCarried[] = [];
  // A copy that is adopted must stay a schedule, as only that can take over its resources.
  const extraRuns = new Map(
    schedules.map((code) => [code, adopt ? [] : plainCopiesOf(code, schedules, now)]),
  );
  const folded = new Set([...extraRuns.values()].flat());
  const carried = schedules.filter((code) => {
    if (folded.has(code)) return false;
    const obstacle = obstacleToImporting(code, now) ?? (adopt ? obstacleToAdopting(code) : undefined);
    if (obstacle === undefined) return true;
    const message = `It is left out (${placeOf(code)}). ${obstacle}${adopt ? ' Keep its code, or Terraform destroys it.' : ''}`;
    notCarried.push({ schedule: code.schedule.name, message, isLeftOut: true });
    return false;
  });

  const tree = source && new ModuleTree(source);
  const azure = sharedAzure(carried, into.azure);
  const hasOneRoot = unique(carried.map(({ root }) => root.path)).length === 1;
  const taken = new Set(into.schedules.map((entry) => entry.name.toLowerCase()));
  const wanted = [...taken, ...carried.map(nameOf)];
  const secrets = new ImportedSecrets(into, carried, skipsHeld);
  const entryOf = (code: CodeSchedule, name: string, note: Note): ScheduleEntry => {
    // The calls of an earlier export are at the right addresses already.
    const adopter = adopt && code.dialect !== 'own-wrapper' ? new Adopter(adopt, code) : null;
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
  const entries = carried.map((code): ScheduleEntry => {
    const own = nameOf(code);
    const clashes = taken.has(own.toLowerCase()) && !isHeld(entryOf(code, own, () => undefined));
    const entryName = clashes ? freeName(own, [...wanted, ...taken]) : own;
    taken.add(entryName.toLowerCase());
    const note = (message: string): void =>
      void notCarried.push({ schedule: entryName, message, isLeftOut: false });
    if (entryName !== own)
      note(
        `Another schedule is named ${quoted(own)}, so the one at ${placeOf(code)}${whereIn(code)} is renamed.`,
      );
    const entry = entryOf(code, entryName, note);
    for (const message of events.bySchedule.get(code) ?? []) note(message);
    if (tree && usesOtherProvider(code, tree))
      note(
        "Its code chooses a provider, and an export uses the default one. If their subscriptions differ, set azure.subscriptionId and its scopes' subscriptions, and export a root module of its own.",
      );
    if (!hasOneRoot && hasExpression(entry))
      note(`It has machines that only ${code.root.path} can refer to, so the export must go there.`);
    return entry;
  });
  for (const address of adopt ? checkAdoptable(adopt, entries, carried) : []) {
    const message =
      'It is not adopted, and its block makes others that are. Once that block is deleted, it stays in Azure and nothing manages it.';
    notCarried.push({ schedule: address, message, isLeftOut: true });
  }

  // Expressions and old addresses mean something only in the root module that they come from.
  const bound = carried.find((code, index) => {
    const entry = entries[index] ?? code.entry;
    const hasOldAddress = adoptionsIn(entry).some((each) => each.adopt.from);
    return (
      azure.resourceGroupExpression !== into.azure?.resourceGroupExpression ||
      hasExpression(entry) ||
      hasOldAddress
    );
  });
  if (bound) requireOneEnvironment(bound, carried);
  const embedding = bound && embeddedIn(bound.root.path, folder);
  const { schedules: existing, ...settings } = into;
  const file = {
    ...settings,
    azure: Object.values(azure).some(Boolean) ? azure : undefined,
    export: embedding ? { ...into.export, ...embedding.settings } : into.export,
    secrets: listOrNothing(secrets.names),
    schedules: [...existing, ...entries.filter((entry) => !isHeld(entry))],
  };
  // Through text, so that it is as it will be read back: checked, and with no undefined value.
  return {
    file: parseProject(JSON.stringify(file)).file,
    notCarried,
    notes: [...(embedding ? [embedding.note] : []), ...events.others, ...secrets.notes],
  };
}
