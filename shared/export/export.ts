import { checkProject, scheduleIndexOf } from '../checks/check';
import { isError, type Finding } from '../diagnostics/finding';
import type { ListedMachine } from '../programme/coverage/machine';
import { type Target } from '../project/export-formats';
import { folderOfSchedule } from '../project/export-roots';
import { subscriptionOfRoot, type Project } from '../project/read/project';
import { unique } from '../support/collections';
import type { Instant } from '../time/calendar';
import { deploymentOf, settingOfRoot, type ExportedFiles } from './deployment';
import { machineRegions } from './machine-regions';
import { exportNotices } from './notices';
import { mergeKeptNames } from './record/kept-names';
import { noLastExport, recall, type LastExport } from './record/recall';
import { noMemory, type Memory } from './record/record';
import { droppedRootNotices, movesBetween, stateMoveFor } from './record/state-moves';
import { filesOfRoot, rootsOf } from './roots';
import { oldRootsIn, upgraded } from './upgrade/upgrade';
import { writerOf } from './writers';

/** What an export reads besides the project. */
export interface ExportSurroundings {
  readonly last?: LastExport;
  readonly machines?: readonly ListedMachine[] | null;
}

export interface Export {
  readonly findings: readonly Finding[];
  /** Null when an error stops the export. Only the upgrade of a split schedule makes them depend on `now`. */
  readonly files: ExportedFiles | null;
  /** For the record. */
  readonly memory: Memory;
  /** The lines after a notice's first are commands. */
  readonly notices: readonly string[];
  /** The resources that the project adopts and this export would not keep. The notices have these too. */
  readonly notKept: readonly string[];
  /** How to move what changes root from state to state, before this is written. It is the first notice. */
  readonly stateMove: string | null;
}

export function exportProject(
  project: Project,
  target: Target,
  now: Instant,
  { last = noLastExport, machines }: ExportSurroundings = {},
): Export {
  const findings = checkProject(project, now, { target, listed: machines });
  if (findings.some(isError))
    return { findings, files: null, memory: noMemory, notices: [], notKept: [], stateMove: null };

  const recalled = recall(last);
  const oldRoots = oldRootsIn(last, project, target, now);
  const keptNames = mergeKeptNames([...oldRoots.map((root) => root.keptNames), recalled.keptNames]);
  const regions = machineRegions(project, machines ?? []);
  const plain = rootsOf(project, target, { ...recalled, keptNames }, regions);
  const { roots, notices: ofUpgrade } = upgraded(plain, oldRoots, project, target, now);

  const memory = { keptNames, roots: Object.fromEntries(roots.map((root) => [root.folder, root.memory])) };
  const writer = writerOf(target);
  const sinceLast = writer.sinceLast(last, roots, memory, target);
  const files = new Map([...roots.flatMap((root) => [...filesOfRoot(root, target)]), ...sinceLast.files]);
  const holdings = roots.flatMap((root) => root.holdings);
  const moves = movesBetween(recalled, memory, (folder) => subscriptionOfRoot(folder, project.file));
  const stateMove = stateMoveFor(moves, holdings, now);
  const { notKept, advice } = writer.adoptionNotices(roots, target, project);
  const notices = [
    ...(stateMove === null ? [] : [stateMove]),
    ...notKept,
    ...droppedRootNotices(recalled, memory, moves),
    ...ofUpgrade,
    ...advice,
    ...sinceLast.notices,
    ...unique(roots.flatMap(({ deployment }) => exportNotices(deployment, target, now))),
  ];
  return { findings, files, memory, notices, notKept, stateMove };
}

/** These errors lie in what is around a schedule, so its own code can still be shown. */
const leavingCodeWhole = ['layout-needs-embed', 'machine-patch-mode'];

/** One schedule's code, or null while an error of its own is in the way. */
export function codeOfSchedule(
  project: Project,
  index: number,
  target: Target,
  findings: readonly Finding[],
): string | null {
  const isInTheWay = (finding: Finding): boolean =>
    isError(finding) && scheduleIndexOf(finding.origin) === index && !leavingCodeWhole.includes(finding.code);
  if (findings.some(isInTheWay)) return null;
  const { file } = project;
  const entry = file.schedules[index];
  const deployment = deploymentOf(
    { ...project, schedules: project.schedules.slice(index, index + 1) },
    settingOfRoot(entry && folderOfSchedule(entry, file), file, target),
  );
  return writerOf(target).preview(deployment, target);
}
