import { changesBetween, type TextChange } from '../../shared/module/draft';
import { mergeFromDisk } from '../../shared/module/merge';
import { ModuleTree } from '../../shared/module/tree';
import { unique } from '../../shared/support/collections';
import { messageOf, UserError } from '../../shared/support/user-error';
import { ask } from './host';
import { useModules, type Step } from './modules';
import { inTurn } from './queue';
import { useUi } from './ui';

const shortestPauseMs = 1000;

/** A step that wrote one of these files would now write over someone else's edit, and so would those beyond it. */
function stepsAfter(steps: readonly Step[], paths: ReadonlySet<string>): Step[] {
  return steps.slice(steps.findLastIndex(({ changes }) => changes.some(({ path }) => paths.has(path))) + 1);
}

async function readFromDisk(): Promise<void> {
  const folder = useUi.getState().session?.folder;
  const { stamp, alsoWanted } = useModules.getState();
  const found = await ask('modules.read', { stamp, alsoWanted: [...alsoWanted] });
  if (!found || folder !== useUi.getState().session?.folder) return;
  const { tree, stored, conflicts, past, future, status } = useModules.getState();
  const disk = new Map(found.files);
  const unreadable = new Map(found.unreadable);
  const changed = new Set(changesBetween(stored, disk).map(({ path }) => path));
  const isSame =
    status === 'read' &&
    changed.size === 0 &&
    JSON.stringify([...(tree.source.unreadable ?? [])]) === JSON.stringify(found.unreadable);
  if (isSame) return useModules.setState({ stamp: found.stamp });
  const merged = mergeFromDisk(tree.source.files, stored, disk);
  useModules.setState({
    status: 'read',
    tree: new ModuleTree({ ...tree.source, name: folder?.name ?? '', files: merged.files, unreadable }, tree),
    stored: disk,
    stamp: found.stamp,
    conflicts: unique([...conflicts, ...merged.conflicts]).filter(
      (path) => merged.files.get(path) !== disk.get(path),
    ),
    past: stepsAfter(past, changed),
    future: stepsAfter(future, changed),
    typing: null,
  });
}

/** Reads the modules, or takes in what has changed on disk. Edits made here stay. */
export function refreshModules(): Promise<void> {
  return inTurn(readFromDisk).catch((error: unknown) => {
    if (useModules.getState().status !== 'read')
      useModules.setState({ status: { problem: messageOf(error) } });
  });
}

/** Reads the files that the code refers to as well, from now on. */
export function alsoRead(paths: readonly string[]): void {
  const { alsoWanted } = useModules.getState();
  if (paths.every((path) => alsoWanted.includes(path))) return;
  useModules.setState({ alsoWanted: unique([...alsoWanted, ...paths]) });
  void refreshModules();
}

/** Polls, because change events do not arrive on network shares or across WSL. Returns the way to stop. */
export function followDisk(): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isWanted = true;
  const look = (): void => {
    const started = performance.now();
    void refreshModules().then(() => {
      // A large tree is looked at less often.
      if (isWanted) timer = setTimeout(look, Math.max(shortestPauseMs, 10 * (performance.now() - started)));
    });
  };
  look();
  return () => {
    isWanted = false;
    clearTimeout(timer);
  };
}

export function writeModules(changes: readonly TextChange[]): Promise<void> {
  return inTurn(async () => {
    if (!(await ask('modules.write', [...changes]))) {
      await readFromDisk();
      throw new UserError(
        'A file changed on disk meanwhile, so nothing was written. Review the changes again.',
      );
    }
    const stored = new Map(useModules.getState().stored);
    for (const { path, after } of changes) {
      if (after === null) stored.delete(path);
      else stored.set(path, after);
    }
    useModules.setState({ stored, conflicts: [], typing: null });
  });
}
