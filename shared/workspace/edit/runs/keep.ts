import { z } from 'zod';
import type { CodeSchedule } from '../../../code/code-schedule';
import { isAbout, keptEnvironmentOf, keptIndexOf, keptKey } from '../../../code/read/kept';
import { inProject } from '../../../diagnostics/origin';
import type { InCodeEntry } from '../../../project/schema';
import { sameJson } from '../../../support/json';
import { joinPath, routeBetween } from '../../../support/paths';
import { sameIgnoringCase } from '../../../support/spelling';
import type { EditSession } from '../session';

// Writes the project file's entry about a schedule in code.

const identityKeys = new Set(['name', 'root', 'address', 'environment']);

/** Passes over the schedule itself, in whichever environment it is listed for. */
export function isAnotherThan(session: EditSession, code: CodeSchedule): (other: CodeSchedule) => boolean {
  const keys = new Set([code, ...session.alikeWith(code)].map(({ key }) => key));
  return ({ key }) => !keys.has(key);
}

/** The root is always named, as a namesake may lie in one that was not read, or be written later. */
function identityOf(session: EditSession, code: CodeSchedule): InCodeEntry {
  const isNamesake = ({ schedule }: CodeSchedule): boolean =>
    sameIgnoringCase(schedule.name, code.schedule.name);
  const environment = keptEnvironmentOf(code, session.home);
  const isApart = session.inOtherEnvironments(code).filter(isNamesake).some(isAnotherThan(session, code));
  return {
    name: code.schedule.name,
    root: joinPath(routeBetween(session.home, code.root.path)),
    ...(session.beside(code).filter(isNamesake).length > 1 && { address: code.resource.address }),
    ...(isApart && environment !== undefined && { environment }),
  };
}

export function keptAbout({ file, home }: EditSession, code: CodeSchedule): InCodeEntry | undefined {
  return file?.schedulesInCode?.[keptIndexOf(file.schedulesInCode, code, home) ?? -1];
}

function store(session: EditSession, entries: readonly InCodeEntry[]): void {
  if (sameJson(entries, session.file?.schedulesInCode ?? [])) return;
  // Through text, so that no undefined value is left in it.
  const value = entries.length > 0 ? z.json().parse(JSON.parse(JSON.stringify(entries))) : undefined;
  session.editProject([{ origin: inProject(keptKey), value }]);
}

/** Whether an entry, written by hand to name less, also holds for another schedule. */
function isShared(
  session: EditSession,
  entry: InCodeEntry,
  code: CodeSchedule,
  identity: InCodeEntry,
): boolean {
  return (
    (identity.environment !== undefined && entry.environment === undefined) ||
    session.inCode.schedules
      .filter((other) => isAbout(entry, other, session.home))
      .some(isAnotherThan(session, code))
  );
}

/** In order of root and name, so that the file does not depend on the order of the edits. */
function inserted(entry: InCodeEntry, entries: readonly InCodeEntry[]): InCodeEntry[] {
  const keyOf = ({ root = '', name, environment = '' }: InCodeEntry): string =>
    [root, name, environment].join('\n');
  const next = entries.findIndex((each) => keyOf(each) > keyOf(entry));
  return entries.toSpliced(next < 0 ? entries.length : next, 0, entry);
}

function keepFor(session: EditSession, code: CodeSchedule, values: Partial<InCodeEntry>): void {
  const entries = session.file?.schedulesInCode ?? [];
  const old = keptAbout(session, code);
  if (!old && Object.values(values).every((value) => value === undefined)) return;
  const identity = identityOf(session, code);
  const isOwn = old !== undefined && !isShared(session, old, code, identity);
  const entry = isOwn ? { ...old, ...values } : { ...identity, ...old, ...values };
  const others = entries.filter((each) => !isOwn || each !== old);
  const isEmpty = Object.entries(entry).every(([key, value]) => identityKeys.has(key) || value === undefined);
  // Even an empty entry keeps a wider one from holding for this schedule.
  if (isEmpty && keptIndexOf(others, code, session.home) === undefined) store(session, others);
  else
    store(session, isOwn ? entries.map((each) => (each === old ? entry : each)) : inserted(entry, entries));
}

/** Undefined removes a value. */
export function keep(session: EditSession, code: CodeSchedule, values: Partial<InCodeEntry>): void {
  const alike = session.alikeWith(code).filter(({ schedule }) => schedule.name === code.schedule.name);
  for (const each of [code, ...alike]) keepFor(session, each, values);
}

/** Takes the entry out, unless other schedules use it, and gives what it held. */
export function forget(session: EditSession, code: CodeSchedule): Partial<InCodeEntry> {
  const old = keptAbout(session, code);
  if (!old) return {};
  const identity = identityOf(session, code);
  if (!isShared(session, old, code, identity))
    store(session, session.file?.schedulesInCode?.filter((each) => each !== old) ?? []);
  return Object.fromEntries(Object.entries(old).filter(([key]) => !identityKeys.has(key)));
}
