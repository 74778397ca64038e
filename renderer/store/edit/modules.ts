import { create } from 'zustand';
import {
  changesBetween,
  perform,
  type Operation,
  type TextChange,
} from '../../../shared/modules/tree/editor';
import { isExternal, ModuleTree } from '../../../shared/modules/tree/tree';
import { rememberingLast } from '../../../shared/support/remember';
import { messageOf } from '../../../shared/support/user-error';
import { tell } from '../ui';
import { codeTools } from '../workspace/code-tools';
import { stampNow, type Stamp } from './stamp';

const undoDepth = 500;

/** What one undo takes back. It holds changes and not whole trees, so that it cannot undo what was done on disk. */
export interface UndoStep extends Stamp {
  readonly changes: readonly TextChange[];
  readonly folder: string | null;
  /** The clashes that it settled, which are back if it is undone. */
  readonly settled?: readonly string[];
}

export interface ModulesState {
  readonly status: 'unread' | 'read' | { readonly problem: string };
  readonly tree: ModuleTree;
  /** The files as they are on disk. */
  readonly stored: ReadonlyMap<string, string>;
  readonly stamp: string | null;
  /** Files that the code refers to, such as those of `templatefile`. */
  readonly alsoWanted: readonly string[];
  /** Paths whose edits here clash with edits made elsewhere. */
  readonly conflicts: readonly string[];
  readonly past: readonly UndoStep[];
  readonly future: readonly UndoStep[];
  /** The field being typed in, and the tree before its first keystroke. */
  readonly typing: {
    readonly field: object;
    readonly base: ModuleTree;
    readonly past: readonly UndoStep[];
  } | null;
  /** The labels of fields whose text has an error, and so is not in the files. */
  readonly unapplied: ReadonlyMap<object, string>;
  /** Of the module in the editor. */
  readonly folder: string | null;
}

export const useModules = create<ModulesState>(() => ({
  status: 'unread',
  tree: new ModuleTree({ name: '', files: new Map() }),
  stored: new Map(),
  stamp: null,
  alsoWanted: [],
  conflicts: [],
  past: [],
  future: [],
  typing: null,
  unapplied: new Map(),
  folder: null,
}));

const changesOf = rememberingLast((stored: ReadonlyMap<string, string>, files: ReadonlyMap<string, string>) =>
  changesBetween(stored, files).filter(({ path }) => !isExternal(path)),
);

/** What saving would write. */
export const pendingChanges = ({ stored, tree }: ModulesState): readonly TextChange[] =>
  changesOf(stored, tree.source.files);

function record(
  base: ModuleTree,
  past: readonly UndoStep[],
  tree: ModuleTree,
  typing: ModulesState['typing'],
): void {
  const { folder, future } = useModules.getState();
  const changes = changesBetween(base.source.files, tree.source.files);
  const history =
    changes.length > 0
      ? { past: [...past.slice(-undoDepth), { changes, folder, ...stampNow() }], future: [] }
      : { past, future };
  useModules.setState({ tree, typing, ...history });
}

/** Makes one undoable step, or throws and changes nothing. */
export function commit(operation: Operation, complete = codeTools().withConsequences): void {
  const { tree, past } = useModules.getState();
  record(tree, past, perform(tree, complete(operation)), null);
}

/** For a click: a refusal is shown as a message. False if there was one. */
export function change(make: () => Operation, complete = codeTools().withConsequences): boolean {
  try {
    commit(make(), complete);
    return true;
  } catch (error) {
    tell('error', messageOf(error));
    return false;
  }
}

/**
 * Each keystroke starts again from the tree before the first, and replaces the step before it. So no
 * half-typed name or emptied field leaves a trace, and text with an error leaves the files as they were.
 */
export function retype(field: object, make: () => Operation, complete = codeTools().withConsequences): void {
  const state = useModules.getState();
  const typing = state.typing?.field === field ? state.typing : { field, base: state.tree, past: state.past };
  let tree = typing.base;
  try {
    tree = perform(tree, complete(make()));
  } finally {
    record(typing.base, typing.past, tree, typing);
  }
}

export function noteUnapplied(field: object, label: string | null): void {
  const unapplied = new Map(useModules.getState().unapplied);
  if (label !== null) unapplied.set(field, label);
  if (label !== null || unapplied.delete(field)) useModules.setState({ unapplied });
}

function travel(from: 'past' | 'future', to: 'past' | 'future', side: 'before' | 'after'): void {
  const state = useModules.getState();
  const step = state[from].at(-1);
  if (!step) return;
  const tree = perform(state.tree, (editor) =>
    step.changes.forEach((each) => editor.write(each.path, each[side])),
  );
  const folder = step.folder !== null && tree.at(step.folder) ? step.folder : state.folder;
  const others = state.conflicts.filter((path) => !step.settled?.includes(path));
  const conflicts = side === 'before' ? [...others, ...(step.settled ?? [])] : others;
  useModules.setState({
    tree,
    folder,
    conflicts,
    typing: null,
    [from]: state[from].slice(0, -1),
    [to]: [...state[to], { ...step, order: stampNow().order }],
  });
}

export const undoInModules = (): void => travel('past', 'future', 'before');
export const redoInModules = (): void => travel('future', 'past', 'after');

/** Puts files back as they are on disk, as one step that can be undone. */
export function discard(dropped: readonly TextChange[]): void {
  const { tree, past, folder, conflicts } = useModules.getState();
  const changes = dropped.map(({ path, before, after }) => ({ path, before: after, after: before }));
  const settled = conflicts.filter((path) => dropped.some((each) => each.path === path));
  useModules.setState({
    tree: perform(tree, (editor) => changes.forEach(({ path, after }) => editor.write(path, after))),
    conflicts: conflicts.filter((path) => !settled.includes(path)),
    past: [...past, { changes, folder, settled, ...stampNow() }],
    future: [],
    typing: null,
  });
}
