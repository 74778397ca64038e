import { checkCodeSchedules } from '../../checks/check';
import type { CodeSchedule } from '../../code/code-schedule';
import type { Root } from '../../code/resource-instance';
import { firstOfSubstance, otherResourcesChanged } from '../../code/write/effects';
import { isError, type Finding } from '../../diagnostics/finding';
import { changesBetween, type TextChange } from '../../modules/tree/editor';
import type { ProjectFile } from '../../project/schema';
import { unique } from '../../support/collections';
import { refusal } from '../../support/user-error';
import { findingsAdded, refuseFor } from './entry';
import { notesOnOthers } from './notes';
import type { EditSession } from './session';

export interface SessionResult {
  readonly changes: readonly TextChange[];
  readonly file: ProjectFile | null;
  readonly notes: readonly string[];
}

function notesOnRoot(session: EditSession, root: Root, schedules: readonly CodeSchedule[]): string[] {
  const others = otherResourcesChanged([session.first, session.source], root, schedules);
  const gone = session.log.removed.find((code) => code.root.key === root.key)?.resource;
  const bystander = firstOfSubstance(others.removed);
  if (gone && bystander)
    throw refusal(
      (gone.parent ?? gone).placeOf([]),
      `This also makes ${bystander}, so the schedule cannot be removed alone. Change it in the code.`,
    );
  // The notes on a replaced Automation schedule say what its trigger is for.
  const said = (addresses: readonly string[]): string[] =>
    addresses.filter((address) => !/terraform_data\.[\w-]+_start\b/.test(address));
  return notesOnOthers({
    changed: said(others.changed),
    added: said(others.added),
    removed: said(others.removed),
  });
}

/** What the steps of a session come to. A result with new errors is refused. */
export function resultOf(session: EditSession, isQuick = false): SessionResult {
  const { first, firstFile, source, file, inCode, now } = session;
  const { own, notes: ofSteps } = session.log;
  const changes = changesBetween(first.files, source.files);
  if (changes.length === 0 && file === firstFile) return { changes, file, notes: [] };
  const keys = new Set([...own, ...session.movedSince(first)].map(({ key }) => key));
  const were = session.schedulesIn(first).filter(({ key }) => keys.has(key));
  const are = session.schedulesIn(source).filter(({ key }) => keys.has(key));
  // The steps have moved what is due, or have said why not.
  const check = (schedules: readonly CodeSchedule[], project: ProjectFile | null): Finding[] =>
    checkCodeSchedules({ ...inCode, schedules: session.allWithProject(schedules, project) }, now).filter(
      ({ code }) => code !== 'pause-due',
    );
  const added = findingsAdded(() => check(were, firstFile), check(are, file));
  refuseFor(added.filter(isError));
  const readsRest = changes.length > 0 && (!isQuick || session.log.removed.length > 0);
  const editedRoots = new Map(readsRest ? own.map(({ root }) => [root.key, root]) : []);
  const notes = [
    ...ofSteps,
    ...[...editedRoots.values()].flatMap((root) => notesOnRoot(session, root, [...were, ...are])),
    ...added.map(({ schedule, message }) => `${schedule}: ${message}`),
  ];
  return { changes, file, notes: unique(notes) };
}
