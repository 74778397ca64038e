import { create } from 'zustand';
import { inProject } from '../../../shared/diagnostics/origin';
import { machinesAsCsv } from '../../../shared/programme/coverage/list/csv';
import { readMachineList } from '../../../shared/programme/coverage/list/read';
import type { ListedMachine } from '../../../shared/programme/coverage/machine';
import { messageOf } from '../../../shared/support/user-error';
import { editProject } from '../edit/project';
import { ask } from '../host';
import { tell } from '../ui';
import { useWorkingCopy } from './working-copy';

interface InventoryState {
  readonly machines: readonly ListedMachine[] | null;
  /** The name of a list that was loaded and is not kept. It stands in for the project's. */
  readonly picked: string | null;
  /** The project's list as it was last read, so that an unchanged one is not matched again. */
  readonly keptText: string | null;
  /** Why the project's list could not be read. */
  readonly problem: string | null;
}

const noList: InventoryState = { machines: null, picked: null, keptText: null, problem: null };

export const useInventory = create<InventoryState>(() => noList);

const keptPath = (): string => useWorkingCopy.getState().file?.inventory?.trim() ?? '';

/** Where a list is kept: in the project's own file, if that is a CSV. */
export const pathToKeepAt = (): string => (/\.csv$/i.test(keptPath()) ? keptPath() : 'machines.csv');

/** Counts the changes of list, so that an answer that comes late is dropped. */
let turn = 0;

function replaceList(state: Partial<InventoryState>): void {
  turn++;
  useInventory.setState({ ...noList, ...state });
}

async function readKept(): Promise<void> {
  const path = keptPath();
  if (!path) return replaceList({});
  const ownTurn = ++turn;
  try {
    const text = await ask('inventory.read', path);
    if (ownTurn === turn && text !== useInventory.getState().keptText)
      replaceList({ machines: readMachineList(text, path), keptText: text });
  } catch (error) {
    const problem = messageOf(error);
    if (ownTurn !== turn || problem === useInventory.getState().problem) return;
    replaceList({ problem });
    tell('error', problem);
  }
}

function refresh(): void {
  if (useInventory.getState().picked === null) void readKept();
}

/** Keeps the list in step with the open folder's project. The result stops that, and forgets the list. */
export function followInventory(): () => void {
  refresh();
  window.addEventListener('focus', refresh);
  const unsubscribe = useWorkingCopy.subscribe(({ file }, before) => {
    if (file?.inventory === before.file?.inventory) return;
    useInventory.setState({ keptText: null });
    refresh();
  });
  return () => {
    window.removeEventListener('focus', refresh);
    unsubscribe();
    replaceList({});
  };
}

export function loadList(text: string, fileName: string): void {
  replaceList({ machines: readMachineList(text, fileName), picked: fileName });
}

/** Drops a list that is not kept, or else the project's mention of its own. No file is removed. */
export function forgetList(): void {
  if (useInventory.getState().picked === null)
    return editProject([{ origin: inProject('inventory'), value: undefined }]);
  replaceList({});
  refresh();
}

/** False if another file is in the way and `overwrite` is off. */
export async function keepList(overwrite: boolean): Promise<boolean> {
  const path = pathToKeepAt();
  const text = machinesAsCsv(useInventory.getState().machines ?? []);
  const ownTurn = turn;
  if ((await ask('inventory.write', { path, text, overwrite })) === 'exists') return false;
  if (ownTurn !== turn) return true;
  if (keptPath() !== path) editProject([{ origin: inProject('inventory'), value: path }]);
  if (keptPath() === path) await readKept();
  return true;
}
