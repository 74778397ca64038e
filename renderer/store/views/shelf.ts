import type { RunbookEntry, UpdatesEntry } from '../../../shared/project/schema';
import type { Schedule } from '../../../shared/schedule/model';
import type { JsonObject } from '../../../shared/support/json';

// What a switch or a choice takes out of a file waits here, and comes back when the user switches back.

interface Shelf {
  runbook?: RunbookEntry;
  /** By operating system. */
  readonly updates: Map<string, UpdatesEntry>;
  /** By the choice under Repeat. */
  readonly recurrences: Map<string, JsonObject>;
  /** By the event's name. */
  readonly functionIds: Map<string, string>;
}

const shelves = new Map<string, Shelf>();

/** The export folder that was named for each language. */
export const shelvedFolders = new Map<string, string | undefined>();

/** By name, because a position passes to another schedule when one is deleted. */
export function shelfOf({
  schedule,
  code,
}: {
  schedule: Schedule;
  code?: { key: string } | undefined;
}): Shelf {
  const key = code ? `code ${code.key}` : `project ${schedule.name}`;
  const shelf = shelves.get(key) ?? {
    updates: new Map(),
    recurrences: new Map(),
    functionIds: new Map(),
  };
  shelves.set(key, shelf);
  return shelf;
}

export function clearShelves(): void {
  shelves.clear();
  shelvedFolders.clear();
}
