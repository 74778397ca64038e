import { readingsOf, type CodeSchedule } from '../../code/code-schedule';
import { idPart, lastSegmentOf, signatureOf } from '../../code/dialects/ids';
import { assignedMachineOf } from '../../code/dialects/machines';
import type { ResourceInstance, Root } from '../../code/resource-instance';
import { Unknown, type Datum } from '../../evaluate/datum';
import { gap, masked } from '../../evaluate/datum-paths';
import { isKnown, valueOf, type Field } from '../../schedule/field';
import type { Machine } from '../../schedule/model';
import { operatingSystems } from '../../schedule/services';
import { unique } from '../../support/collections';
import { rememberingLastOfEach } from '../../support/remember';
import type { Member } from '../programme';
import { bitsOf, both, noBits, sizeOf, union, type Bits } from './bits';
import type { Fleet } from './fleet';
import { isCertainlyMeant, mayBeSame, noFacts, type ListedMachine } from './machine';
import {
  anyOf,
  doubting,
  everyOf,
  matchFact,
  matchFilter,
  nothing,
  type ScopeFilter,
  type Match,
} from './match';

/** A machine that a schedule names, and so assigns by itself. */
export interface NamedMachine {
  readonly machine: ListedMachine;
  /** The same for one machine in every schedule. */
  readonly key: number | string;
  /** Where the schedule names it. */
  readonly field: Field<Machine>;
  /** In code, the assignment. */
  readonly link: ResourceInstance | undefined;
}

/** What one schedule takes in, whether or not it will run again. */
export interface Reach extends Match {
  /** The machines that it names and that are neither listed nor in the code, by what tells them apart. */
  readonly strangers: ReadonlyMap<string, ListedMachine>;
  /** Those that it is known to name, whatever their operating system. */
  readonly named: readonly NamedMachine[];
  /** Of the machines that it is known to take in, the strangers included. */
  readonly count: number;
  /** Its scopes, each with its position and the most machines that it takes in one subscription. */
  readonly filters: readonly {
    readonly filter: ScopeFilter;
    readonly index: number;
    readonly mostMachines: number;
  }[];
}

export interface ReachContext {
  readonly fleet: Fleet;
  readonly roots: readonly Root[];
  /** The subscription that holds the schedule, if it is known. */
  readonly home: string | undefined;
}

type Whereabouts = Parameters<typeof mayBeSame>[0];

/** What the naming of one machine comes to. */
interface Named {
  readonly certain?: readonly number[];
  readonly unsure?: Match;
  readonly stranger?: readonly [key: string, machine: ListedMachine];
}

function byName(fleet: Fleet, name: string, where: Whereabouts): Named | undefined {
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
function byDatum(fleet: Fleet, root: string, id: Datum): Named | undefined {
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

/** A schedule that is listed once may refer to another machine in each environment. */
function inEachEnvironment(fleet: Fleet, code: CodeSchedule, id: Datum): Named | undefined {
  const [first, ...others] = readingsOf(code).map(({ root }) => byDatum(fleet, root.key, id));
  const certain = unique([first, ...others].flatMap((answer) => answer?.certain ?? []));
  return certain.length > 0 ? { certain } : first;
}

/** A project does not say in which root its expressions stand, so each is asked. */
function byExpression({ fleet, roots }: ReachContext, expression: string): Named | undefined {
  const answers = roots.flatMap(
    ({ key, machines }) => byDatum(fleet, key, machines?.().evaluate?.(expression) ?? null) ?? [],
  );
  const certain = unique(answers.flatMap((answer) => answer.certain ?? []));
  return certain.length > 1 ? { unsure: doubting('targets', bitsOf(certain)) } : answers[0];
}

function resolve(
  setting: ReachContext,
  { code }: Member,
  field: Field<Machine>,
  link: ResourceInstance | undefined,
): Named {
  const { fleet } = setting;
  const machine = valueOf(field);
  const stranger = { ...noFacts, origin: field.origin, source: 'schedule' } as const;
  if (machine?.by === 'id') {
    const { by: _, ...known } = machine;
    return (
      byName(fleet, machine.name, machine) ?? {
        stranger: [machine.id.toLowerCase(), { ...stranger, ...known }],
      }
    );
  }
  if (field.state === 'invalid') return {};
  const found = code
    ? link && inEachEnvironment(fleet, code, assignedMachineOf(link))
    : machine && byExpression(setting, machine.expression);
  if (found) return found;
  if (!machine) return { unsure: doubting('targets', fleet.all()) };
  const name = machine.expression.replace(/\.id$/, '');
  return {
    unsure: doubting('targets', fleet.from('list')),
    stranger: [`${code?.root.key} ${machine.expression}`, { ...stranger, name, type: machine.type }],
  };
}

/** How many more machines a schedule may take in, for all that is known. */
export function countInDoubt({ doubts }: Match): number {
  return sizeOf(union(doubts.map(({ machines }) => machines)));
}

function mostInOneSubscription(fleet: Fleet, { subscriptions }: ScopeFilter, machines: Bits): number {
  if (subscriptions.length < 2) return sizeOf(machines);
  return Math.max(...subscriptions.map((each) => sizeOf(both(machines, fleet.having('subscription', each)))));
}

function computeReach(setting: ReachContext, member: Member): Reach {
  const { fleet, home } = setting;
  const { schedule, code } = member;
  const systems = unique(schedule.updates.map(({ os }) => os));
  if (systems.length === 0 || schedule.isDisabled)
    return { ...nothing, strangers: new Map(), named: [], count: 0, filters: [] };
  const links = new Map(code?.attached.map(({ resource, field }) => [field.join(), resource]));
  const named = schedule.machines.map((field, index) => {
    const link = links.get(`machines,${index}`);
    return { ...resolve(setting, member, field, link), field, link };
  });
  const scopes = schedule.scopes.flatMap((field, index) => {
    if (!isKnown(field)) return [];
    const { subscriptions, osTypes } = field.value;
    const link = links.get(`scopes,${index}`);
    // The provider decides where azurerm puts a scope, and an alias may stand for any subscription.
    const provider = link?.kind === 'terraform' ? link.provider : undefined;
    const own = provider?.subscriptionId ?? (provider?.isDefault === false ? undefined : home);
    const filter: ScopeFilter = {
      ...field.value,
      subscriptions: subscriptions.length > 0 || !own ? subscriptions : [own.toLowerCase()],
      osTypes: (osTypes.length > 0 ? osTypes : operatingSystems).filter((os) => systems.includes(os)),
    };
    return filter.osTypes.length > 0 ? [{ filter, index, match: matchFilter(fleet, filter) }] : [];
  });
  const taken = anyOf([
    { yes: bitsOf(named.flatMap(({ certain }) => certain ?? [])), doubts: [] },
    ...named.flatMap(({ unsure }) => unsure ?? []),
    ...scopes.map(({ match }) => match),
    doubting('targets', schedule.scopes.some(({ state }) => state === 'unknown') ? fleet.all() : noBits),
  ]);
  const patched = everyOf(taken, matchFact(fleet, 'os', systems));
  const strangers = new Map(named.flatMap(({ stranger }) => (stranger ? [stranger] : [])));
  return {
    ...patched,
    strangers,
    named: named.flatMap(({ certain: [position] = [], stranger, field, link }) => {
      const [key, machine] = position === undefined ? (stranger ?? []) : [position, fleet.machines[position]];
      return key !== undefined && machine ? [{ machine, key, field, link }] : [];
    }),
    count: sizeOf(patched.yes) + strangers.size,
    filters: scopes.map(({ filter, index, match }) => ({
      filter,
      index,
      mostMachines: mostInOneSubscription(fleet, filter, match.yes),
    })),
  };
}

const reachOnce = rememberingLastOfEach(
  (member: Member, fleet: Fleet, roots: ReachContext['roots'], home: ReachContext['home']) =>
    computeReach({ fleet, roots, home }, member),
);

/** An unchanged schedule is not matched again. */
export function reachOf({ fleet, roots, home }: ReachContext, member: Member): Reach {
  return reachOnce(member, fleet, roots, home);
}
