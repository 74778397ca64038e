import { lastSegmentOf } from '../../code/dialects/ids';
import { contentOf } from '../../code/read/content';
import type { ResourceInstance, Root } from '../../code/resource-instance';
import { datumAt, masked } from '../../evaluate/datum-paths';
import { machinesInCode } from '../../programme/coverage/code-machines';
import type { ScopeFilter } from '../../programme/coverage/match';
import { isKnown } from '../../schedule/field';
import { assignmentName, type Machine, type Scope } from '../../schedule/model';
import { operatingSystems, type OperatingSystem } from '../../schedule/services';
import { unique } from '../../support/collections';
import { sameJson } from '../../support/json';
import { rememberingEach } from '../../support/remember';
import { reachingBeyond } from './filters';
import { isExported, type Compared } from './sides';

interface Assigned {
  /** In code, the assignment. */
  readonly link: ResourceInstance | undefined;
}

export interface AssignedMachine extends Assigned {
  readonly machine: Machine;
  readonly name: string;
  /** The same in a project and in code. */
  readonly key: string;
}

export interface AssignedScope extends Assigned {
  /** With its subscriptions, and the systems that the schedule has updates for. */
  readonly filter: ScopeFilter;
  /** Of its assignment in Azure. */
  readonly assignment: string;
}

/** What a schedule is pointed at, as far as that is known without any machine. */
export interface Aim {
  readonly systems: readonly OperatingSystem[];
  readonly machines: readonly AssignedMachine[];
  readonly scopes: readonly AssignedScope[];
  /** Why there may be more. */
  readonly doubts: readonly string[];
}

function assignmentOf(side: Compared, scope: Scope, link: ResourceInstance | undefined): string {
  const written = link && lastSegmentOf(masked(datumAt(link.body, ['name'])));
  // An export may keep other names in Azure than its project has, and is compared under the project's.
  if (!written || written.startsWith(`${side.member.code?.entry.name}-`))
    return assignmentName(side.name, scope);
  return isExported(side) ? written.replace(/-from-[\d-]+$/, '') : written;
}

const namesByAddress = rememberingEach(
  (root: Root) =>
    new Map(
      machinesInCode([root]).map(({ machine }) => [
        machine.resource?.address,
        `${machine.resourceGroup}/${machine.name}`,
      ]),
    ),
);

/** The machine that an expression stands for today. The same expression can come to mean another. */
function meaningOf(expression: string, root: Root): string {
  const resource = expression.replace(/\.id$/, '');
  const part = (attribute: string): string =>
    masked(root.machines?.().evaluate?.(`${resource}.${attribute}`) ?? null);
  return (
    namesByAddress(root).get(resource) ?? `${part('resource_group_name')}/${part('name')}`
  ).toLowerCase();
}

function aimOf(side: Compared, home: string, resolves: boolean): Aim {
  const { schedule, code } = side.member;
  const links = new Map(code?.attached.map(({ resource, field }) => [field.join(), resource]));
  const isPatched = (os: OperatingSystem): boolean =>
    schedule.updates.some(
      (each) => each.os === os && each.classifications.length + each.include.length + each.exclude.length > 0,
    );
  const systems = schedule.isDisabled ? [] : operatingSystems.filter(isPatched);
  const machines = schedule.machines.flatMap((field, index): AssignedMachine[] => {
    if (!isKnown(field)) return [];
    const machine = field.value;
    const name = machine.by === 'id' ? machine.name : machine.expression.replace(/\.id$/, '');
    const key =
      machine.by === 'id'
        ? machine.id.toLowerCase()
        : machine.expression + (resolves && code ? ` ${meaningOf(machine.expression, code.root)}` : '');
    return [{ machine, name, key, link: links.get(`machines,${index}`) }];
  });
  const scopes = schedule.scopes.flatMap((field, index): AssignedScope[] => {
    if (!isKnown(field)) return [];
    const scope = field.value;
    const link = links.get(`scopes,${index}`);
    const provider = link?.kind === 'terraform' ? link.provider : undefined;
    const own = provider?.subscriptionId ?? (provider?.isDefault === false ? 'alias' : home);
    const filter: ScopeFilter = {
      ...scope,
      subscriptions: (scope.subscriptions.length > 0 ? scope.subscriptions : [own]).map((id) =>
        id.toLowerCase(),
      ),
      osTypes: systems.filter((os) => scope.osTypes.length === 0 || scope.osTypes.includes(os)),
    };
    return [{ filter, link, assignment: assignmentOf(side, scope, link) }];
  });
  const doubts = [...schedule.machines, ...schedule.scopes].flatMap((field) =>
    field.state === 'known' ? [] : field.reason,
  );
  return { systems, machines, scopes, doubts: unique(doubts) };
}

const noAim: Aim = { systems: [], machines: [], scopes: [], doubts: [] };

export interface AimChange {
  readonly before: Aim;
  readonly after: Aim;
  readonly named: readonly AssignedMachine[];
  readonly unnamed: readonly AssignedMachine[];
  /** The names of the scopes that can take in a machine which none took in before. */
  readonly widened: readonly string[];
  /** The names of the scopes that could take in a machine which none takes in now. */
  readonly narrowed: readonly string[];
  /** It may patch other machines. */
  readonly differs: boolean;
}

/** A schedule that is saved from Azure comes without its assignments, unless they were saved too. */
export const lacksAssignments = (side: Compared | undefined): boolean =>
  side?.from === 'azure' &&
  side.member.schedule.kind !== 'automation-update' &&
  side.member.code?.attached.length === 0;

const policiesOf = (side: Compared | undefined): string =>
  contentOf(side?.member.code?.policies.map(({ body }) => body) ?? []);

export function compareAims(older: Compared | undefined, newer: Compared | undefined): AimChange {
  // A side that does not name its subscription is taken to be deployed where the other is.
  const fallback = older?.place.subscriptionId ?? newer?.place.subscriptionId ?? 'own';
  const isSilent = lacksAssignments(older) || lacksAssignments(newer);
  // An export's expressions stand for resources of the user's own root, which it does not hold.
  const resolves =
    [older, newer].every((side) => side?.from === 'code' && !isExported(side)) &&
    older?.member.code?.root !== newer?.member.code?.root;
  const aim = (side: Compared | undefined): Aim =>
    side && !isSilent ? aimOf(side, side.place.subscriptionId ?? fallback, resolves) : noAim;
  const [before, after] = [aim(older), aim(newer)];
  const onlyIn = (one: Aim, other: Aim): AssignedMachine[] => {
    const keys = new Set(other.machines.map(({ key }) => key));
    return one.machines.filter(({ key }) => !keys.has(key));
  };
  const filtersOf = ({ scopes }: Aim): ScopeFilter[] => scopes.map(({ filter }) => filter);
  const hasSameFilters = sameJson(filtersOf(before), filtersOf(after));
  const beyond = (one: Aim, other: Aim): string[] => {
    if (hasSameFilters) return [];
    // A scope that cannot be worked out on the other side has not come or gone.
    const mayBeHidden = (name: string): boolean =>
      other.doubts.length > one.doubts.length && !filtersOf(other).some((filter) => filter.name === name);
    const names = reachingBeyond(filtersOf(one), filtersOf(other)).map(({ name }) => name);
    return unique(names).filter((name) => !mayBeHidden(name));
  };
  const changes = {
    named: onlyIn(after, before),
    unnamed: onlyIn(before, after),
    widened: beyond(after, before),
    narrowed: beyond(before, after),
  };
  const differs =
    Object.values(changes).some(({ length }) => length > 0) ||
    before.doubts.length !== after.doubts.length ||
    (older?.from === newer?.from && policiesOf(older) !== policiesOf(newer)) ||
    (after.machines.length > 0 && before.systems.join() !== after.systems.join());
  return { before, after, ...changes, differs };
}
