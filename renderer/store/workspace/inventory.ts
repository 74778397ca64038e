import { create } from 'zustand';
import { inProject } from '../../../shared/diagnostics/origin';
import type { Source } from '../../../shared/modules/tree/tree';
import { machinesAsCsv } from '../../../shared/programme/coverage/list/csv';
import { readMachineList } from '../../../shared/programme/coverage/list/read';
import type { ListedMachine } from '../../../shared/programme/coverage/machine';
import type { SavedList } from '../../../shared/support/saved-list';
import { messageOf } from '../../../shared/support/user-error';
import { editProject } from '../edit/project';
import { ask } from '../host';
import { tell } from '../ui';
import { useWorkingCopy } from './working-copy';

interface InventoryState {
  readonly machines: readonly ListedMachine[] | null;
  /** What was left out of the list, or could not be taken as it is written. */
  readonly notes: readonly string[];
  /** The name of a list that was loaded and is not kept. It stands in for the project's. */
  readonly picked: string | null;
  /** The project's list as it was last read, so that an unchanged one is not matched again. */
  readonly kept: { readonly path: string; readonly text: string } | null;
  /** Why the project's list could not be read. */
  readonly problem: string | null;
}

const noList: InventoryState = { machines: null, notes: [], picked: null, kept: null, problem: null };

export const useInventory = create<InventoryState>(() => noList);

export const keptListPath = (): string => useWorkingCopy.getState().file?.inventory?.trim() ?? '';

/** Where a list is kept: in the project's own file, if that is a CSV. */
export const pathToKeepAt = (): string => (/\.csv$/i.test(keptListPath()) ? keptListPath() : 'machines.csv');

/** Counts the changes of list, so that an answer that comes late is dropped. */
let turn = 0;

function replaceList(state: Partial<InventoryState>): void {
  turn++;
  useInventory.setState({ ...noList, ...state });
}

function read(list: SavedList, fileName: string): Pick<InventoryState, 'machines' | 'notes'> {
  const notes: string[] = [];
  return { machines: readMachineList(list, fileName, fileName, (note) => notes.push(note)), notes };
}

async function readKept(): Promise<void> {
  const path = keptListPath();
  if (!path) return clearList();
  const ownTurn = ++turn;
  try {
    const list = await ask('inventory.read', path);
    const text = typeof list === 'string' ? list : JSON.stringify(list);
    const { kept } = useInventory.getState();
    if (ownTurn === turn && (path !== kept?.path || text !== kept.text))
      replaceList({ ...read(list, path), kept: { path, text } });
  } catch (error) {
    const problem = messageOf(error);
    if (ownTurn !== turn || problem === useInventory.getState().problem) return;
    replaceList({ problem });
    tell('error', problem);
  }
}

/** Reads the project's list again, unless one that was loaded stands in for it. */
export async function refreshList(): Promise<void> {
  if (useInventory.getState().picked === null) await readKept();
}

export const clearList = (): void => replaceList({});

export function loadList(list: SavedList, fileName: string): void {
  replaceList({ ...read(list, fileName), picked: fileName });
}

/** Drops a list that is not kept, or else the project's mention of its own. No file is removed. */
export function forgetList(): void {
  if (useInventory.getState().picked === null)
    return editProject([{ origin: inProject('inventory'), value: undefined }]);
  clearList();
  void refreshList();
}

/** False if another file is in the way and `overwrite` is off. */
export async function keepList(overwrite: boolean, { files }: Source): Promise<boolean> {
  const path = pathToKeepAt();
  const text = machinesAsCsv(useInventory.getState().machines ?? []);
  const ownTurn = turn;
  if ((await ask('inventory.write', { path, text, overwrite, read: [...files.keys()] })) === 'exists')
    return false;
  if (ownTurn !== turn) return true;
  if (keptListPath() !== path) editProject([{ origin: inProject('inventory'), value: path }]);
  if (keptListPath() === path) await readKept();
  return true;
}
