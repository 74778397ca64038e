import type { Output } from '../../../shared/api/operations';
import { changesBetween } from '../../../shared/modules/tree/editor';
import { mergeFromDisk } from '../../../shared/modules/tree/merge';
import { ModuleTree, type Source } from '../../../shared/modules/tree/tree';
import { unique } from '../../../shared/support/collections';
import { sameJson } from '../../../shared/support/json';
import type { Steps } from '../../../shared/support/steps';
import { messageOf } from '../../../shared/support/user-error';
import { hasCode } from '../../../shared/workspace/contents';
import { ask } from '../host';
import { useUi } from '../ui';
import { byUser, dropTask, inSlices, rest, runTask, useTasks, type Running } from '../work/tasks';
import { codeTools, loadCodeTools } from '../workspace/code-tools';
import { withoutOutdated } from '../workspace/history';
import { contentsNow, shownWorkspace } from '../workspace/loaded';
import { useWorkingCopy } from '../workspace/working-copy';
import { inTurn } from './queue';

const filesPerStep = 10;

/** Parses the files and reads their schedules, so that nothing is left to do when the views get them. */
function* treeInSteps(source: Source, before: ModuleTree): Steps<ModuleTree> {
  const paths = changesBetween(before.source.files, source.files).map(({ path }) => path);
  let tree = before;
  for (let first = 0; first < paths.length; first += filesPerStep) {
    tree = new ModuleTree(source, tree, paths.slice(first, first + filesPerStep));
    yield first / paths.length / 2;
  }
  tree = new ModuleTree(source, tree);
  const contents = { ...contentsNow(), source };
  if (useUi.getState().view !== 'modules' && hasCode(contents))
    for (const done of codeTools().loadInSteps(contents)) yield (1 + done) / 2;
  return tree;
}

async function takeIn(found: NonNullable<Output<'modules.read'>>, running: Running): Promise<void> {
  const { name, tree, storedCode, codeStatus } = useWorkingCopy.getState();
  const disk = new Map(found.files);
  const unreadable = new Map(found.unreadable);
  const changed = new Set(changesBetween(storedCode, disk).map(({ path }) => path));
  const isSame =
    codeStatus === 'read' &&
    changed.size === 0 &&
    sameJson([...(tree.source.unreadable ?? [])], found.unreadable);
  if (isSame) return useWorkingCopy.setState({ codeStamp: found.stamp });
  const merged = mergeFromDisk(tree.source.files, storedCode, disk);
  const read = await inSlices(
    running,
    treeInSteps({ ...tree.source, name, files: merged.files, unreadable }, tree),
  );
  const now = useWorkingCopy.getState();
  // After a save, what was found is out of date, and the next look finds the rest.
  if (now.storedCode !== storedCode) return;
  if (now.tree !== tree) return takeIn(found, running);
  useWorkingCopy.setState({
    codeStatus: 'read',
    tree: read,
    storedCode: disk,
    codeStamp: found.stamp,
    conflicts: unique([...now.conflicts, ...merged.conflicts]).filter(
      (path) => merged.files.get(path) !== disk.get(path),
    ),
    ...withoutOutdated(now, ({ changes }) => changes.some(({ path }) => changed.has(path))),
    run: null,
  });
  // It takes reading the machines, so a keystroke does not ask.
  await rest(running);
  alsoRead(shownWorkspace().inCode.wantedForMachines?.() ?? []);
}

const reading = 'Reading the code';

async function readFromDisk(): Promise<void> {
  if (useTasks.getState().get(reading)?.halt === byUser) return;
  const { codeStamp: stamp, alsoWanted, storedCode } = useWorkingCopy.getState();
  const asked = inTurn(() => ask('modules.read', { stamp, alsoWanted: [...alsoWanted] }));
  // A look that finds nothing new is no task, or a large folder would show one every few seconds.
  if (stamp !== null && !(await asked)) return;
  await runTask(reading, async (running) => {
    const found = await asked;
    if (found && found.files.length + found.unreadable.length > 0) await loadCodeTools();
    running.signal.throwIfAborted();
    // A save or another folder has made what was found out of date.
    const isOvertaken = storedCode !== useWorkingCopy.getState().storedCode;
    if (found && !isOvertaken) await takeIn(found, running);
  });
  await asked;
}

let looking: Promise<void> = Promise.resolve();

/** Reads the code, or takes in what has changed on disk. Edits made here stay. */
export function refreshCode(): Promise<void> {
  looking = looking.then(readFromDisk).catch((error: unknown) => {
    dropTask(reading);
    if (useWorkingCopy.getState().codeStatus !== 'read')
      useWorkingCopy.setState({ codeStatus: { problem: messageOf(error) } });
  });
  return looking;
}

/** Reads the files that the code refers to as well, from now on. */
export function alsoRead(paths: readonly string[]): void {
  const { alsoWanted } = useWorkingCopy.getState();
  if (paths.every((path) => alsoWanted.includes(path))) return;
  useWorkingCopy.setState({ alsoWanted: unique([...alsoWanted, ...paths]) });
  void refreshCode();
}
