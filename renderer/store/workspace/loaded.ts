import { useSyncExternalStore } from 'react';
import { create } from 'zustand';
import { rememberingLast } from '../../../shared/support/remember';
import { hasCode, type BuiltTemplates, type Contents } from '../../../shared/workspace/contents';
import { noCode, workspaceOf, type Workspace } from '../../../shared/workspace/workspace';
import { useModules } from '../edit/modules';
import { useUi } from '../ui';
import { codeTools } from './code-tools';
import { useInventory } from './inventory';
import { useDocument } from './working-copy';

export const useBuilt = create<BuiltTemplates>(() => new Map());

const contentsOf = rememberingLast(
  (
    name: string,
    source: Contents['source'],
    file: Contents['file'],
    isProjectBroken: boolean,
    saved: Contents['saved'],
    machines: Contents['machines'],
    built: BuiltTemplates,
  ): Contents => ({ name, source, file, isProjectBroken, saved, machines, built }),
);

export function contentsNow(): Contents {
  const { file, stored } = useDocument.getState();
  return contentsOf(
    useUi.getState().session?.folder?.name ?? '',
    useModules.getState().tree.source,
    file,
    !file && stored.problem !== null,
    stored.file,
    useInventory.getState().machines,
    useBuilt.getState(),
  );
}

const withCode = rememberingLast((contents: Contents) => codeTools().load(contents));
const withoutCode = rememberingLast((contents: Contents) => workspaceOf(contents, noCode));

export function workspaceNow(): Workspace {
  const contents = contentsNow();
  return hasCode(contents) ? withCode(contents) : withoutCode(contents);
}

/** Among the modules nothing shows the schedules in code, so an edit there does not pay for reading them. */
function shownWorkspace(): Workspace {
  return useUi.getState().view === 'modules' ? withoutCode(contentsNow()) : workspaceNow();
}

function subscribe(onChange: () => void): () => void {
  const stops = [useDocument, useModules, useInventory, useBuilt, useUi].map((store) =>
    store.subscribe(onChange),
  );
  return () => stops.forEach((stop) => stop());
}

/** `pick` must give the same object for the same workspace. The component is drawn again only when that changes. */
export function useWorkspace<Part>(pick: (workspace: Workspace) => Part): Part {
  return useSyncExternalStore(subscribe, () => pick(shownWorkspace()));
}
