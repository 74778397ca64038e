import { readCode } from '../../code/read/read-code';
import type { ExportedBefore, FileTexts } from '../../export/record/exported-before';
import { keptNamesIn, mergeKeptNames, underProjectNames } from '../../export/record/kept-names';
import type { KeptNames } from '../../export/record/record';
import { aYearAfter } from '../../programme/usual-period';
import { rememberingLast } from '../../support/remember';
import { messageOf } from '../../support/user-error';
import type { Instant } from '../../time/calendar';
import type { Contents } from '../contents';
import { noContents, projectAlone, workspaceOf, type Workspace } from '../workspace';
import { compareEvents } from './beside';
import { effect } from './effect';
import { reportOf, type EffectReport, type ReportSize } from './report';

/** An export is read as any other code is. */
export function loadExport(files: ReadonlyMap<string, string>): Workspace {
  const source = { name: '', files };
  return workspaceOf({ ...noContents, source }, { source, inCode: readCode(source) });
}

/** An export that is compared with its project goes by the project's names. */
export function withProjectNames(exported: Workspace, kept?: KeptNames): Workspace {
  const names = kept ?? mergeKeptNames(Array.from(exported.source.files.values(), keptNamesIn));
  return workspaceOf(exported.contents, {
    source: exported.source,
    inCode: underProjectNames(exported.inCode, names),
  });
}

/** A comparison that fails does not stop the export, so its problem is an answer too. */
export type ExportComparison =
  | { readonly report: EffectReport; readonly problem?: undefined }
  | { readonly report?: undefined; readonly problem: string };

const readBack = rememberingLast((files: FileTexts) => loadExport(new Map(files)));

/** What exporting the project does to what its last export deploys, over the coming year. */
export function compareExport(
  { files, keptNames, withEvents }: ExportedBefore,
  { file, machines }: Pick<Contents, 'file' | 'machines'>,
  now: Instant,
  size?: ReportSize,
): ExportComparison {
  try {
    const project = projectAlone({ file, machines });
    const found = effect(withProjectNames(readBack(files), keptNames), project, {
      from: now,
      to: aYearAfter(now),
    });
    const events = withEvents ? compareEvents(readBack(files), loadExport(new Map(withEvents))) : [];
    return { report: reportOf({ ...found, events: () => events }, size) };
  } catch (error) {
    return { problem: `The export cannot be compared with the last. ${messageOf(error)}` };
  }
}
