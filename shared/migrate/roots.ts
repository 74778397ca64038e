import type { CodeSchedule } from '../code/code-schedule';
import { withOwnLinks } from '../code/own-links';
import { adoptionsIn } from '../project/adoption';
import { folderOfRoot, homeProvider, isRootFolder, modulesFolder, topFolder } from '../project/export-roots';
import { subscriptionOfRoot } from '../project/read/project';
import type { ExportRootEntry, ProjectFile, ScheduleEntry } from '../project/schema';
import { groupBy, unique } from '../support/collections';
import { folderOf, joinPath, routeBetween } from '../support/paths';
import { sameIgnoringCase } from '../support/spelling';
import { UserError } from '../support/user-error';
import { firstFreeName, listInWords } from '../support/words';
import { defaultProvider, providerNameOf, subscriptionOf, subscriptionOfProvider } from './providers';

// Which root of the export takes each imported schedule. A root deploys its schedules to one subscription.

export interface Carried {
  readonly code: CodeSchedule;
  readonly entry: ScheduleEntry;
}

/** The schedules that one root module deploys through one provider. Templates go together by subscription. */
interface Home {
  /** Of the root module. */
  readonly path: string | undefined;
  readonly subscriptionId: string | undefined;
  readonly provider: string;
  readonly members: Carried[];
}

export interface Layout {
  readonly export: ProjectFile['export'];
  /** The project's, where all its roots have the same. */
  readonly subscriptionId: string | undefined;
  /** Why these schedules can go to no root. */
  readonly obstacles: ReadonlyMap<CodeSchedule, string>;
  readonly notes: readonly string[];
}

const hasExpression = ({ machines = [] }: ScheduleEntry): boolean =>
  machines.some((machine) => typeof machine !== 'string' && machine.expression !== undefined);

/** Expressions and old addresses mean something only in the root module that they come from. */
export const isBoundToRoot = (entry: ScheduleEntry): boolean =>
  hasExpression(entry) || adoptionsIn(entry).some(({ adopt }) => adopt.from);

/** The largest first. Code that names no subscription goes with the only one that its neighbours name. */
function homesOf(carried: readonly Carried[]): Home[] {
  const pathOf = ({ root }: CodeSchedule): string | undefined =>
    root.language === 'terraform' ? root.path : undefined;
  const neighbours = groupBy(carried, ({ code }) => `${pathOf(code)} ${providerNameOf(code.resource)}`);
  const homes = [...neighbours.values()].flatMap((together) => {
    const [sole, other] = unique(together.flatMap(({ code }) => subscriptionOf(code) ?? []));
    const bySubscription = groupBy(together, ({ code }) => (other ? subscriptionOf(code) : sole));
    return Array.from(bySubscription, ([subscriptionId, members]): Home => {
      const [{ code }] = members;
      return { path: pathOf(code), subscriptionId, provider: providerNameOf(code.resource), members };
    });
  });
  return homes.sort((a, b) => b.members.length - a.members.length);
}

/** An export inside a root is deployed with each of its environments, and each would then get all the schedules. */
function requireOneEnvironment({ members }: Home): void {
  const names = unique(members.map(({ code }) => code.environment));
  if (names.length > 1)
    throw new UserError(
      `These schedules refer to other resources of their root, so one project can hold only one of its environments. Choose it with --var-file, such as ${names.find(Boolean)}.`,
    );
}

/** The providers of the user's root that an embedded export needs, by subscription. */
function providersOf({ members, provider, subscriptionId }: Home): Record<string, string> | undefined {
  const ofScopes = members
    .flatMap(({ code }) => withOwnLinks(code).attached)
    .flatMap(({ resource, field }) => {
      const id = field[0] === 'scopes' && resource.kind === 'terraform' && subscriptionOfProvider(resource);
      const name = providerNameOf(resource);
      return id && id !== subscriptionId && name !== provider ? [[id, name] as const] : [];
    });
  const all = [...(provider === defaultProvider ? [] : [[homeProvider, provider] as const]), ...ofScopes];
  return all.length > 0 ? Object.fromEntries(all) : undefined;
}

const isWithin = (folder: string, path: string): boolean => !routeBetween(folder, path).startsWith('..');
const pathFrom = (folder: string, path: string): string => joinPath(routeBetween(folder, path));

function folderAround(paths: readonly string[]): string {
  let folder = paths[0] ?? topFolder;
  while (!paths.every((path) => isWithin(folder, path))) folder = folderOf(folder);
  return folder;
}

/** A folder of a new root that is named after the old one. */
function folderLike(path: string): string {
  const names = path.split('/').map((name) => name.replace(/[^\w.-]+/g, '-').replace(/^\W+|\W+$/g, ''));
  const folder = joinPath(names.filter(Boolean).join('/'));
  return isRootFolder(folder) ? folder : folder.replace(new RegExp(`^${modulesFolder}`, 'i'), 'roots');
}

/** Those that the project has. Without a list, its schedules are in the export folder itself. */
function rootsIn({ export: settings, schedules }: ProjectFile): ExportRootEntry[] {
  if (settings?.roots?.length) return settings.roots;
  return schedules.length > 0 ? [{ folder: topFolder, schedules: schedules.map(({ name }) => name) }] : [];
}

export const mayBeSame = (a: string | undefined, b: string | undefined): boolean =>
  !a || !b || sameIgnoringCase(a, b);

/** `folders` has the folder that a home must go to. Any other joins a root of the project, or gets a new one. */
function withRoots(
  homes: readonly Home[],
  into: ProjectFile,
  folders: ReadonlyMap<Home, string>,
  base: string,
): Pick<Layout, 'export' | 'subscriptionId'> {
  const isEmbedded = folders.size > 0;
  const [first, second] = homes;
  const own = subscriptionOfRoot(undefined, into);
  if (!second && !into.export?.roots?.length && mayBeSame(first?.subscriptionId, own)) {
    const providers = isEmbedded && first ? providersOf(first) : undefined;
    return {
      export: providers ? { ...into.export, providers } : into.export,
      subscriptionId: first?.subscriptionId,
    };
  }
  const [sole, other] = unique(homes.map(({ subscriptionId }) => subscriptionId));
  const isShared =
    homes.every(({ subscriptionId }) => subscriptionId) && !other && into.schedules.length === 0;
  const subscriptionId = own ?? (isShared ? sole : undefined);
  const existing = rootsIn(into);
  const roots = [...existing];
  for (const home of homes) {
    const fits = (root: ExportRootEntry): boolean =>
      isEmbedded
        ? folderOfRoot(root) === folders.get(home)
        : mayBeSame(home.subscriptionId, subscriptionOfRoot(folderOfRoot(root), into));
    const at = existing.findIndex(fits);
    const isTaken = (folder: string): boolean =>
      roots.some((root) => sameIgnoringCase(folderOfRoot(root), folder));
    const like = folderLike(pathFrom(base, home.path ?? base));
    const name = isTaken(like) ? joinPath(like, home.subscriptionId ?? folderLike(home.provider)) : like;
    const root = roots[at] ?? {
      folder: folders.get(home) ?? firstFreeName(name, isTaken, '-'),
      subscriptionId: home.subscriptionId === subscriptionId ? undefined : home.subscriptionId,
    };
    const providers = isEmbedded ? providersOf(home) : undefined;
    roots[at < 0 ? roots.length : at] = {
      ...root,
      ...(providers && { providers: { ...providers, ...root.providers } }),
      schedules: [...(root.schedules ?? []), ...home.members.map(({ entry }) => entry.name)],
    };
  }
  const added = roots.slice(existing.length).sort((a, b) => (a.folder < b.folder ? -1 : 1));
  return {
    export: { ...into.export, roots: [...roots.slice(0, existing.length), ...added] },
    subscriptionId,
  };
}

/** The export deploys through the root's azurerm provider, which may be for another subscription than azapi used. */
function otherSubscriptionFor({ members, subscriptionId }: Home): string | undefined {
  return members
    .map(({ code }) => code.resource.provider?.azurermSubscriptionId)
    .find((id) => !mayBeSame(id, subscriptionId));
}

/** A root module takes one export, so its largest home stays. What a template deploys joins one of its subscription. */
function embeddable(all: readonly Home[], obstacles: Map<CodeSchedule, string>): Home[] {
  const homes: Home[] = [];
  for (const home of [...all.filter(({ path }) => path), ...all.filter(({ path }) => !path)]) {
    const { path, subscriptionId, members } = home;
    const rival = homes.find((each) => each.path === path);
    const host = path ? rival : homes.find((each) => mayBeSame(each.subscriptionId, subscriptionId));
    const joins = host && (!path || (subscriptionId !== undefined && host.subscriptionId === subscriptionId));
    if (path) requireOneEnvironment(home);
    const elsewhere = otherSubscriptionFor(home);
    const target = elsewhere ? `the subscription of its azurerm provider, ${elsewhere}` : 'one';
    if (joins) host.members.push(...members);
    else if (path && !rival && !elsewhere) homes.push(home);
    else
      for (const { code } of members)
        obstacles.set(
          code,
          `It is deployed to ${subscriptionId ? `the subscription ${subscriptionId}` : `the subscription of ${home.provider}`}, and an export inside a root module deploys its schedules to ${target}. Move it to a root module of its own first.`,
        );
  }
  return homes;
}

function embedded(all: readonly Home[], into: ProjectFile, project: string): Layout {
  const obstacles = new Map<CodeSchedule, string>();
  const homes = embeddable(all, obstacles);
  const paths = homes.flatMap(({ path }) => path ?? []);
  const holdsAll = !project.startsWith('..') && paths.every((path) => isWithin(project, path));
  const usual = paths.length > 1 && holdsAll ? project : folderAround(paths);
  const base = into.export?.roots?.length ? joinPath(project, into.export.out ?? topFolder) : usual;
  const folders = new Map(homes.map((home) => [home, pathFrom(base, home.path ?? base)]));
  for (const [{ members, path }, folder] of folders)
    for (const { code } of isRootFolder(folder) ? [] : members)
      obstacles.set(
        code,
        `An export of several roots cannot write to ${path}. Import it by itself, with --root.`,
      );
  const out = pathFrom(project, base);
  // A project may only name a folder within its own.
  const isOutside = project.startsWith('..') || out.startsWith('..');
  const where = paths.length > 1 ? `the root modules ${listInWords(paths.toSorted())}` : 'that root module';
  const advice = ` That is outside its folder, so give ${paths.length > 1 ? base : 'it'} to export with --out.`;
  return {
    ...withRoots(
      homes,
      { ...into, export: { ...into.export, layout: 'embed', ...(!isOutside && { out }) } },
      folders,
      base,
    ),
    obstacles,
    notes: [
      `The project refers to your own code, so it is set to export into ${where}.${isOutside ? advice : ''}`,
    ],
  };
}

/** `project` is the project file's folder, from the top of the source. */
export function layoutFor(
  carried: readonly Carried[],
  into: ProjectFile,
  project: string,
  isEmbedded: boolean,
): Layout {
  const homes = homesOf(carried);
  if (isEmbedded && homes.some(({ path }) => path)) return embedded(homes, into, project);
  const paths = homes.flatMap(({ path }) => path ?? []);
  const base = unique(paths).length > 1 ? topFolder : folderAround(paths);
  const placed = withRoots(homes, into, new Map(), base);
  const count = placed.export?.roots?.length ?? 0;
  const note = `The schedules come from several roots or subscriptions, so the export has ${count} roots. They are listed in export.roots.`;
  return { ...placed, obstacles: new Map(), notes: count > (into.export?.roots?.length ?? 0) ? [note] : [] };
}
