import { entryNameOf, type CompleteSchedule } from '../schedule/complete';
import type { EventTime, ScheduleEvent } from '../schedule/events';
import { identifier, shortHash } from './identifier';

// A schedule's events in the words of Event Grid. Every export format is written from these.

const [pre, post] = [
  'Microsoft.Maintenance.PreMaintenanceEvent',
  'Microsoft.Maintenance.PostMaintenanceEvent',
];
export const eventTypes: Readonly<Record<EventTime, readonly string[]>> = {
  pre: [pre],
  post: [post],
  both: [pre, post],
};

const longestTopicName = 128;

/** A topic's name takes only letters, digits and hyphens. The prefix is Microsoft's for system topics. */
export function topicName({ name }: CompleteSchedule): string {
  const whole = `egst-${identifier(name).replaceAll('_', '-')}`;
  const hash = `-${shortHash(whole)}`;
  return whole.length > longestTopicName ? whole.slice(0, longestTopicName - hash.length) + hash : whole;
}

/** The variable or parameter that holds a webhook's URL. */
export interface Webhook {
  readonly name: string;
  readonly description: string;
}

type Owner = Pick<CompleteSchedule, 'name' | 'nameInProject' | 'extraOf'>;

/** A schedule's extra runs share it. No event's name has two hyphens in a row, so no two of these meet. */
export function webhookOf(schedule: Owner, event: ScheduleEvent): Webhook {
  const owner = entryNameOf(schedule);
  return {
    name: `webhook_${identifier(owner)}__${identifier(event.name)}`,
    description: `The URL of the webhook ${event.name} of ${owner}.`,
  };
}

export function webhooksOf(schedules: readonly (Owner & Pick<CompleteSchedule, 'events'>)[]): Webhook[] {
  const all = schedules.flatMap((schedule) =>
    schedule.events
      .filter(({ functionId }) => functionId === null)
      .map((event) => webhookOf(schedule, event)),
  );
  return [...new Map(all.map((webhook) => [webhook.name, webhook])).values()];
}
