import { idPart, lastSegmentOf, signatureOf } from '../../code/dialects/ids';
import type { Root } from '../../code/resource-instance';
import { Unknown, type Datum } from '../../evaluate/datum';
import { gap, masked } from '../../evaluate/datum-paths';
import { unique } from '../../support/collections';
import { bitsOf } from './bits';
import type { Fleet } from './fleet';
import { isCertainlyMeant, mayBeSame, noFacts, type ListedMachine } from './machine';
import { doubting, type Match } from './match';

type Whereabouts = Parameters<typeof mayBeSame>[0];

/** What the naming of one machine comes to. */
export interface Named {
  readonly certain?: readonly number[];
  readonly unsure?: Match;
  readonly stranger?: readonly [key: string, machine: ListedMachine];
}

export function byName(fleet: Fleet, name: string, where: Whereabouts): Named | undefined {
  const fitting = fleet.named(name).filter((at) => mayBeSame(fleet.machines[at] ?? noFacts, where));
  const machines = fitting.flatMap((at) => fleet.machines[at] ?? []);
  const [first] = machines;
  if (!first) return undefined;
  if (isCertainlyMeant(machines, where)) return { certain: fitting };
  const lacksGroup = !first.resourceGroup || !where.resourceGroup;
  const cause = where.resourceGroup ? (lacksGroup ? 'resourceGroup' : 'subscription') : 'targets';
  return { unsure: doubting(cause, bitsOf(fitting)) };
}

/** An ID that the code of a root gives, known in part or only as a reference. */
export function byDatum(fleet: Fleet, root: string, id: Datum): Named | undefined {
  const isReference = id instanceof Unknown && !id.parts;
  const certain =
    isReference && id.cause.kind === 'reference'
      ? fleet.atAddress(root, id.cause.address)
      : fleet.signed(root, lastSegmentOf(signatureOf(id)));
  if (certain.length === 1) return { certain };
  const name = lastSegmentOf(masked(id));
  if (!name || name.includes(gap)) return undefined;
  const where = {
    subscription: idPart(id, 'subscriptions') ?? null,
    resourceGroup: idPart(id, 'resourceGroups') ?? null,
    type: null,
  };
  return byName(fleet, name, where) ?? {};
}

/** A link that is listed once may refer to another machine in each environment. */
export function inEachEnvironment(fleet: Fleet, roots: readonly Root[], id: Datum): Named | undefined {
  const [first, ...others] = roots.map(({ key }) => byDatum(fleet, key, id));
  const certain = unique([first, ...others].flatMap((answer) => answer?.certain ?? []));
  return certain.length > 0 ? { certain } : first;
}
