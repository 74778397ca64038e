import { readCode } from '../../code/read/read-code';
import { keptNamesIn, mergeKeptNames, underProjectNames } from '../../export/record/kept-names';
import type { KeptNames } from '../../export/record/record';
import type { ListedMachine } from '../../programme/coverage/machine';
import { aYearAfter } from '../../programme/usual-period';
import type { ProjectFile } from '../../project/schema';
import type { Instant } from '../../time/calendar';
import { noCode, workspaceOf, type Workspace } from '../workspace';
import { effect, type Effect } from './effect';

/** An export is read as any other code is. */
export function loadExport(files: ReadonlyMap<string, string>): Workspace {
  const source = { name: '', files };
  return workspaceOf(
    { name: '', source, file: null, saved: null, machines: null },
    { source, inCode: readCode(source) },
  );
}

/** An export that is compared with its project goes by the project's names. */
export function withProjectNames(exported: Workspace, kept?: KeptNames): Workspace {
  const names = kept ?? mergeKeptNames(Array.from(exported.source.files.values(), keptNamesIn));
  return workspaceOf(exported.contents, {
    source: exported.source,
    inCode: underProjectNames(exported.inCode, names),
  });
}

/** What exporting a project does to what its last export deploys, over the coming year. */
export function effectOfExport(
  exported: Workspace,
  file: ProjectFile | null,
  machines: readonly ListedMachine[] | null,
  now: Instant,
): Effect {
  const contents = { name: '', source: noCode.source, file, saved: file, machines };
  return effect(exported, workspaceOf(contents, noCode), { from: now, to: aYearAfter(now) });
}
