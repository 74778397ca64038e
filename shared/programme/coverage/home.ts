import { signatureOf } from '../../code/dialects/ids';
import { rootOfLink } from '../../code/own-links';
import { groupNameOf, homeAround, homeOf } from '../../code/read/home';
import type { ResourceInstance, Root } from '../../code/resource-instance';
import { bitsOf } from './bits';
import type { Fleet } from './fleet';
import { anyOf, doubting, matchFact, type Match } from './match';

/**
 * The machines in the resource group that a scope or a policy is assigned to, or all if it is assigned higher up.
 * A group whose name is not known is taken to be the one that its filter names, if that names any.
 */
export function matchHome(
  { fleet, roots }: { readonly fleet: Fleet; readonly roots: readonly Root[] },
  link: ResourceInstance | undefined,
  groupsInFilter: readonly string[] = [],
): Match {
  const home = link && homeOf(link);
  const name = home && groupNameOf(home);
  if (name) return matchFact(fleet, 'resourceGroup', [name]);
  if (!link || home?.level !== 'group' || groupsInFilter.length > 0) return { yes: fleet.all(), doubts: [] };
  const root = rootOfLink(roots, link);
  const beside = root?.machines?.().resources.flatMap((machine) => {
    const { level, group = null } = homeAround(machine);
    const isBeside =
      machine.kind === 'arm' && level === 'group' && signatureOf(group) === signatureOf(home.group ?? null);
    return isBeside ? fleet.atAddress(root.key, machine.address) : [];
  });
  return anyOf([{ yes: bitsOf(beside ?? []), doubts: [] }, doubting('home-group', fleet.all())]);
}
