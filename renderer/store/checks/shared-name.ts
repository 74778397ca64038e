import { scheduleIndexOf } from '../../../shared/checks/check';
import { nameInvalid } from '../../../shared/checks/rules/name-invalid';
import type { Finding } from '../../../shared/diagnostics/finding';
import type { ProjectFile } from '../../../shared/project/schema';
import { rememberingLast } from '../../../shared/support/remember';
import { sameIgnoringCase } from '../../../shared/support/spelling';
import { useWorkingCopy } from '../workspace/working-copy';

/**
 * A name that two schedules share is reported on both. The one that has it in the saved file may be deployed under
 * it, so only the other is blamed and offered a new name.
 */
function blamingNewName(
  findings: readonly Finding[],
  file: ProjectFile | null,
  saved: ProjectFile | null,
): readonly Finding[] {
  const [entries, before] = [file?.schedules ?? [], saved?.schedules ?? []];
  const hadNameFirst = (index: number): boolean => {
    const name = entries[index]?.name ?? '';
    const sharing = entries.filter((entry) => sameIgnoringCase(entry.name, name));
    const [owner, rival] = before.filter((entry) => sameIgnoringCase(entry.name, name));
    if (sharing.length < 2 || !owner || rival) return false;
    // An entry that no edit has touched is still the same object. Once edited, it is known by its position.
    return entries[index] === (sharing.includes(owner) ? owner : entries[before.indexOf(owner)]);
  };
  return findings.filter(
    ({ code, origin }) => code !== nameInvalid.code || !hadNameFirst(scheduleIndexOf(origin) ?? -1),
  );
}

const lastBlamed = rememberingLast(blamingNewName);

export function useBlamingNewName(findings: readonly Finding[]): readonly Finding[] {
  const file = useWorkingCopy((state) => state.file);
  const saved = useWorkingCopy(({ storedProject }) => storedProject.file);
  return lastBlamed(findings, file, saved);
}
