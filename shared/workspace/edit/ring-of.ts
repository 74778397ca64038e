import type { Edit } from '../../diagnostics/finding';
import { inProject } from '../../diagnostics/origin';
import type { ProjectFile } from '../../project/schema';
import { withoutDateEnding } from '../../schedule/extra-runs';
import { valueAt } from '../../support/json';

/** The edits that keep a renamed schedule in its ring. `names` are those of all schedules in code afterwards. */
export function ringsAfterRename(
  ringOf: ProjectFile['ringOf'],
  from: string,
  to: string,
  names: readonly string[],
): Edit[] {
  const ring = valueAt(ringOf, [from]) ?? valueAt(ringOf, [withoutDateEnding(from)]);
  if (typeof ring !== 'string') return [];
  const usersOf = (entry: string): number =>
    names.filter((name) => name === entry || withoutDateEnding(name) === entry).length;
  const isTaken = valueAt(ringOf, [to]) !== undefined && usersOf(to) > 1;
  return [
    ...(usersOf(from) === 0 ? [{ origin: inProject('ringOf', from), value: undefined }] : []),
    ...(isTaken ? [] : [{ origin: inProject('ringOf', to), value: ring }]),
  ];
}
