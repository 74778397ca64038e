import { create } from 'zustand';
import type { CodeFinding } from '../../../shared/modules/lint/rule';
import type { Module, Placed } from '../../../shared/modules/tree/module';
import type { ModuleTree } from '../../../shared/modules/tree/tree';
import { folderOf } from '../../../shared/support/paths';
import { blocksOf } from '../../../shared/syntax/hcl/query';
import type { Range } from '../../../shared/syntax/hcl/syntax';
import { useUi } from '../ui';
import { useWorkingCopy } from '../workspace/working-copy';

export type ModuleTab = 'Variables' | 'Resources' | 'Bricks' | 'Outputs' | 'Settings' | 'Use' | 'Version';

interface ModuleViewState {
  /** Of the module in the editor. */
  readonly folder: string | null;
  readonly tab: ModuleTab;
  /** The one card that is open. */
  readonly card: string | null;
  /** What the code view shows. */
  readonly place: { readonly path: string; readonly offset: number } | null;
  /** While the changes are under review: what to do once they are written. */
  readonly review: { readonly afterwards?: () => Promise<unknown> } | null;
  /** The finding for which a reason is being asked. */
  readonly suppressing: CodeFinding | null;
}

export const useModuleView = create<ModuleViewState>(() => ({
  folder: null,
  tab: 'Variables',
  card: null,
  place: null,
  review: null,
  suppressing: null,
}));

/** By position, so that it stays the same while the name is being typed. */
export const cardOf = ({ file, block }: Placed): string => `${file.path}#${file.items.indexOf(block)}`;

function blocksIn(tree: ModuleTree, path: string): Placed[] {
  const file = tree.at(folderOf(path))?.files.find((each) => each.path === path);
  return file ? blocksOf(file).map((block) => ({ file, block })) : [];
}

const identityOf = ({ block }: Placed): string =>
  [block.type, ...block.labels.map(({ value }) => value)].join('.');

/** When blocks come or go above it, the open card must stay with its own block, or typing would go into another. */
export function followOpenCard(): void {
  useWorkingCopy.subscribe(({ tree }, before) => {
    const { card } = useModuleView.getState();
    if (card === null || tree === before.tree) return;
    const path = card.slice(0, card.lastIndexOf('#'));
    const [old, current] = [blocksIn(before.tree, path), blocksIn(tree, path)];
    const open = old.find((each) => cardOf(each) === card);
    const same = current.find((each) => open && identityOf(each) === identityOf(open));
    const renamed = current.find(
      (each) => cardOf(each) === card && !old.some((other) => identityOf(other) === identityOf(each)),
    );
    const found = same ?? renamed;
    useModuleView.setState({ card: found ? cardOf(found) : null });
  });
}

export function selectModule(folder: string, tab?: ModuleTab): void {
  useWorkingCopy.setState({ run: null });
  useModuleView.setState({ folder, card: null, place: null, ...(tab && { tab }) });
}

export function openCard(placed: Placed | undefined): void {
  useModuleView.setState(
    placed
      ? { card: cardOf(placed), place: { path: placed.file.path, offset: placed.block.start } }
      : { card: null },
  );
}

/** After an edit: opens the card of what it has made. */
export function openNew(folder: string, find: (module: Module) => Placed | undefined): void {
  const module = useWorkingCopy.getState().tree.at(folder);
  openCard(module && find(module));
}

export const isIn = ({ file, block }: Placed, path: string, { start }: Range): boolean =>
  file.path === path && start >= block.start && start < block.end;

/** The tab, and the card if there is one, that show a place in the code. */
export function homeOf(module: Module, path: string, range: Range): { tab: ModuleTab; placed?: Placed } {
  const lists = [
    ['Variables', module.variables],
    ['Resources', [...module.resources, ...module.dataSources]],
    ['Bricks', module.calls],
    ['Outputs', module.outputs],
  ] as const;
  for (const [tab, list] of lists) {
    const placed = list.find((each) => isIn(each, path, range));
    if (placed) return { tab, placed };
  }
  return { tab: 'Settings' };
}

export function revealCode(path: string, range: Range): void {
  const module = useWorkingCopy.getState().tree.at(folderOf(path));
  if (!module) return;
  const { tab, placed } = homeOf(module, path, range);
  selectModule(module.folder, tab);
  useModuleView.setState({ card: placed ? cardOf(placed) : null, place: { path, offset: range.start } });
  useUi.setState({ view: 'modules' });
}
