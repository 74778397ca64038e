import { type Project } from '../../../shared/project/read/project';
import type { ProjectFile } from '../../../shared/project/schema';
import { emptyProject } from '../../../shared/project/templates';
import { sameJson } from '../../../shared/support/json';
import { rememberingLast } from '../../../shared/support/remember';
import type { Zone } from '../../../shared/time/zone';
import { findZone, zoneNamed } from '../../../shared/time/zone-names';
import { projectOf } from '../../../shared/workspace/workspace';
import { useDocument, type DocumentState } from './working-copy';

/** Only the name comes from the machine. The rules come from the bundled table. */
export const viewerZone: Zone =
  findZone(Intl.DateTimeFormat().resolvedOptions().timeZone) ?? zoneNamed('UTC');

const noProject = emptyProject('');
// Schedule by schedule, because most are the same object.
const differ = rememberingLast(
  (a: ProjectFile, b: ProjectFile | null) =>
    !b ||
    !sameJson({ ...a, schedules: a.schedules.length }, { ...b, schedules: b.schedules.length }) ||
    a.schedules.some((entry, index) => !sameJson(entry, b.schedules[index])),
);

export function hasUnsavedChanges({ file, stored }: DocumentState): boolean {
  return file !== null && differ(file, stored.file);
}

export function useProject(): Project {
  return useDocument(({ file }) => projectOf(file ?? noProject));
}
