import { pathAsWritten } from '../../evaluate/datum-paths';
import type { EntryKey, WrittenField } from '../../schedule/fields/table';
import type { OperatingSystem } from '../../schedule/services';
import { formatPath, type JsonPath } from '../../support/json';
import { unlessAnyIsFree, type Refusal } from '../../support/user-error';
import type { CodeSchedule } from '../code-schedule';
import { layoutOf, type Layout, type UpdatesLayout } from '../dialects/layouts';

export function updatesLayoutsOf(
  layout: Layout,
): Readonly<Record<OperatingSystem, UpdatesLayout>> | undefined {
  return layout.family === 'maintenance' ? layout.updates : layout.patching?.updates;
}

/** Where a field is written in the schedule's own body. Null if the dialect lacks it, and empty if it is elsewhere. */
function pathsOf({ dialect, resource, schedule }: CodeSchedule, [key, part]: JsonPath): JsonPath[] | null {
  const layout = layoutOf(dialect, resource.type);
  const [maintenance, automation] = layout.family === 'maintenance' ? [layout, null] : [null, layout];
  const updates = updatesLayoutsOf(layout);
  const one = (path: JsonPath | null | undefined): JsonPath[] | null => (path ? [path] : null);
  const listOf = (at: UpdatesLayout | undefined): JsonPath[] | null =>
    part === 'classifications' || part === 'include' || part === 'exclude' ? one(at?.[part]) : at ? [] : null;
  const days = automation && [automation.weekDays, automation.monthDays, automation.interval];
  const paths: Readonly<Record<EntryKey<WrittenField> | 'localTime', JsonPath[] | null>> = {
    name: one(layout.name),
    description: one(automation?.description),
    timeZone: one(layout.zone),
    start: one(layout.start),
    localTime: one(layout.start),
    end: one(layout.end),
    durationMinutes: one(maintenance?.duration ?? automation?.patching?.duration),
    recurrence: days ?? one(maintenance?.rule),
    reboot: one(updates?.[schedule.updates[0]?.os ?? 'Windows'].reboot),
    patchMode: one(maintenance?.patchMode),
    windows: listOf(updates?.Windows),
    linux: listOf(updates?.Linux),
    machines: maintenance ? [] : one(automation?.patching?.machines),
    scopes: updates ? [] : null,
    runbook: updates ? null : [],
    tags: one(maintenance?.tags),
  };
  return Object.entries(paths).find(([name]) => name === key)?.[1] ?? null;
}

const timingFields = new Set<unknown>(['timeZone', 'start', 'localTime', 'recurrence']);

/** Why no code of this dialect can take the field, however it is written. */
export function whyLacking(code: CodeSchedule, field: JsonPath): string | null {
  if (field[0] === 'kind')
    return 'Another service needs other resources. Use migrate, or import it into a project.';
  if (code.dialect === 'own-wrapper' && timingFields.has(field[0]))
    return 'Its first run and its zone data were worked out on export. Change its project and export again, or import it into one.';
  return pathsOf(code, field) ? null : `${code.resource.type} has no setting for ${formatPath(field)}.`;
}

/** Null if some change to the field can be made. A particular one may still be refused. */
export function whyNotEditable(code: CodeSchedule, field: JsonPath): Refusal | null {
  const { resource } = code;
  const reason = whyLacking(code, field);
  if (reason) return { reason };
  const paths = pathsOf(code, field) ?? [];
  return unlessAnyIsFree(
    paths.map((path) => resource.whyFixed(pathAsWritten(resource.body, path))),
    () => null,
  );
}
