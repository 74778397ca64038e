import { groupBy } from '../../support/collections';
import { rememberingEach } from '../../support/remember';
import type { ResourceInstance, Root } from '../resource-instance';

const indexOf = rememberingEach((roots: readonly Root[]) => ({
  byResource: new Map(roots.flatMap((root) => root.resources.map((resource) => [resource, root] as const))),
  byPath: groupBy(roots, ({ path }) => path),
}));

/** An assignment need not lie in the root of its schedule, and refers to the machines of its own. */
export const rootOfLink = (roots: readonly Root[], link: ResourceInstance): Root | undefined =>
  indexOf(roots).byResource.get(link);

export const environmentsAt = (roots: readonly Root[], path: string): readonly Root[] =>
  indexOf(roots).byPath.get(path) ?? [];
