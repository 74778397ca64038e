import type { Project } from '../../../shared/project/read/project';
import { emptyProject } from '../../../shared/project/templates';
import type { Zone } from '../../../shared/time/zone';
import { findZone, zoneNamed } from '../../../shared/time/zone-names';
import { projectOf } from '../../../shared/workspace/workspace';
import { useWorkingCopy } from './working-copy';

/** Only the name comes from the machine. The rules come from the bundled table. */
export const viewerZone: Zone =
  findZone(Intl.DateTimeFormat().resolvedOptions().timeZone) ?? zoneNamed('UTC');

const noProject = emptyProject('');

export function useProject(): Project {
  return useWorkingCopy(({ file }) => projectOf(file ?? noProject));
}
