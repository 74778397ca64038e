import { groupBy } from '../support/collections';
import { rememberingEach } from '../support/remember';
import type { CodeSchedule } from './code-schedule';
import type { ResourceInstance, Root } from './resource-instance';

const resourcesOf = rememberingEach((root: Root) => new Set(root.resources));

/** Another root can assign machines to a schedule too, with its own providers, state and names. */
export const isOwnLink = ({ root }: CodeSchedule, link: ResourceInstance): boolean =>
  resourcesOf(root).has(link);

const indexOf = rememberingEach((roots: readonly Root[]) => ({
  byResource: new Map(roots.flatMap((root) => root.resources.map((resource) => [resource, root] as const))),
  byPath: groupBy(roots, ({ path }) => path),
}));

export const rootOfLink = (roots: readonly Root[], link: ResourceInstance): Root | undefined =>
  indexOf(roots).byResource.get(link);

export const environmentsAt = (roots: readonly Root[], path: string): readonly Root[] =>
  indexOf(roots).byPath.get(path) ?? [];

/** The schedule with only the machines and scopes that its own root assigns. */
export function withOwnLinks(code: CodeSchedule): CodeSchedule {
  const { attached, schedule } = code;
  const own = attached.filter(({ resource }) => isOwnLink(code, resource));
  if (own.length === attached.length) return code;
  const indexesOf = (key: string): (number | undefined)[] =>
    own.flatMap(({ field }) => (field[0] === key ? [field[1]] : []));
  const kept = { machines: indexesOf('machines'), scopes: indexesOf('scopes') };
  return {
    ...code,
    attached: own.map(({ resource, field }) => {
      const [key, index] = field;
      return {
        resource,
        field: key === 'machines' || key === 'scopes' ? [key, kept[key].indexOf(index)] : field,
      };
    }),
    schedule: {
      ...schedule,
      machines: kept.machines.flatMap((index = 0) => schedule.machines[index] ?? []),
      scopes: kept.scopes.flatMap((index = 0) => schedule.scopes[index] ?? []),
    },
  };
}
