import { subscriptionOf } from '../../../code/read/subscription';
import { guidPattern } from '../../../schedule/azure-names';
import { knownValues, valueOf } from '../../../schedule/field';
import { groupBy, unique } from '../../../support/collections';
import { rememberingEach, rememberingLastOfEach } from '../../../support/remember';
import { sameIgnoringCase } from '../../../support/spelling';
import { quoted, someInWords } from '../../../support/words';
import { placeOf, type Programme } from '../../programme';
import type { ListedMachine } from '../machine';

type Machines = readonly ListedMachine[];

/** A subscription that the list gives by its name alone. */
export interface NamedSubscription {
  readonly name: string;
  /** `assumed` is the list's only subscription, taken to be the only one of the source. */
  readonly basis: 'project' | 'assumed' | 'unknown';
  /** Null if it is unknown, or if the source names none either. */
  readonly id: string | null;
}

const keyOf = ({ subscriptionName }: ListedMachine): string => subscriptionName?.toLowerCase() ?? '';

/** A row with both the name and the ID speaks for the rows that have only the name. */
export function withIdsOfOtherRows(machines: Machines): ListedMachine[] {
  const idsByName = new Map(
    Array.from(groupBy(machines, keyOf), ([key, same]) => [
      key,
      unique(same.flatMap((each) => each.subscription ?? [])),
    ]),
  );
  return machines.map((machine) => {
    if (machine.subscription || !machine.subscriptionName) return machine;
    const [id, other] = idsByName.get(keyOf(machine)) ?? [];
    return id && !other ? { ...machine, subscription: id } : machine;
  });
}

const surveyOf = rememberingEach((machines: Machines) => {
  const named = machines.filter(({ subscription, subscriptionName }) => !subscription && subscriptionName);
  return {
    names: Array.from(groupBy(named, keyOf).values(), ([first]) => first.subscriptionName ?? ''),
    hasIds: machines.some(({ subscription }) => subscription),
  };
});

function subscriptionsIn(programme: Programme): string[] {
  const azure = programme.project?.azure;
  const ids = programme.members.flatMap((member) => {
    const { schedule, code } = member;
    const resources = code
      ? [code.resource, ...code.attached.map(({ resource }) => resource), ...code.policies]
      : [];
    return [
      placeOf(programme, member).subscriptionId,
      ...resources.map((resource) => code && subscriptionOf(resource, code.root)),
      ...knownValues(schedule.scopes).flatMap(({ subscriptions }) => subscriptions),
      ...knownValues(schedule.machines).map((machine) => (machine.by === 'id' ? machine.subscription : null)),
    ];
  });
  return unique([azure && valueOf(azure.subscriptionId), ...ids].flatMap((id) => id?.toLowerCase() ?? []));
}

export function namedSubscriptions(programme: Programme, machines: Machines | null): NamedSubscription[] {
  const { names, hasIds } = machines ? surveyOf(machines) : { names: [], hasIds: false };
  const answers = Object.entries(programme.project?.file.subscriptionNames ?? {});
  return names.map((name): NamedSubscription => {
    const answer = answers.find(([each]) => sameIgnoringCase(each.trim(), name))?.[1].trim();
    if (answer && guidPattern.test(answer)) return { name, basis: 'project', id: answer.toLowerCase() };
    const unknown = { name, basis: 'unknown', id: null } as const;
    if (answer || names.length > 1 || hasIds) return unknown;
    const [id = null, other] = subscriptionsIn(programme);
    // The project may know that ID under another name.
    const isTaken = answers.some(([, each]) => each.trim().toLowerCase() === id);
    return other || isTaken ? unknown : { name, basis: 'assumed', id };
  });
}

// The answers are passed as text, so that the list stays the same object while they do.
const withAnswers = rememberingLastOfEach((machines: Machines, answers: string): Machines => {
  const ids = answers.split('\0');
  const idOf = new Map(surveyOf(machines).names.map((name, index) => [name.toLowerCase(), ids[index]]));
  return machines.map((machine) => ({
    ...machine,
    subscription: machine.subscription ?? (idOf.get(keyOf(machine)) || null),
  }));
});

/** With the subscription of each machine whose list gives only the name, where the project or an assumption settles it. */
export function withSubscriptions(programme: Programme, machines: Machines | null): Machines | null {
  const ids = namedSubscriptions(programme, machines).map(
    ({ name, basis, id }) => id ?? (basis === 'assumed' ? name.toLowerCase() : ''),
  );
  return machines && ids.some(Boolean) ? withAnswers(machines, ids.join('\0')) : machines;
}

/** What is assumed or unknown about these names, or null if the project settles them all. */
export function describeNamed(named: readonly NamedSubscription[]): string | null {
  const open = named.filter(({ basis }) => basis !== 'project');
  const [first] = open;
  if (!first) return null;
  const names = someInWords(
    open.map(({ name }) => quoted(name)),
    10,
  );
  if (first.basis === 'assumed')
    return `We assume that the subscription ${names} is ${first.id ? `${first.id}, the only one that the source names` : 'the one that the schedules are in'}.`;
  return `The list gives ${open.length > 1 ? 'the subscriptions' : 'the subscription'} ${names} by name, so what depends on the ID is unknown.`;
}
