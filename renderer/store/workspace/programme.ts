import type { Coverage } from '../../../shared/programme/coverage/coverage';
import type { Programme } from '../../../shared/programme/programme';
import { useWorkspace } from './loaded';

export const useProgramme = (): Programme => useWorkspace(({ programme }) => programme);

export const useCoverage = (): Coverage => useWorkspace(({ coverage }) => coverage());
