import type { TextChange } from '../../modules/tree/editor';
import { keptNamesIn, mergeKeptNames } from './kept-names';
import type { KeptNames } from './record';

export type FileTexts = readonly (readonly [path: string, text: string])[];

/** What an export folder holds, and the names that the coming export keeps. It is plain data. */
export interface ExportedBefore {
  readonly files: FileTexts;
  readonly keptNames: KeptNames;
}

export const exportedBefore = (changes: readonly TextChange[]): ExportedBefore => ({
  files: changes.flatMap(({ path, before }) => (before === null ? [] : [[path, before] as const])),
  keptNames: mergeKeptNames(changes.map(({ after }) => keptNamesIn(after ?? ''))),
});
