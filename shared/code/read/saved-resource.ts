import { datumAt, isSet } from '../../evaluate/datum-paths';
import type { ResourceInstance, Root } from '../resource-instance';

/** What Azure says of a resource that exists is never deployed. */
export function isSavedFromAzure(root: Root, resource: ResourceInstance): boolean {
  return root.language === 'arm' && !resource.parent && isSet(datumAt(resource.body, ['id']));
}
