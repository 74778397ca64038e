import type { JsonPath } from '../support/json';
import type { PairsEntry, ProjectFile, ScheduleEntry } from './schema';

// The texts of a project that may refer to secrets.

export type FreeText = readonly [path: JsonPath, text: string];

const valuesOf = (pairs: PairsEntry | undefined, ...path: JsonPath): FreeText[] =>
  Object.entries(pairs ?? {}).flatMap(([name, value]) =>
    typeof value === 'string' ? [[[...path, name], value] as const] : [],
  );

/** The paths are within the entry. */
export function freeTextsOf({ description, tags, runbook }: ScheduleEntry): FreeText[] {
  return [
    ...(description ? [[['description'], description] as const] : []),
    ...valuesOf(tags, 'tags'),
    ...valuesOf(runbook?.parameters, 'runbook', 'parameters'),
  ];
}

export function freeTextsIn({ azure, schedules }: ProjectFile): FreeText[] {
  return [
    ...valuesOf(azure?.tags, 'azure', 'tags'),
    ...schedules.flatMap((entry, index) =>
      freeTextsOf(entry).map(([path, text]): FreeText => [['schedules', index, ...path], text]),
    ),
  ];
}

export function withFreeTexts(entry: ScheduleEntry, change: (text: string) => string): ScheduleEntry {
  const { description, tags, runbook } = entry;
  const changed = (pairs: PairsEntry | undefined): PairsEntry | undefined =>
    pairs &&
    Object.fromEntries(
      Object.entries(pairs).map(([name, value]) => [name, typeof value === 'string' ? change(value) : value]),
    );
  return {
    ...entry,
    description: description && change(description),
    tags: changed(tags),
    runbook: runbook && { ...runbook, parameters: changed(runbook.parameters) },
  };
}
