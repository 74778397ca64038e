import type { Edit } from '../../diagnostics/finding';
import { inProject } from '../../diagnostics/origin';
import type { FreezeEntry } from '../../project/schema';
import type { Instant } from '../../time/calendar';
import type { Programme } from '../programme';
import { extendingPauses } from './advice';

/** A yearly freeze that is enforced gets its pauses for as far as the checks look. */
export function addingFreezes(programme: Programme, added: readonly FreezeEntry[], horizon: Instant): Edit[] {
  if (added.length === 0) return [];
  const repeats = added.some(({ yearly, enforce }) => yearly && enforce !== false);
  return [
    { origin: inProject('freezes'), value: [...(programme.project?.file.freezes ?? []), ...added] },
    ...(repeats ? extendingPauses(programme, horizon) : []),
  ];
}
