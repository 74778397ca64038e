import type { CodeSchedule } from '../code/code-schedule';
import { describePolicy } from '../code/dialects/policy';
import { tasksOf, type Task } from '../code/dialects/tasks';
import { listInWords } from '../support/words';
import type { Note } from './targets';

function whatToDoFor({ when, runbook, parameters }: Task): string {
  const given =
    parameters.length > 0
      ? ` The event passes no parameters, so give ${listInWords(parameters)} to the webhook.`
      : '';
  return `Update Manager has events in place of tasks. Give ${runbook ? `the runbook ${runbook}` : 'its runbook'} a webhook, and add that as a ${when} event under "events" or on the Events tab.${given}`;
}

/** Names what the code sets and the project does not have, and for a task what to do instead. */
export function noteExtras({ extras, resource, policies }: CodeSchedule, note: Note): void {
  const tasks = new Map(tasksOf(resource.body).map((task) => [task.sentence, task]));
  const ofPolicies = new Set(policies.map(describePolicy));
  for (const extra of extras.filter((each) => !ofPolicies.has(each))) {
    const task = tasks.get(extra);
    note(`${extra} That is not carried over.`, task && whatToDoFor(task));
  }
}
