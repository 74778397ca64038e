import { resolve } from 'node:path';
import { withSecretsMasked } from '../../shared/code/mask/mask';
import type { TextChange } from '../../shared/modules/tree/editor';
import { projectFileName } from '../../shared/project/schema';
import { UserError } from '../../shared/support/user-error';
import type { Edited } from '../../shared/workspace/edit/edit';
import { unifiedDiff } from '../../shared/workspace/effect/unified-diff';
import { changesTo } from './project-change';
import { pathFrom } from './read-source';
import { shownPath, type LoadedSource } from './source';

// Between a source on disk and its edits.

/** The project file and the code, to be written as one. */
export function allChangesOf(
  { file, changes }: Edited,
  { settings, folder, base }: LoadedSource,
): TextChange[] {
  if (!file) return [...changes];
  const path = pathFrom(folder, settings?.path ?? resolve(folder, base, projectFileName));
  return [...changesTo(path, settings?.json.text ?? null, file), ...changes];
}

export function diffOf(change: TextChange, { folder, argument, source }: LoadedSource): string {
  const masked = (text: string): string => withSecretsMasked(change.path, text, source);
  return unifiedDiff({ ...change, path: shownPath(folder, change.path, argument) }, masked).replaceAll(
    '\t',
    '  ',
  );
}

/** Why Bicep would not build the code after these changes, if it would not. */
export async function whyNotBuilt(
  { changes }: Edited,
  { folder, contents }: LoadedSource,
): Promise<UserError | undefined> {
  if (!contents.built?.size) return undefined;
  const { requireBuildable } = await import('../bicep/build-all');
  try {
    await requireBuildable(folder, contents.source, changes);
    return undefined;
  } catch (error) {
    if (error instanceof UserError) return error;
    throw error;
  }
}
