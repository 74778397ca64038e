import { projectFileName } from '../../../shared/project/schema';
import { ask, useConnection } from '../host';
import { keptListPath, refreshList } from '../workspace/inventory';
import { useWorkingCopy } from '../workspace/working-copy';
import { refreshCode } from './code';
import { refreshProject } from './project';

// The one watch on the open folder. It polls, because change events do not arrive on network shares or across WSL.

const tickMs = 1000;

/** A large tree is looked at less often, and so is one whose window is not in use. */
const pauseAfter = (lookMs: number): number => Math.min(10_000, 30 * lookMs) * (document.hasFocus() ? 1 : 3);

/** The stamps of the two files when they were last read. */
let seen: { readonly project?: string | undefined; readonly list?: string } = {};

async function lookAtFiles(): Promise<void> {
  const listPath = keptListPath();
  const stamps = await ask('folder.stamps', [projectFileName, ...(listPath ? [listPath] : [])]).catch(
    () => null,
  );
  if (stamps) {
    const before = seen;
    seen = { project: stamps[0], list: JSON.stringify([listPath, stamps[1]]) };
    await Promise.all([
      seen.project !== before.project && refreshProject(),
      seen.list !== before.list && refreshList(),
    ]);
  }
  // Both are read again once the host answers.
  if (!stamps || useConnection.getState().isLost) seen = {};
}

/** Takes in the project file, the machine list and the code now. A read that failed is tried again. */
export async function lookAtDisk(): Promise<void> {
  seen = {};
  await Promise.all([lookAtFiles(), refreshCode()]);
}

/** Keeps the working copy in step with the disk. Returns the way to stop. */
export function followDisk(): () => void {
  let codeDueAt = 0;
  // The quickest look tells the size of the tree. Others have read files, or met a busy machine.
  let lookMs = Infinity;
  const lookAtCode = async (): Promise<void> => {
    const started = performance.now();
    codeDueAt = Infinity;
    await refreshCode();
    // The first look reads every file, and so says nothing of the later ones.
    const isFirst = lookMs === Infinity;
    lookMs = Math.min(lookMs, performance.now() - started);
    codeDueAt = performance.now() + pauseAfter(isFirst ? 0 : lookMs);
  };
  let isLookingAtFiles = false;
  // Neither look waits for the other, as reading the code can take long.
  const tick = (): void => {
    if (performance.now() >= codeDueAt) void lookAtCode();
    if (isLookingAtFiles) return;
    isLookingAtFiles = true;
    void lookAtFiles().finally(() => (isLookingAtFiles = false));
  };
  const lookNow = (): void => void lookAtDisk();

  seen = {};
  tick();
  const timer = setInterval(tick, tickMs);
  window.addEventListener('focus', lookNow);
  const unsubscribe = useWorkingCopy.subscribe(({ file }, before) => {
    if (file?.inventory !== before.file?.inventory) void lookAtFiles();
  });
  return () => {
    clearInterval(timer);
    window.removeEventListener('focus', lookNow);
    unsubscribe();
  };
}
