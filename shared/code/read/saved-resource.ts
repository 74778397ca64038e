import { datumAt, isSet } from '../../evaluate/datum-paths';
import type { Found, Root } from '../resource-instance';

/** What Azure says of a resource that exists is never deployed. */
export function isSavedFromAzure(root: Root, found: Found): boolean {
  return root.language === 'arm' && !found.parent && isSet(datumAt(found.body, ['id']));
}
