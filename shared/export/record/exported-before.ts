import type { TextChange } from '../../modules/tree/editor';
import { keptNamesIn, mergeKeptNames } from './kept-names';
import type { KeptNames } from './record';

export type FileTexts = readonly (readonly [path: string, text: string])[];

/** What an export folder holds, and the names that the coming export keeps. It is plain data. */
export interface ExportedBefore {
  readonly files: FileTexts;
  readonly keptNames: KeptNames;
  /** The coming export, if either has events. Those are not read from code, so only the two codes can be compared. */
  readonly withEvents?: FileTexts | undefined;
}

export const exportedBefore = (changes: readonly TextChange[]): ExportedBefore => ({
  files: changes.flatMap(({ path, before }) => (before === null ? [] : [[path, before] as const])),
  withEvents: changes.some(({ before, after }) => /eventgrid/i.test(`${before} ${after}`))
    ? changes.flatMap(({ path, after }) => (after === null ? [] : [[path, after] as const]))
    : undefined,
  keptNames: mergeKeptNames(changes.map(({ after }) => keptNamesIn(after ?? ''))),
});
