import { listInWords } from '../../support/words';
import type { Member } from '../programme';
import type { ListedMachine } from './machine';
import type { DoubtCause } from './match';

const lacks = (fact: string, advice = 'Add it to the machine list, or give the code its inputs.'): string =>
  `A schedule depends on the ${fact}, which is not known. ${advice}`;

export const causeTexts: Readonly<Record<DoubtCause, string>> = {
  subscription: lacks("subscription's ID", 'Add the column id or subscriptionId to the machine list.'),
  resourceGroup: lacks('resource group'),
  location: lacks('region'),
  os: lacks('operating system'),
  type: lacks('resource type', 'Add the column id or type to the machine list.'),
  tags: lacks('value of a tag'),
  'patch-settings':
    'The patch settings are not known. Add the columns patchMode and bypassSafetyChecks to the machine list, or give the code its inputs.',
  home: 'The machines lie in several subscriptions, and that of a dynamic scope is not known. Set azure.subscriptionId in patchwindow.json.',
  targets:
    'A schedule has a machine or scope that cannot be worked out. Open the folder with the code that creates it, and give the code its inputs.',
  dates: 'The dates of the schedule cannot be worked out.',
  unlisted: 'Only a schedule names it, so its patch settings are not known. Add it to the machine list.',
};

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
