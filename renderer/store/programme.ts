import { coverageOf, type Coverage } from '../../shared/programme/coverage/coverage';
import { programmeOf, type Programme } from '../../shared/programme/programme';
import { rememberingLast } from '../../shared/support/remember';
import { useCodeSchedules } from './code-schedules';
import { useProject } from './derived';
import { useDocument } from './document';
import { useInventory } from './inventory';
import { useUi } from './ui';

const lastProgramme = rememberingLast(programmeOf);
const lastCoverage = rememberingLast(coverageOf);

export function useProgramme(): Programme {
  const name = useUi(({ session }) => session?.folder?.name ?? '');
  const project = useProject();
  const hasProject = useDocument(({ file }) => file !== null);
  return lastProgramme(name, hasProject ? project : null, useCodeSchedules());
}

export function useCoverage(): Coverage {
  return lastCoverage(
    useProgramme(),
    useInventory(({ machines }) => machines),
  );
}
