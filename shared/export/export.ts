import { checkProject, scheduleIndexOf } from '../checks/check';
import { isError, setTo, worstFirst, type Finding } from '../diagnostics/finding';
import { inProject } from '../diagnostics/origin';
import type { ListedMachine } from '../programme/coverage/machine';
import { formatTraits, type Target } from '../project/export-formats';
import { ownPlaces, type Project } from '../project/read/project';
import { isKnown, valueOf } from '../schedule/field';
import { unique } from '../support/collections';
import type { Instant } from '../time/calendar';
import { checkAdoption } from './adoption/check';
import { deploymentOf, type ExportedFiles } from './deployment';
import { machineRegions } from './machine-regions';
import { exportNotices } from './notices';
import { mergeKeptNames } from './record/kept-names';
import { noLastExport, recall, type LastExport } from './record/recall';
import { noMemory, type Memory } from './record/record';
import { droppedRootNotices, stateMoveBetween } from './record/state-moves';
import { refusedMachines } from './refused-machines';
import { filesOfRoot, rootsOf } from './roots';
import { oldRootsIn, upgraded } from './upgrade/upgrade';
import { writerOf } from './writers';

function checkOneGroup({ file, azure }: Project): Finding[] {
  const shared = valueOf(azure.resourceGroup)?.toLowerCase();
  return ownPlaces(file).flatMap(([schedule, { resourceGroup }]): Finding[] => {
    const own = valueOf(resourceGroup);
    if (!own || own.toLowerCase() === shared) return [];
    const message = `A template is deployed to one resource group, so this cannot go to ${own}. Export Terraform, or give it a project of its own.`;
    return [
      {
        code: 'group-needs-terraform',
        severity: 'error',
        message,
        schedule,
        origin: resourceGroup.origin,
        fixes: [],
      },
    ];
  });
}

/** Errors that only this way of exporting has. */
function checkTarget(project: Project, { format, layout }: Target): Finding[] {
  if (formatTraits[format].hasOneGroup) return checkOneGroup(project);
  if (layout === 'embed' || formatTraits[format].asksForMachineIds) return [];
  const { schedules } = project;
  return schedules.flatMap(({ name, machines }) =>
    machines.filter(isKnown).flatMap(({ value, origin }): Finding[] => {
      if (value.by !== 'expression') return [];
      const message = `${value.expression} exists only in your own root module. Export with the embed layout, or name the machine by its ID.`;
      const fixes = [setTo('Use the embed layout', inProject('export', 'layout'), 'embed')];
      return [{ code: 'layout-needs-embed', severity: 'error', message, schedule: name, origin, fixes }];
    }),
  );
}

/** Every finding that bears on an export to this target, errors first. */
export function checkForExport(project: Project, target: Target, now: Instant): Finding[] {
  return [
    ...checkTarget(project, target),
    ...checkAdoption(project, target, now),
    ...checkProject(project, now),
  ];
}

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
  const findings = worstFirst([
    ...checkForExport(project, target, now),
    ...(machines ? refusedMachines(project, machines, target, now) : []),
  ]);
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
  const stateMove = stateMoveBetween(recalled, memory, holdings, now);
  const { notKept, advice } = writer.adoptionNotices(
    roots.flatMap(({ claims }) => claims),
    target,
    project,
  );
  const notices = [
    ...(stateMove === null ? [] : [stateMove]),
    ...notKept,
    ...droppedRootNotices(recalled, memory),
    ...ofUpgrade,
    ...advice,
    ...sinceLast.notices,
    ...unique(roots.flatMap(({ deployment }) => exportNotices(deployment, target, now))),
  ];
  return { findings, files, memory, notices, notKept, stateMove };
}

/** One schedule's code, or null while an error of its own is in the way. */
export function codeOfSchedule(
  project: Project,
  index: number,
  target: Target,
  findings: readonly Finding[],
): string | null {
  const isInTheWay = (finding: Finding): boolean =>
    isError(finding) && scheduleIndexOf(finding.origin) === index && finding.code !== 'layout-needs-embed';
  if (findings.some(isInTheWay)) return null;
  const deployment = deploymentOf({ ...project, schedules: project.schedules.slice(index, index + 1) });
  return writerOf(target).preview(deployment, target);
}
