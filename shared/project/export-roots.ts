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
