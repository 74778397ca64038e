import type { CodeSchedule } from '../code/code-schedule';
import { eventSourceOf } from '../code/dialects/event-sources';
import { idPart } from '../code/dialects/ids';
import type { ResourceInstance } from '../code/resource-instance';
import { Unknown } from '../evaluate/datum';
import { datumAt, masked } from '../evaluate/datum-paths';
import { groupBy, unique } from '../support/collections';
import { fileAndLine } from '../support/place';

// Events are named and not carried over. A schedule can have one topic only, and an export cannot take over the old one.

const advice =
  'Add them under "events", and delete the old Event Grid resources before you apply: a schedule can have only one topic.';

function describe({ address, placeOf }: ResourceInstance): string {
  return `${address} (${fileAndLine(placeOf([]))})`;
}

function isOfMaintenance({ body }: ResourceInstance): boolean {
  const types = [['topic_type'], ['properties', 'topicType']].map((path) => masked(datumAt(body, path)));
  return types.some((type) => /^Microsoft\.Maintenance\./i.test(type));
}

export interface EventsLeft {
  readonly bySchedule: ReadonlyMap<CodeSchedule, readonly string[]>;
  /** Of events whose schedule cannot be told. */
  readonly others: readonly string[];
}

/** A sentence for each Event Grid resource that takes a schedule's events, in the roots of these schedules. */
export function eventsLeftBehind(schedules: readonly CodeSchedule[]): EventsLeft {
  const bySchedule = new Map<CodeSchedule, readonly string[]>();
  const others: string[] = [];
  for (const [root, own] of groupBy(schedules, (code) => code.root)) {
    const byAddress = groupBy(own, ({ resource }) => resource.address);
    const byName = groupBy(own, ({ schedule }) => schedule.name.toLowerCase());
    for (const resource of root.resources) {
      const source = eventSourceOf(resource);
      const name = idPart(source, 'maintenanceConfigurations')?.toLowerCase();
      const address =
        source instanceof Unknown && source.cause.kind === 'reference' ? source.cause.address : '';
      const [code, twin] = byAddress.get(address) ?? byName.get(name ?? '') ?? [];
      if (code && !twin) {
        const message = `Its pre and post events, from ${describe(resource)}, are not imported. ${advice}`;
        bySchedule.set(code, [...(bySchedule.get(code) ?? []), message]);
      } else if (name !== undefined || isOfMaintenance(resource))
        others.push(`The pre and post events of ${describe(resource)} are not imported. ${advice}`);
    }
  }
  return { bySchedule, others: unique(others) };
}
