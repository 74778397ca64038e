import type { Target } from '../project/export-formats';
import { folderOfSchedule, modulesFolder, rootFolders } from '../project/export-roots';
import type { Project } from '../project/read/project';
import { unique } from '../support/collections';
import { joinPath, routeBetween } from '../support/paths';
import type { Claim } from './adoption/claims';
import { deploymentOf, settingOfRoot, type Deployment, type ExportedFiles } from './deployment';
import type { Holding } from './record/holdings';
import { requireOwnNames, withKeptNames } from './record/kept-names';
import { newRoot, type Memory, type RootMemory } from './record/record';
import { rebootsOf } from './terraform/reboot-override';
import { writerOf } from './writers';

/** One root module or template of an export. */
export interface ExportRoot {
  /** Within the export folder. */
  readonly folder: string;
  readonly deployment: Deployment;
  readonly claims: readonly Claim[];
  readonly holdings: readonly Holding[];
  /** What the record is to keep of it. */
  readonly memory: RootMemory;
}

export function rootsOf(
  project: Project,
  target: Target,
  { keptNames, roots: remembered }: Memory,
  machineRegions: ReadonlyMap<string, string>,
): ExportRoot[] {
  const { file } = project;
  const writer = writerOf(target);
  const folders = file.schedules.map((entry) => folderOfSchedule(entry, file));
  const roots = rootFolders(file).map((folder): ExportRoot => {
    const last = new Map(Object.entries(remembered)).get(folder) ?? newRoot;
    const schedules = project.schedules.filter((_, index) => folders[index] === folder);
    const setting = {
      ...settingOfRoot(folder, file, target),
      keptSubscriptions: last.subscriptions,
      keepsAzapi: last.usesAzapi,
      modulesFolder: routeBetween(folder, modulesFolder),
      machineRegions,
    };
    const deployment = withKeptNames(deploymentOf({ ...project, schedules }, setting), keptNames);
    const holdings = writer.holdings(deployment, target);
    const inUse = holdings.flatMap(({ subscription }) => subscription ?? []);
    const memory = {
      ...last,
      subscriptions: unique([...last.subscriptions, ...inUse]).sort(),
      usesAzapi: last.usesAzapi || holdings.some(({ provider }) => provider === 'azapi'),
      holds: Object.fromEntries(holdings.map(({ identity, address }) => [identity, address])),
      reboots: rebootsOf(deployment),
    };
    return { folder, deployment, claims: writer.claims(project, deployment, target), holdings, memory };
  });
  requireOwnNames(roots.flatMap(({ deployment }) => deployment.schedules));
  return roots;
}

/** By their paths in the export folder. A module is the same for every root that calls it. */
export function filesOfRoot(root: ExportRoot, target: Target): ExportedFiles {
  const { folder, deployment, claims, memory } = root;
  const writer = writerOf(target);
  // Every later export writes an upgrade's files too, since none can tell whether it has been applied.
  const ofUpgrade = memory.upgrade ? writer.upgradeFiles(memory.upgrade, target, root) : [];
  return new Map(
    [...writer.code(deployment, target, claims), ...ofUpgrade].map(([path, text]) => [
      path.startsWith(`${modulesFolder}/`) ? path : joinPath(folder, path),
      text,
    ]),
  );
}
