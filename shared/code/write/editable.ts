import type { Datum } from '../../evaluate/datum';
import { datumAt, isDatumList, isDatumObject, masked, pathAsWritten } from '../../evaluate/datum-paths';
import { TreeEditor } from '../../modules/tree/editor';
import { ModuleTree } from '../../modules/tree/tree';
import type { OperatingSystem } from '../../schedule/services';
import { formatPath, type Json, type JsonPath } from '../../support/json';
import { asRefusal, UserError, type Refusal } from '../../support/user-error';
import type { CodeSchedule } from '../code-schedule';
import { layoutOf, type Layout, type UpdatesLayout } from '../dialects/layouts';
import type { ResourceInstance } from '../resource-instance';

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
  const paths: Readonly<Record<string, JsonPath[] | null>> = {
    name: one(layout.name),
    description: one(automation?.description),
    timeZone: one(layout.zone),
    start: one(layout.start),
    localTime: one(layout.start),
    startOffset: one(automation?.start),
    ignoreStartChanges: [],
    replaceStart: [],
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
  return Object.hasOwn(paths, String(key)) ? (paths[String(key)] ?? null) : null;
}

const timingFields = new Set<unknown>(['timeZone', 'start', 'localTime', 'startOffset', 'recurrence']);

/** Why no code of this dialect can take the field, however it is written. */
export function whyLacking(code: CodeSchedule, field: JsonPath): string | null {
  if (field[0] === 'kind')
    return 'Another service needs other resources. Use migrate, or import it into a project.';
  if (code.dialect === 'own-wrapper' && timingFields.has(field[0]))
    return 'Its first run and its zone data were worked out on export. Change its project and export again, or import it into one.';
  return pathsOf(code, field) ? null : `${code.resource.type} has no setting for ${formatPath(field)}.`;
}

class Reached extends Error {}

/** Stops an operation as it turns to a file, by when it has traced the value or refused. */
class Probe extends TreeEditor {
  override textOf(): never {
    throw new Reached();
  }

  override write(): never {
    throw new Reached();
  }
}

/** Small changes to a value. A string that is put together can be changed if any one of its parts can. */
function changesTo(datum: Datum): { readonly at: JsonPath; readonly value: Json }[] {
  if (isDatumList(datum))
    return [
      { at: [datum.length], value: 'x' },
      { at: [0], value: 'x' },
    ];
  if (isDatumObject(datum)) return [{ at: ['x'], value: 'x' }];
  if (typeof datum === 'number') return [{ at: [], value: datum + 1 }];
  const text = masked(datum);
  const values = Array.from(text.matchAll(/\d+|[a-z]+/gi), ({ 0: word, index }) => {
    const other = /\d/.test(word) ? word.slice(0, -1) + (word.endsWith('1') ? 2 : 1) : `${word}x`;
    return text.slice(0, index) + other + text.slice(index + word.length);
  });
  return (values.length > 0 ? values.slice(0, 12) : ['x']).map((value) => ({ at: [], value }));
}

function refusalOf(resource: ResourceInstance, path: JsonPath, value: Json): Refusal | null {
  try {
    resource.assign(path, value)(new Probe(new ModuleTree({ name: '', files: new Map() })));
  } catch (error) {
    if (error instanceof UserError) return asRefusal(error);
    if (!(error instanceof Reached)) throw error;
  }
  return null;
}

/** Null if some change to the field can be made. A particular one may still be refused. */
export function whyNotEditable(code: CodeSchedule, field: JsonPath): Refusal | null {
  const { resource } = code;
  const reason = whyLacking(code, field);
  if (reason) return { reason };
  let first: Refusal | null = null;
  for (const path of pathsOf(code, field) ?? [])
    for (const { at, value } of changesTo(datumAt(resource.body, path))) {
      const refusal = refusalOf(resource, [...pathAsWritten(resource.body, path), ...at], value);
      if (refusal === null) return null;
      first ??= refusal;
    }
  return first;
}
