import { groupBy } from '../support/collections';
import { once, rememberingEach } from '../support/remember';
import type { CodeSchedule } from './code-schedule';
import type { CodeSchedules } from './code-schedules';
import type { ResourceInstance, Root } from './resource-instance';

/** One root in one environment. An edit of thousands of schedules looks each of them up several times. */
export interface RootIndex {
  readonly schedules: readonly CodeSchedule[];
  readonly byKey: ReadonlyMap<string, CodeSchedule>;
  readonly resources: readonly ResourceInstance[];
  readonly byAddress: ReadonlyMap<string, ResourceInstance>;
}

export const resourcesByAddress = rememberingEach(
  ({ resources }: Root) => new Map(resources.map((resource) => [resource.address, resource])),
);

const indexesOf = rememberingEach(({ roots, schedules }: CodeSchedules) => {
  const byRoot = groupBy(schedules, ({ root }) => root.key);
  const indexOf = (root: Root): RootIndex => {
    const own = byRoot.get(root.key) ?? [];
    const byKey = new Map(own.map((code) => [code.key, code]));
    return { schedules: own, byKey, resources: root.resources, byAddress: resourcesByAddress(root) };
  };
  return new Map(roots.map((root) => [root.key, once(() => indexOf(root))]));
});

const nothing: RootIndex = { schedules: [], byKey: new Map(), resources: [], byAddress: new Map() };

export const inRoot = (inCode: CodeSchedules, { key }: Root): RootIndex =>
  indexesOf(inCode).get(key)?.() ?? nothing;
