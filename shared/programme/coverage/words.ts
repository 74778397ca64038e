import { subscriptionInput } from '../../code/read/subscription';
import { describeUnread } from '../../code/unread';
import { listInWords } from '../../support/words';
import type { Member, Programme } from '../programme';
import type { ListedMachine } from './machine';
import type { DoubtCause } from './match';

const lacks = (fact: string, advice = 'Add it to the machine list, or give the code its inputs.'): string =>
  `A schedule depends on the ${fact}, which is not known. ${advice}`;

const causeTexts: Readonly<Record<Exclude<DoubtCause, 'unread'>, string>> = {
  subscription: lacks("subscription's ID", 'Add the column id or subscriptionId to the machine list.'),
  resourceGroup: lacks('resource group'),
  location: lacks('region'),
  os: lacks('operating system'),
  type: lacks('resource type', 'Add the column id or type to the machine list.'),
  tags: lacks('value of a tag'),
  'patch-settings':
    'The patch settings are not known. Add the columns patchMode and bypassSafetyChecks to the machine list, or give the code its inputs.',
  home: `The subscription of a dynamic scope is not known. For a schedule of the project, set azure.subscriptionId in patchwindow.json. For one in code, give its root the provider's subscription_id, or the value ${subscriptionInput}.`,
  'home-group':
    'A dynamic scope or a policy takes in only the resource group that its template is deployed to, and the files do not say which that is. Name that group in its filter.',
  'policy-level':
    'A policy assigns machines to a schedule, and the files do not say which machines lie in its management group or scope.',
  'policy-exemption':
    'It may be exempt from the policy that assigns machines to a schedule. An assignment that the policy made earlier stays, so look at the machine in the portal.',
  'may-not-exist': 'Its schedule may not be deployed. Give the code its inputs.',
  'other-schedule':
    'An assignment takes it in, and its schedule is not in this source or cannot be worked out. Open the folder that holds both, and give the code its inputs.',
  targets:
    'A schedule has a machine or scope that cannot be worked out. Open the folder with the code that creates it, and give the code its inputs.',
  dates: 'The dates of the schedule cannot be worked out.',
  unlisted: 'Only a schedule names it, so its patch settings are not known. Add it to the machine list.',
};

/** Why a machine's state is unknown, and what would settle it. */
export function describeCause(cause: DoubtCause, { inCode }: Programme): string {
  if (cause !== 'unread') return causeTexts[cause];
  const inPart = 'Only a part of the project was asked for. Give the folder that holds patchwindow.json.';
  return `No schedule that was read takes it in. ${describeUnread(inCode.roots) ?? inPart}`;
}

/** "a, b, c and 12 more". */
export function nameMachines(
  machines: readonly ListedMachine[],
  most: number,
  total = machines.length,
): string {
  const names = machines.slice(0, most).map(({ name }) => name);
  return listInWords(total > names.length ? [...names, `${total - names.length} more`] : names);
}

const mostSchedulesNamed = 20;

/** "a, b, c". It is cut, because thousands of schedules can share each machine. */
export function nameSchedules(members: readonly Member[]): string {
  const names = members.slice(0, mostSchedulesNamed).map(({ schedule }) => schedule.name);
  const rest = members.length - names.length;
  return names.join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}
