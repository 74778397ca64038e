import type { CodeSchedule } from '../../../shared/code/code-schedule';
import type { Edit, Finding, Fix } from '../../../shared/diagnostics/finding';
import { inProject, type Origin } from '../../../shared/diagnostics/origin';
import { formatPath, valueAt, type Json, type JsonPath } from '../../../shared/support/json';
import { changesRuns, type FieldValue } from '../../../shared/workspace/edit/rewrite';
import { telling } from '../ui';
import { useCodeSchedules } from '../workspace/code-schedules';
import { useWorkingCopy } from '../workspace/working-copy';
import { editInCode, rewriteAtOnce, useShownEntry } from './code-edits';
import { editFreezes } from './due-starts';
import { editProject } from './project';

// The forms name each value by a path: into the project file, or from `code` and a schedule's key into its entry.

const codeRoot = 'code';

export const pathOfCode = (key: string): JsonPath => [codeRoot, key];
export const codeKeyOf = (path: JsonPath | null): string | undefined =>
  path?.[0] === codeRoot ? String(path[1]) : undefined;

function pathAt(origin: Origin | null): JsonPath | null {
  if (origin?.kind !== 'code') return origin?.path ?? null;
  return origin.of ? [...pathOfCode(origin.of.schedule), ...origin.of.field] : null;
}

export const pathOf = ({ origin }: Finding): JsonPath | null => pathAt(origin);

/** All that the project says about its freezes, apart from their names. */
function decidesPauses(path: JsonPath | null): boolean {
  return path?.[0] === 'pausesUntil' || (path?.[0] === 'freezes' && path[2] !== 'name');
}

function valuesIn(edits: readonly Edit[], key: string): FieldValue[] {
  return edits.flatMap(({ origin, value }) => {
    const path = pathAt(origin);
    return path && codeKeyOf(path) === key ? [{ field: path.slice(2), value }] : [];
  });
}

export function edit(edits: readonly Edit[], typedIn?: string): void {
  const paths = edits.map(({ origin }) => pathAt(origin));
  const key = codeKeyOf(paths[0] ?? null);
  if (paths.some(decidesPauses)) return editFreezes(edits, typedIn);
  if (key === undefined) return editProject(edits, typedIn);
  const values = valuesIn(edits, key);
  if (values.some(({ field, value }) => field.length === 0 && value === undefined))
    telling(() => rewriteAtOnce(key, { kind: 'remove' }));
  else if (values.some(changesRuns)) telling(() => rewriteAtOnce(key, { kind: 'set', values }));
  // A rename can change the key, and is still typing in one field.
  else editInCode(key, { values }, typedIn?.replace(formatPath(pathOfCode(key)), ''));
}

export function applyFix({ edits, action }: Fix): void {
  if (!action) return edit(edits);
  const { kind, schedule: key } = action;
  const asked = { values: valuesIn(edits, key), actions: [kind] };
  // A moved start shows in no field of the form, so a message says what was done.
  if (kind === 'moveStart') telling(() => rewriteAtOnce(key, { kind: 'set', ...asked }));
  else editInCode(key, asked, undefined);
}

/** Undefined removes the value. */
export function setValue(path: JsonPath, value: Json | undefined): void {
  edit([{ origin: inProject(...path), value }]);
}

export function typeValue(path: JsonPath, value: Json | undefined): void {
  edit([{ origin: inProject(...path), value }], formatPath(path));
}

export function useCodeAt(path: JsonPath): CodeSchedule | undefined {
  const { schedules } = useCodeSchedules();
  const key = codeKeyOf(path);
  return key === undefined ? undefined : schedules.find((each) => each.key === key);
}

export function useValueAt(path: JsonPath): unknown {
  const entry = useShownEntry(useCodeAt(path));
  const inFile = useWorkingCopy(({ file }) => valueAt(file, path));
  return entry ? valueAt(entry, path.slice(2)) : inFile;
}
