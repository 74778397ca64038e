import type { KeptNames } from '../../shared/export/record/record';
import { rememberingLast } from '../../shared/support/remember';
import { messageOf } from '../../shared/support/user-error';
import type { Instant } from '../../shared/time/calendar';
import type { Contents } from '../../shared/workspace/contents';
import { effectOfExport, loadExport, withProjectNames } from '../../shared/workspace/effect/exported';
import { reportOf, type EffectReport } from '../../shared/workspace/effect/report';
import { sameAsBefore } from './same-as-before';

/** A comparison that fails does not stop the export, so its problem is an answer too. */
export type ExportComparison =
  | { readonly report: EffectReport; readonly problem?: undefined }
  | { readonly report?: undefined; readonly problem: string };

export type FileTexts = readonly (readonly [path: string, text: string])[];

export interface ToCompare {
  readonly files: FileTexts;
  readonly keptNames: KeptNames;
}

const readBack = rememberingLast((files: FileTexts) => loadExport(new Map(files)));
let lastFiles: FileTexts = [];

/** What exporting the project does to the export that is in these files. */
export function compareExport(
  { files, keptNames }: ToCompare,
  { file, machines }: Pick<Contents, 'file' | 'machines'>,
  now: Instant,
): ExportComparison {
  lastFiles = sameAsBefore(files, lastFiles);
  try {
    return {
      report: reportOf(effectOfExport(withProjectNames(readBack(lastFiles), keptNames), file, machines, now)),
    };
  } catch (error) {
    return { problem: `The export cannot be compared with the last. ${messageOf(error)}` };
  }
}
