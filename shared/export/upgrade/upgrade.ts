import { isTerraform, type Target } from '../../project/export-formats';
import { subscriptionOfRoot, type Project } from '../../project/read/project';
import { guidPattern } from '../../schedule/azure-names';
import { finishOf } from '../../schedule/azure-values';
import { entryNameOf } from '../../schedule/complete';
import { withoutDateEnding } from '../../schedule/extra-runs';
import { valueOf } from '../../schedule/field';
import { groupBy, unique } from '../../support/collections';
import { isList, valueAt } from '../../support/json';
import { folderOf } from '../../support/paths';
import { UserError } from '../../support/user-error';
import { listInWords } from '../../support/words';
import type { Instant } from '../../time/calendar';
import type { Deployment } from '../deployment';
import { withTrigger, type Holding } from '../record/holdings';
import type { LastExport } from '../record/recall';
import type { KeptNames, Upgrade } from '../record/record';
import type { ExportRoot } from '../roots';
import { writerOf } from '../writers';
import { howToDelete, livingOn, needingAnApply, tooLateToChange } from './notes';
import type { OldExport, OldSchedule } from './old-export';
import { namesToKeep, splitSchedules, type SplitSchedule } from './parts';

/** A folder that holds an export of format 1. */
export interface OldRoot {
  readonly folder: string;
  readonly old: OldExport;
  readonly split: readonly SplitSchedule[];
  readonly keptNames: KeptNames;
}

export function oldRootsIn(last: LastExport, project: Project, target: Target, now: Instant): OldRoot[] {
  const resourceGroup = valueOf(project.azure.resourceGroup) ?? null;
  return [...groupBy(last.unrecorded, ([path]) => folderOf(path))].flatMap(([folder, files]) => {
    const old = writerOf(target).readOld({
      folder,
      files: new Map(files),
      last,
      subscriptionId: subscriptionOfRoot(folder, project.file) ?? null,
      resourceGroup,
    });
    if (!old) return [];
    const split = splitSchedules(old, project, now);
    return [{ folder, old, split, keptNames: namesToKeep(split, old) }];
  });
}

/** Moved blocks work within one state, and only that state can destroy the parts that go. */
function requireSameRoot({ folder, old }: OldRoot, roots: readonly ExportRoot[]): void {
  const others = roots.filter((root) => root.folder !== folder);
  const elsewhere = new Set(others.flatMap(({ holdings }) => holdings.map(({ identity }) => identity)));
  if (others.length === roots.length || old.holdings.some(({ identity }) => elsewhere.has(identity)))
    throw new UserError(
      'An earlier Patchwindow wrote this export. Upgrade it where it is: export without export.roots, and apply. Then add the roots.',
    );
}

function movesTo(holdings: readonly Holding[], old: OldExport): [from: string, to: string][] {
  const byIdentity = new Map(holdings.map((holding) => [holding.identity, holding]));
  return old.holdings.flatMap(({ identity, address, provider, inner = '' }) => {
    const next = byIdentity.get(identity);
    // Terraform moves a resource only within one type.
    return next?.provider === provider ? withTrigger(address, next.address + inner) : [];
  });
}

/** The parts that go. A finished extra run is one, as it drops out of the new code. */
function goneFrom(old: OldExport, { schedules }: Deployment, now: Instant): OldSchedule[] {
  const wholes = new Set(schedules.map(entryNameOf));
  const staying = schedules.filter((schedule) => schedule.extraOf === undefined || finishOf(schedule) > now);
  const names = new Set(staying.map(({ name }) => name));
  return old.schedules.filter(
    ({ name }) => !names.has(name) && (wholes.has(name) || wholes.has(withoutDateEnding(name))),
  );
}

/** Format 1 had the user list them, and the state may still need the provider of each. */
function listedSubscriptions({ file }: Project): string[] {
  const listed = valueAt(file.azure, ['otherSubscriptions']);
  const ids = isList(listed) ? listed.map((id) => String(id).trim().toLowerCase()) : [];
  return ids.filter((id) => guidPattern.test(id));
}

function upgradeOf(
  { old, split }: OldRoot,
  { deployment, holdings }: ExportRoot,
  project: Project,
  target: Target,
  now: Instant,
): { upgrade: Upgrade; notices: string[] } {
  const gone = goneFrom(old, deployment, now);
  const listed = listedSubscriptions(project);
  const upgrade = {
    moved: Object.fromEntries(movesTo(holdings, old)),
    subscriptions: isTerraform(target) ? unique([...old.subscriptions, ...listed]).sort() : [],
    notes: [
      ...split.map((each) => livingOn(each, target)),
      ...(gone.length > 0 ? [writerOf(target).leavingOut(listInWords(gone.map(({ name }) => name)))] : []),
    ],
    commands: gone.flatMap(({ deletes }) => deletes),
  };
  const oldNames = new Set(old.schedules.flatMap(({ name }) => [name, withoutDateEnding(name)]));
  const notices = [
    Object.keys(upgrade.moved).length > 0 &&
      'An earlier Patchwindow wrote this export. Moved blocks in patchwindow-upgrade.tf carry its resources over, so commit that file too.',
    ...upgrade.notes,
    upgrade.commands.length > 0 && [howToDelete(upgrade.commands), ...upgrade.commands].join('\n'),
    ...tooLateToChange(old.schedules, deployment, now),
    ...needingAnApply(
      project.schedules.filter(({ name }) => oldNames.has(name)),
      now,
    ),
    listed.length > 0 &&
      'The export folder now records what azure.otherSubscriptions said. You can remove that key from the project.',
  ];
  return { upgrade, notices: notices.filter((notice) => notice !== false) };
}

/** The roots, each remembering how to carry over the old code in its folder. */
export function upgraded(
  roots: readonly ExportRoot[],
  oldRoots: readonly OldRoot[],
  project: Project,
  target: Target,
  now: Instant,
): { roots: ExportRoot[]; notices: string[] } {
  for (const oldRoot of oldRoots) requireSameRoot(oldRoot, roots);
  const results = roots.map((root) => {
    const oldRoot = oldRoots.find(({ folder }) => folder === root.folder);
    if (!oldRoot) return { root, notices: [] };
    const { upgrade, notices } = upgradeOf(oldRoot, root, project, target, now);
    return { root: { ...root, memory: { ...root.memory, upgrade } }, notices };
  });
  return {
    roots: results.map(({ root }) => root),
    notices: unique(results.flatMap(({ notices }) => notices)),
  };
}
