import type { ProjectFile } from '../../../shared/project/schema';
import { useUi, type View } from '../ui';
import { useModuleView, type ModuleTab } from './module-view';

/** What the window shows. A step of the history keeps this, so that Undo and Redo can turn to it. */
export interface Whereabouts {
  readonly view: View;
  readonly selected: number;
  readonly codeKey: string | null;
  readonly module: { readonly folder: string | null; readonly tab: ModuleTab; readonly card: string | null };
}

export function whereabouts(): Whereabouts {
  const { view, selected, codeKey } = useUi.getState();
  const { folder, tab, card } = useModuleView.getState();
  return { view, selected, codeKey, module: { folder, tab, card } };
}

/** The other views leave the module designer as it is. */
export function turnTo({ module, ...shown }: Whereabouts): void {
  useUi.setState(shown);
  if (shown.view !== 'modules') return;
  const isSameModule = useModuleView.getState().folder === module.folder;
  useModuleView.setState(isSameModule ? module : { ...module, place: null });
}

/** A change may have removed the last schedule while it was selected. */
export function selectWithin(file: ProjectFile | null): void {
  const last = Math.max(0, (file?.schedules.length ?? 0) - 1);
  if (useUi.getState().selected > last) useUi.setState({ selected: last });
}
