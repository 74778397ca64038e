import { readingsOf, type CodeSchedule } from '../../code/code-schedule';
import { assignedMachineOf } from '../../code/dialects/machines';
import { environmentsAt, rootOfLink } from '../../code/own-links';
import { followsLogin } from '../../code/read/subscription';
import type { ResourceInstance, Root } from '../../code/resource-instance';
import { isKnown, valueOf, type Field } from '../../schedule/field';
import { systemsWithUpdates, type Machine } from '../../schedule/model';
import { operatingSystems } from '../../schedule/services';
import { unique } from '../../support/collections';
import { rememberingLastOfEach } from '../../support/remember';
import type { Member } from '../programme';
import { bitsOf, both, noBits, sizeOf, union, type Bits } from './bits';
import type { Fleet } from './fleet';
import { matchHome } from './home';
import { matchLink, subscriptionsOfLink, type LinkContext } from './links';
import { noFacts, type ListedMachine } from './machine';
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
import { byDatum, byName, inEachEnvironment, type Named } from './naming';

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

export interface ReachContext extends LinkContext {
  /** The subscription that holds the schedule, if it is known. */
  readonly home: string | undefined;
  /** What assigns machines to it, and is none of its fields. */
  readonly links: readonly ResourceInstance[];
}

/** Those that its schedule stands for, or all of another root's. */
function rootsOf({ roots }: ReachContext, code: CodeSchedule, link: ResourceInstance): readonly Root[] {
  const path = rootOfLink(roots, link)?.path ?? code.root.path;
  return path === code.root.path ? readingsOf(code).map(({ root }) => root) : environmentsAt(roots, path);
}

/** The provider decides where azurerm puts a scope. Any other lies with its schedule, unless it says otherwise. */
function subscriptionsOf(
  setting: ReachContext,
  { code }: Member,
  link: ResourceInstance | undefined,
): readonly string[] | null {
  const { home, roots } = setting;
  const isBeside = !link || (followsLogin(link) && rootOfLink(roots, link) === code?.root);
  if (home && isBeside) return [home.toLowerCase()];
  return code ? subscriptionsOfLink(setting, link ?? code.resource) : [];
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
    ? link && inEachEnvironment(fleet, rootsOf(setting, code, link), assignedMachineOf(link))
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
  const { fleet } = setting;
  const { schedule, code } = member;
  const systems = systemsWithUpdates(schedule);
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
    const own = subscriptions.length > 0 ? subscriptions : subscriptionsOf(setting, member, link);
    const filter: ScopeFilter = {
      ...field.value,
      subscriptions: own ?? [],
      osTypes: (osTypes.length > 0 ? osTypes : operatingSystems).filter((os) => systems.includes(os)),
    };
    if (filter.osTypes.length === 0) return [];
    const match = everyOf(matchFilter(fleet, filter, own), matchHome(setting, link, filter.resourceGroups));
    return [{ filter, index, match }];
  });
  const taken = anyOf([
    { yes: bitsOf(named.flatMap(({ certain }) => certain ?? [])), doubts: [] },
    ...named.flatMap(({ unsure }) => unsure ?? []),
    ...scopes.map(({ match }) => match),
    ...setting.links.map((link) => matchLink(setting, link)),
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
  (
    member: Member,
    fleet: Fleet,
    roots: ReachContext['roots'],
    home: ReachContext['home'],
    links: ReachContext['links'],
    isOne: boolean,
    id: string | undefined,
  ) => computeReach({ fleet, roots, home, links, login: isOne ? { id } : undefined }, member),
);

/** An unchanged schedule is not matched again. */
export function reachOf({ fleet, roots, home, links, login }: ReachContext, member: Member): Reach {
  return reachOnce(member, fleet, roots, home, links, login !== undefined, login?.id);
}
