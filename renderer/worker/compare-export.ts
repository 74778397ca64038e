import { noCodeSchedules } from '../../shared/code/code-schedules';
import { underProjectNames } from '../../shared/export/record/kept-names';
import type { KeptNames } from '../../shared/export/record/record';
import { programmeOf } from '../../shared/programme/programme';
import { aYearAfter } from '../../shared/programme/usual-period';
import type { Project } from '../../shared/project/read/project';
import { rememberingLast } from '../../shared/support/remember';
import { messageOf } from '../../shared/support/user-error';
import type { Instant } from '../../shared/time/calendar';
import { diffOf } from '../../shared/workspace/effect/diff';
import { programmeOfExport } from '../../shared/workspace/effect/exported';
import {
  describeDiff,
  describeScheduleChange,
  describeWindowChange,
} from '../../shared/workspace/effect/wording';
import { sameAsBefore } from './same-as-before';

const mostRows = 60;

export interface WordedChange {
  readonly name: string;
  readonly summary: string;
  readonly notes: readonly string[];
  /** The cells of the first windows that change. */
  readonly rows: readonly (readonly string[])[];
  readonly moreRows: number;
}

export interface ExportComparison {
  readonly summary: string;
  readonly schedules: readonly WordedChange[];
}

export type FileTexts = readonly (readonly [path: string, text: string])[];

export interface ToCompare {
  readonly files: FileTexts;
  readonly keptNames: KeptNames;
}

const readBack = rememberingLast((files: FileTexts) => programmeOfExport(new Map(files)).inCode);
let lastFiles: FileTexts = [];

/** What exporting the project does to the windows of the export that is in these files. */
export function compareExport(
  { files, keptNames }: ToCompare,
  project: Project | null,
  now: Instant,
): ExportComparison {
  lastFiles = sameAsBefore(files, lastFiles);
  try {
    const deployed = programmeOf('', null, underProjectNames(readBack(lastFiles), keptNames));
    const diff = diffOf(deployed, programmeOf('', project, noCodeSchedules), now, aYearAfter(now));
    const schedules = diff.schedules.map((change) => ({
      name: change.name,
      summary: describeScheduleChange(change),
      notes: change.notes,
      rows: change.windows.slice(0, mostRows).map((window) => describeWindowChange(window)),
      moreRows: Math.max(0, change.windows.length - mostRows),
    }));
    return { summary: describeDiff(diff), schedules };
  } catch (error) {
    return { summary: `The windows cannot be compared. ${messageOf(error)}`, schedules: [] };
  }
}
