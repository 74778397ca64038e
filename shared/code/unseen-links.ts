import { Unknown, type Datum } from '../evaluate/datum';
import { gap, isDatumList, isDatumObject, masked } from '../evaluate/datum-paths';
import { rememberingEach } from '../support/remember';
import { quote } from '../syntax/hcl/print';
import type { CodeSchedule } from './code-schedule';
import type { CodeSchedules } from './code-schedules';
import { azureIdOf, lastSegmentOf } from './dialects/ids';
import { roleOf } from './dialects/recognise';
import { pointerOf } from './read/join';
import type { ResourceInstance, Root } from './resource-instance';

// What may give a schedule machines that none of its fields shows.

/** The steps from a value to the ID of the resource at this address, if it holds that. */
export function routeToId(address: string, datum: Datum): string | undefined {
  if (datum instanceof Unknown) {
    const { cause } = datum;
    if (datum.parts || cause.kind !== 'reference' || cause.address !== address) return undefined;
    return { id: '', '': '.id' }[cause.attribute];
  }
  const members = isDatumList(datum)
    ? [...datum.entries()]
    : Object.entries(isDatumObject(datum) ? datum : {});
  for (const [key, member] of members) {
    const rest = routeToId(address, member);
    if (rest !== undefined) return `[${typeof key === 'number' ? key : quote(key)}]${rest}`;
  }
  return undefined;
}

const unreadCallsIn = rememberingEach(({ resources }: Root) =>
  resources.filter(({ kind, type, isAtHand }) => kind === 'module' && !isAtHand && !roleOf(kind, type)),
);

/** The call from whose inputs alone the schedule is read, because the module is not at hand. */
export function unreadCallOf({ root, resource }: CodeSchedule): ResourceInstance | undefined {
  return unreadCallsIn(root).find(({ address }) => `${resource.address}.`.startsWith(`${address}.`));
}

/** Its policies, and the modules that are given its ID and are not at hand. */
export function unseenLinksOf({ root, resource, policies }: CodeSchedule): ResourceInstance[] {
  const isGivenId = ({ body }: ResourceInstance): boolean => routeToId(resource.address, body) !== undefined;
  return [...policies, ...unreadCallsIn(root).filter(isGivenId)];
}

/** The assignments that may belong to any schedule, such as one that takes its ID from a Terragrunt dependency. */
export function openAssignmentsIn({ unjoined }: CodeSchedules): ResourceInstance[] {
  return unjoined
    .map(({ link }) => link)
    .filter(
      (link) =>
        roleOf(link.kind, link.type) !== 'runbook-link' &&
        lastSegmentOf(masked(azureIdOf(pointerOf(link)))) === gap,
    );
}
