import { basename, resolve } from 'node:path';
import type { TextChange } from '../../shared/modules/tree/editor';
import { projectFileName, type ProjectFile } from '../../shared/project/schema';
import { emptyProject } from '../../shared/project/templates';
import type { RewritePlan } from '../../shared/workspace/edit/plan';
import type { Writings } from '../../shared/workspace/edit/writings';
import { unifiedDiff } from '../../shared/workspace/effect/unified-diff';
import { changesTo } from './project-change';
import { pathFrom } from './read-source';
import { shownPath, type LoadedSource } from './source';

// Between a source on disk and the plans that edit it.

export function writingsOf({ source, inCode, settings, projects, folder, base }: LoadedSource): Writings {
  const file = settings?.project.file ?? emptyProject(basename(resolve(folder, base)));
  return { file, source, inCode, isPartial: settings !== undefined && projects.length === 0 };
}

/** The project file and the code, to be written as one. `unchanged` is the project that needs no writing. */
export function allChangesOf(
  { file, changes }: Pick<RewritePlan, 'file' | 'changes'>,
  unchanged: ProjectFile | null,
  { settings, folder, base }: LoadedSource,
): TextChange[] {
  if (!file || file === unchanged) return [...changes];
  const path = pathFrom(folder, settings?.path ?? resolve(folder, base, projectFileName));
  return [...changesTo(path, settings?.json.text ?? null, file), ...changes];
}

export function diffOf(change: TextChange, { folder, argument }: LoadedSource): string {
  return unifiedDiff({ ...change, path: shownPath(folder, change.path, argument) }).replaceAll('\t', '  ');
}
