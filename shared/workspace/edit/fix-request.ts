import { scheduleIndexOf, scheduleKeyOf } from '../../checks/check';
import type { Edit } from '../../diagnostics/finding';
import { applyEdits } from '../../project/edit';
import { groupBy } from '../../support/collections';
import type { Workspace } from '../workspace';
import type { EditRequest } from './edit';
import type { FieldValue } from './rewrite';

const valueOf = ({ origin, value }: Edit): FieldValue => ({
  field: origin.kind === 'project' ? origin.path.slice(2) : (origin.of?.field ?? []),
  value,
});

/** The edits of several fixes as one request. They are all to the project, or all to schedules. */
export function requestFor(
  { programme, contents: { file } }: Workspace,
  edits: readonly Edit[],
): EditRequest {
  if (file && edits.every(({ origin }) => origin.kind === 'project'))
    return { kind: 'project', file: applyEdits(file, edits) };
  const bySchedule = groupBy(edits, ({ origin }) => scheduleKeyOf(origin) ?? scheduleIndexOf(origin));
  const each = programme.members.flatMap((member) => {
    const own = bySchedule.get(member.code?.key ?? scheduleIndexOf(member.schedule.origin));
    return own ? { member, rewrite: { kind: 'set' as const, values: own.map(valueOf) } } : [];
  });
  return { kind: 'schedules', each };
}
