import { unique } from '../support/collections';
import { joinPath } from '../support/paths';
import { sameIgnoringCase } from '../support/spelling';
import type { ExportRootEntry, ProjectFile, ScheduleEntry } from './schema';

/** The export folder itself, as the folder of a root. */
export const topFolder = '.';
/** In the export folder. All roots share it. */
export const modulesFolder = 'modules';

export const folderOfRoot = ({ folder }: ExportRootEntry): string => joinPath(folder.trim());

/** It stays inside the export folder, is not hidden, and can stand in a command without quotes. */
export function isRootFolder(folder: string): boolean {
  const names = folder.split('/');
  const isPlain = names.every((name) => /^\w([\w.-]*\w)?$/.test(name));
  return folder === topFolder || (isPlain && names[0]?.toLowerCase() !== modulesFolder);
}

/** Those that can be used. A project that lists no root has one. */
export function rootFolders({ export: { roots = [] } = {} }: ProjectFile): string[] {
  return roots.length === 0 ? [topFolder] : unique(roots.map(folderOfRoot).filter(isRootFolder));
}

const lists = (names: readonly string[] | undefined, name: string | undefined): boolean =>
  !!name?.trim() && !!names?.some((each) => sameIgnoringCase(each.trim(), name.trim()));

/** The roots that name a schedule, or else those that name its ring. */
export function rootsTaking({ name, ring }: ScheduleEntry, file: ProjectFile): ExportRootEntry[] {
  const roots = file.export?.roots ?? [];
  if (roots.length === 0) return [{ folder: topFolder }];
  const byName = roots.filter(({ schedules }) => lists(schedules, name));
  return byName.length > 0 ? byName : roots.filter(({ rings }) => lists(rings, ring));
}

/** Undefined unless exactly one root takes it. */
export function folderOfSchedule(entry: ScheduleEntry, file: ProjectFile): string | undefined {
  const [root, another] = rootsTaking(entry, file);
  return root && !another ? folderOfRoot(root) : undefined;
}

export const rootAt = (folder: string | undefined, file: ProjectFile): ExportRootEntry | undefined =>
  file.export?.roots?.find((root) => folderOfRoot(root) === folder);

/** The key of `providers` for the provider that deploys the schedules. */
export const homeProvider = 'home';

export const providerPattern = /^azurerm(\.[\p{L}_][\p{L}\p{N}_-]*)?$/u;

/** The user's own providers that a root passes on, by subscription ID in lower case. */
export function providersOf(folder: string | undefined, file: ProjectFile): Map<string, string> {
  const written = Object.entries({ ...file.export?.providers, ...rootAt(folder, file)?.providers });
  return new Map(written.map(([key, provider]) => [key.trim().toLowerCase(), provider.trim()]));
}
