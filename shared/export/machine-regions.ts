import { mayBeSame, type ListedMachine } from '../programme/coverage/machine';
import type { Project } from '../project/read/project';
import { knownValues } from '../schedule/field';
import { groupBy } from '../support/collections';

/** The region that the list gives each of the project's machines, by its ID in lower case. */
export function machineRegions(
  { schedules }: Project,
  listed: readonly ListedMachine[],
): Map<string, string> {
  const byName = groupBy(listed, ({ name }) => name.toLowerCase());
  const regions = new Map<string, string>();
  for (const machine of schedules.flatMap(({ machines }) => knownValues(machines))) {
    if (machine.by !== 'id') continue;
    const [match, another] = (byName.get(machine.name.toLowerCase()) ?? []).filter((each) =>
      mayBeSame(each, machine),
    );
    if (match?.location && !another) regions.set(machine.id.toLowerCase(), match.location);
  }
  return regions;
}
