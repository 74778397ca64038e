import type { Datum } from '../../evaluate/datum';
import { datumAt, isSet } from '../../evaluate/datum-paths';
import type { JsonPath } from '../../support/json';
import type { ResourceInstance } from '../resource-instance';

/** The Event Grid resources that can name a schedule, and where they name it. */
const sourcePaths = new Map<string, readonly JsonPath[]>([
  ['azurerm_eventgrid_system_topic', [['source_resource_id'], ['source_arm_resource_id']]],
  ['azurerm_eventgrid_event_subscription', [['scope']]],
  ['microsoft.eventgrid/systemtopics', [['properties', 'source']]],
  ['microsoft.eventgrid/eventsubscriptions', [['scope'], ['parentId']]],
]);

export const hasEventSource = (type: string): boolean => sourcePaths.has(type.toLowerCase());

/** The ID of the resource whose events it takes, or null if it is not of Event Grid. */
export function eventSourceOf({ type, body }: ResourceInstance): Datum {
  const paths = sourcePaths.get(type.toLowerCase()) ?? [];
  return paths.map((path) => datumAt(body, path)).find(isSet) ?? null;
}
