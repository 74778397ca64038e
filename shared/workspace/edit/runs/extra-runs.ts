import type { CodeSchedule } from '../../../code/code-schedule';
import { layoutOf } from '../../../code/dialects/layouts';
import { isExtraRun, isBegunCopy, isOverCopy, startOf } from '../../../code/read/copies';
import { unreadCallOf, unseenLinksOf } from '../../../code/unseen-links';
import { schedulesMoved } from '../../../code/write/effects';
import type { Source } from '../../../modules/tree/tree';
import { nameOfCopy, whatAnExtraRunReaches, withoutDateEnding } from '../../../schedule/extra-runs';
import { differences } from '../../../schedule/fields/compare';
import { unique } from '../../../support/collections';
import { sameJson, type JsonPath } from '../../../support/json';
import { refusal, UserError } from '../../../support/user-error';
import { listInWords } from '../../../support/words';
import type { WallTime } from '../../../time/calendar';
import { isoWallTime } from '../../../time/format';
import type { FieldValue } from '../rewrite';
import type { EditSession } from '../session';
import { dependantLeft } from './dependants';
import { dropOutWhenOver, withoutDropOut } from './drop-out';
import { dropOwnValue, giveOwnValue } from './own-value';

// An extra run in code is a copy of its schedule, with its assignments, that runs once.

/** The paths of the facets in which a copy differs, where one value holds the whole facet. */
function pathsOf({ dialect, resource }: CodeSchedule): Readonly<Record<string, JsonPath | null>> {
  const layout = layoutOf(dialect, resource.type);
  const { start, end } = layout;
  return { start, localTime: start, end, recurrence: layout.family === 'maintenance' ? layout.rule : null };
}

/** Another schedule that has changed with a copy. The other environments of its root are judged apart. */
function movedBeside(session: EditSession, source: Source, copy: CodeSchedule): CodeSchedule | undefined {
  return session
    .movedSince(source)
    .find(
      ({ key, root }) => key !== copy.key && (root.path !== copy.root.path || root.key === copy.root.key),
    );
}

/** Makes a copy run once at this time, and changes no other schedule. */
function runOnceAt(session: EditSession, copy: CodeSchedule, start: WallTime): void {
  const values: FieldValue[] = [
    { field: ['end'], value: undefined },
    { field: ['start'], value: isoWallTime(start) },
    { field: ['recurrence'], value: { kind: 'once' } },
  ];
  let shared: string[] = [];
  const set = (): void => {
    const { source } = session;
    const before = session.beside(copy);
    session.take(copy, { kind: 'set', values });
    const other = movedBeside(session, source, copy);
    if (!other) return;
    const was = before.find(({ key }) => key === other.key);
    shared = was ? differences(was.schedule, other.schedule) : values.map(({ field }) => String(field[0]));
    throw refusal(
      copy.resource.placeOf(pathsOf(copy)[shared[0] ?? ''] ?? []),
      `${other.schedule.name} shares ${listInWords(shared)} with the extra run, which needs its own. Make it an input.`,
    );
  };
  const done = new Set<string>();
  for (let failure = session.attempt(set); failure; failure = session.attempt(set)) {
    const paths = unique(shared.map((facet) => pathsOf(copy)[facet])).filter((path) => !!path);
    const fresh = paths.filter((path) => !done.has(path.join()));
    if (fresh.length === 0) throw failure;
    for (const path of fresh) {
      done.add(path.join());
      session.prepare(copy, (revision) => giveOwnValue(revision, path, true));
    }
  }
}

function requireTargets(code: CodeSchedule): void {
  const { schedule, attached, resource } = code;
  const unseen = unreadCallOf(code) ?? unseenLinksOf(code)[0];
  if (unseen)
    throw refusal(
      unseen.placeOf([]),
      `${unseen.kind === 'module' ? 'This module is not here. It may assign' : 'This policy assigns'} machines to ${schedule.name}, and an extra run would not reach them. Write the extra run in the code.`,
    );
  if (attached.length + schedule.machines.length + schedule.scopes.length > 0) return;
  const lack = schedule.kind === 'automation' ? 'no link to a runbook' : 'no machine and no scope';
  throw refusal(
    resource.placeOf([]),
    `${schedule.name} has ${lack} in the source, so an extra run would do nothing. ${whatAnExtraRunReaches}`,
  );
}

/** A copy that all environments of a root share would also patch the machines of those that were not meant. */
function requireOwnEnvironment(
  session: EditSession,
  code: CodeSchedule,
  source: Source,
  standIns: readonly CodeSchedule[],
): void {
  const { root, schedule, azure, resource } = session.current(code);
  const meant = new Set([code, ...session.alikeWith(code)].map((each) => each.root.key));
  const other = session
    .movedSince(source)
    .find((each) => each.root.path === root.path && !meant.has(each.root.key));
  const isAnother = (each: CodeSchedule): boolean =>
    each.resource.address === resource.address &&
    (each.schedule.name !== schedule.name || !sameJson(each.azure, azure));
  const isByValues = Object.keys(root.inputs.values).length > 0 && standIns.some(isAnother);
  if (other || (isByValues && schedulesMoved(standIns, session.standIns(code)).length > 0))
    throw refusal(
      resource.placeOf([]),
      `An extra run of ${schedule.name} would also be deployed with ${other?.root.environment ?? 'other inputs'}, and patch the machines of that environment. Write it in the code, with a condition for the environment that is meant.`,
    );
}

export function addCopy(session: EditSession, code: CodeSchedule, start: WallTime): void {
  requireTargets(session.current(code));
  const { source } = session;
  const standIns = session.standIns(code);
  const name = nameOfCopy(withoutDateEnding(code.schedule.name), start);
  const { result: copy, lack } = session.take(code, { kind: 'duplicate', name });
  if (lack)
    throw new UserError(
      `${lack.reason} Without that, ${name} would not reach the same machines.`,
      lack.place,
    );
  const [original, place] = [session.current(code), code.resource.placeOf([])];
  const byHand = 'Write the extra run in the code.';
  if (!copy || copy.attached.length !== original.attached.length)
    throw refusal(place, `${name} would not have the same assignments. ${byHand}`);
  const other = movedBeside(session, source, copy);
  if (other) throw refusal(place, `A copy of this would also change ${other.schedule.name}. ${byHand}`);
  const dependant = dependantLeft(session, original, copy);
  if (dependant)
    throw refusal(
      dependant,
      `This refers to ${code.schedule.name}, and would not hold for ${name}. ${byHand}`,
    );
  runOnceAt(session, copy, start);
  dropOutWhenOver(session, copy);
  requireOwnEnvironment(session, code, source, standIns);
  session.note(whatAnExtraRunReaches, `Apply before ${name} is to run.`);
}

export function removeCopy(session: EditSession, given: CodeSchedule): void {
  const copy = withoutDropOut(session, given);
  const { source, now } = session;
  for (const path of unique(Object.values(pathsOf(copy))))
    if (path) session.prepare(copy, (revision) => dropOwnValue(revision, path));
  const { notes } = session.take(copy, { kind: 'remove' });
  const other = movedBeside(session, source, copy);
  if (other)
    throw refusal(
      copy.resource.placeOf([]),
      `Removing this would also change ${other.schedule.name}. Remove it in the code.`,
    );
  const why = isOverCopy(copy, now) ? ' It is over, and Azure would refuse any change to it.' : '';
  session.note(`The extra run ${copy.schedule.name} is removed.${why} ${notes.join(' ')}`);
}

/** A new length or zone also moves the end of its window, and so the time from which it is left out. */
function keepTime(session: EditSession, was: CodeSchedule): void {
  const [copy, start] = [withoutDropOut(session, was), startOf(was)];
  const isChanged = differences(was.schedule, copy.schedule).some(
    (facet) => facet === 'durationMinutes' || facet === 'localTime' || facet === 'start',
  );
  if (start !== undefined && isChanged) runOnceAt(session, copy, start);
  if (was.schedule.dropsOut) dropOutWhenOver(session, copy);
}

/**
 * After an edit of `edited`, sees to the extra runs that share a value with it. One that is over goes, since
 * Azure would refuse the change. One that is to come keeps its time.
 */
export function mindCopies(session: EditSession, source: Source, edited: ReadonlySet<string>): void {
  const { before, after } = session.comparedWith(source);
  const reached = new Set(schedulesMoved(before, after).map(({ key }) => key));
  const copies = before.filter((code) => isExtraRun(code) && reached.has(code.key) && !edited.has(code.key));
  for (const copy of copies.reverse()) {
    if (!after.some(({ key }) => key === copy.key)) continue;
    if (isOverCopy(copy, session.now)) removeCopy(session, copy);
    else if (isBegunCopy(copy, session.now))
      throw refusal(
        copy.resource.placeOf([]),
        `The extra run ${copy.schedule.name} shares this value, and is under way. Wait until it is over.`,
      );
    else keepTime(session, copy);
  }
}
