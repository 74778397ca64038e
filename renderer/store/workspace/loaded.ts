import { useSyncExternalStore } from 'react';
import { rememberingLast } from '../../../shared/support/remember';
import { hasCode, type BuiltTemplates, type Contents } from '../../../shared/workspace/contents';
import { noCode, workspaceOf, type Workspace } from '../../../shared/workspace/workspace';
import { useUi } from '../ui';
import { codeTools } from './code-tools';
import { useInventory } from './inventory';
import { isProjectBroken, useWorkingCopy } from './working-copy';

const contentsOf = rememberingLast(
  (
    name: string,
    source: Contents['source'],
    file: Contents['file'],
    isBroken: boolean,
    saved: Contents['saved'],
    machines: Contents['machines'],
    built: BuiltTemplates,
  ): Contents => ({ name, source, file, isProjectBroken: isBroken, saved, machines, built }),
);

/** It stays the same object until one of its parts changes, and all that is loaded from it does too. */
export function contentsNow(): Contents {
  const copy = useWorkingCopy.getState();
  const { name, tree, file, storedProject, built } = copy;
  const { machines } = useInventory.getState();
  return contentsOf(name, tree.source, file, isProjectBroken(copy), storedProject.file, machines, built);
}

const withCode = rememberingLast((contents: Contents) => codeTools().load(contents));
const withoutCode = rememberingLast((contents: Contents) => workspaceOf(contents, noCode));

export function workspaceNow(): Workspace {
  const contents = contentsNow();
  return hasCode(contents) ? withCode(contents) : withoutCode(contents);
}

/** Among the modules nothing shows the schedules in code, so an edit there does not pay for reading them. */
export function shownWorkspace(): Workspace {
  return useUi.getState().view === 'modules' ? withoutCode(contentsNow()) : workspaceNow();
}

/** An edit, an undo, a save and a change on disk each set the working copy once, so no state in between is loaded. */
export function onWorkspaceChange(listener: () => void): () => void {
  const stops = [
    useWorkingCopy.subscribe(listener),
    useInventory.subscribe(listener),
    useUi.subscribe(({ view }, before) => view !== before.view && listener()),
  ];
  return () => stops.forEach((stop) => stop());
}

/** `pick` must give the same object for the same workspace. The component is drawn again only when that changes. */
export function useWorkspace<Part>(pick: (workspace: Workspace) => Part): Part {
  return useSyncExternalStore(onWorkspaceChange, () => pick(shownWorkspace()));
}
