import type { CompleteSchedule } from '../../schedule/complete';
import type { ScheduleEvent } from '../../schedule/events';
import { fn, type ArmObject, type ArmExpression, type Text } from '../../syntax/arm/template';
import { eventTypes, topicName, webhookOf, webhooksOf } from '../event-values';
import { read, type TemplateFragment } from './parameters';

const apiVersion = '2022-06-15';
const topicType = 'Microsoft.EventGrid/systemTopics';

function subscription(schedule: CompleteSchedule, event: ScheduleEvent): ArmObject {
  const topic = topicName(schedule);
  const destination =
    event.functionId === null
      ? { endpointType: 'WebHook', properties: { endpointUrl: read(webhookOf(schedule, event)) } }
      : { endpointType: 'AzureFunction', properties: { resourceId: event.functionId } };
  return {
    type: `${topicType}/eventSubscriptions`,
    apiVersion,
    name: `${topic}/${event.name}`,
    dependsOn: [fn('resourceId', topicType, topic)],
    properties: {
      eventDeliverySchema: 'EventGridSchema',
      filter: { includedEventTypes: eventTypes[event.when] },
      destination,
    },
  };
}

/** `source` is the maintenance configuration's ID. A topic must be in the region of its source. */
export function eventsFragment(
  schedule: CompleteSchedule,
  source: ArmExpression,
  location: Text,
  tags: ArmObject,
): TemplateFragment {
  if (schedule.events.length === 0) return { parameters: [], resources: [] };
  const topic = {
    type: topicType,
    apiVersion,
    name: topicName(schedule),
    location,
    tags,
    dependsOn: [source],
    properties: { source, topicType: 'Microsoft.Maintenance.MaintenanceConfigurations' },
  };
  return {
    parameters: webhooksOf([schedule]).map((webhook) => ({ ...webhook, isSecret: true })),
    resources: [topic, ...schedule.events.map((event) => subscription(schedule, event))],
  };
}
