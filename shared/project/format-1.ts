import { findNodeAtLocation, type Node } from 'jsonc-parser';
import { isList, isRecord, valueAt } from '../support/json';
import type { JsonSource } from '../syntax/json/source';

/** The keys that format 1 has under another name, by today's. */
export const format1Keys: ReadonlyMap<string, string> = new Map([['pausesUntil', 'splitUntil']]);

export function isFormat1(value: unknown): value is Record<string, unknown> {
  return valueAt(value, ['formatVersion']) === 1;
}

/** In format 1 a freeze was enforced only if it said so. */
function migrateFreeze(freeze: unknown): unknown {
  return isRecord(freeze) && freeze['enforce'] === undefined ? { ...freeze, enforce: false } : freeze;
}

/** The same project in format 2. Keys keep their order, and unknown ones stay. */
export function migrateFormat1(file: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(file).flatMap(([key, value]): [string, unknown][] => {
      if (key === 'formatVersion') return [[key, 2]];
      if (key === 'freezes' && isList(value)) return [[key, value.map(migrateFreeze)]];
      if (key === 'splitUntil') return [['pausesUntil', value]];
      // None has a meaning to keep: no part is left to leave out, and format 1 never read the other two.
      return key === 'splitFrom' || key === 'pausesUntil' || key === 'secrets' ? [] : [[key, value]];
    }),
  );
}

/** The text with the key renamed where it stands, so that a save keeps its place and its comments. */
export function withPausesUntil({ text, root }: JsonSource): string {
  const keyNode = (key: string): Node | undefined =>
    root && findNodeAtLocation(root, [key])?.parent?.children?.[0];
  const old = keyNode('splitUntil');
  if (!old || keyNode('pausesUntil')) return text;
  return `${text.slice(0, old.offset)}"pausesUntil"${text.slice(old.offset + old.length)}`;
}
