import { Unknown, type Datum } from '../../evaluate/datum';
import { gap, datumAt, masked } from '../../evaluate/datum-paths';
import { unique, groupBy } from '../../support/collections';
import { rememberingEach } from '../../support/remember';
import type { Dialect } from '../code-schedule';
import { azureIdOf, idPart, lastSegmentOf, signatureOf } from '../dialects/ids';
import { layoutOf } from '../dialects/layouts';
import { scheduleOfPolicy } from '../dialects/policy';
import { isPolicy, roleOf } from '../dialects/recognise';
import { assignmentLayoutOf } from '../dialects/targets';
import type { ResourceInstance, Root } from '../resource-instance';
import { subscriptionOf } from './subscription';
import { isSameState } from './terraform/referents';
import { whereaboutsOf } from './whereabouts';

/** A resource or module call that is a schedule. */
export interface ScheduleResource {
  readonly root: Root;
  readonly resource: ResourceInstance;
  readonly dialect: Dialect;
}

const isAssignment = ({ kind, type }: ResourceInstance): boolean => roleOf(kind, type) !== 'runbook-link';

/** The ID or name by which an assignment or a job schedule points at its schedule. */
export function pointerOf(link: ResourceInstance): Datum {
  if (isPolicy(link)) return scheduleOfPolicy(link);
  if (isAssignment(link)) return datumAt(link.body, assignmentLayoutOf(link).configuration);
  return datumAt(link.body, link.kind === 'arm' ? ['properties', 'schedule', 'name'] : ['schedule_name']);
}

const agree = (a: string | undefined, b: string | undefined): boolean =>
  !a || !b || a.toLowerCase() === b.toLowerCase();

function isWhereItPoints({ resource, root }: ScheduleResource, link: ResourceInstance, id: Datum): boolean {
  const own = { ...whereaboutsOf(resource), subscriptionId: subscriptionOf(resource, root) };
  const wanted = isAssignment(link)
    ? { subscriptionId: idPart(id, 'subscriptions'), resourceGroup: idPart(id, 'resourceGroups') }
    : whereaboutsOf(link);
  return (['subscriptionId', 'resourceGroup', 'automationAccount'] as const).every((key) =>
    agree(own[key], { automationAccount: undefined, ...wanted }[key]),
  );
}

const nameKeyOf = rememberingEach(({ resource, dialect }: ScheduleResource): string => {
  const layout = layoutOf(dialect, resource.type);
  const isLegacy = layout.family === 'automation' && layout.patching;
  return `${isLegacy ? 'legacy' : layout.family} ${lastSegmentOf(signatureOf(datumAt(resource.body, layout.name)))}`;
});

const isWithin = (call: ResourceInstance, { parent }: ResourceInstance): boolean =>
  parent !== null && (parent === call || isWithin(call, parent));

/** Where a module is deployed several times, each of its links means the schedule of its own deployment. */
function nearestTo(
  call: ResourceInstance | null,
  holders: readonly ScheduleResource[],
): readonly ScheduleResource[] {
  if (!call) return holders;
  const inside = holders.filter(({ resource }) => isWithin(call, resource));
  return inside.length > 0 ? inside : nearestTo(call.parent, holders);
}

/** Finds the schedule that an assignment or a job schedule belongs to. */
export class Joiner {
  private readonly byAddress: ReadonlyMap<string, readonly ScheduleResource[]>;
  private readonly byName: ReadonlyMap<string, readonly ScheduleResource[]>;

  /** Only a root with a schedule has an output worth following. */
  private readonly roots: readonly Root[];

  constructor(holders: readonly ScheduleResource[]) {
    this.roots = unique(holders.map(({ root }) => root));
    this.byAddress = groupBy(holders, ({ root, resource }) => `${root.key} ${resource.address}`);
    this.byName = groupBy(holders, nameKeyOf);
  }

  /** More than one where the link does not tell them apart. */
  holdersOf(link: ResourceInstance, root: Root): readonly ScheduleResource[] {
    const pointer = pointerOf(link);
    const remote = pointer instanceof Unknown && pointer.cause.kind === 'reference' && pointer.cause.remote;
    if (!remote) return this.meantBy(pointer, link, root);
    return this.roots.flatMap((other) =>
      other.state && isSameState(other.state.location, remote.state)
        ? this.meantBy(other.state.outputAt(remote.output), link, other)
        : [],
    );
  }

  private meantBy(given: Datum, link: ResourceInstance, root: Root): readonly ScheduleResource[] {
    if (given instanceof Unknown && given.cause.kind === 'reference') {
      const referred = this.byAddress.get(`${root.key} ${given.cause.address}`);
      if (referred) return referred;
    }
    const pointer = azureIdOf(given);
    const name = lastSegmentOf(signatureOf(pointer));
    const named = this.byName.get(`${isAssignment(link) ? 'maintenance' : 'automation'} ${name}`) ?? [];
    const near = named.filter((holder) => holder.root === root && isWhereItPoints(holder, link, pointer));
    const beside = near.filter(({ resource }) => resource.parent === link.parent);
    if (near.length > 0) return beside.length > 0 ? beside : nearestTo(link.parent, near);
    // A name alone could be another environment's, so only a full ID reaches into another root.
    const group = isAssignment(link) && idPart(pointer, 'resourceGroups');
    if (!group) return [];
    return named.filter(
      (holder) => isWhereItPoints(holder, link, pointer) && whereaboutsOf(holder.resource).resourceGroup,
    );
  }
}

export function whyUnjoined(link: ResourceInstance, holders: readonly ScheduleResource[]): string {
  const pointer = azureIdOf(pointerOf(link));
  const lost = `${link.address} is not shown with any schedule`;
  if (holders.length > 1) return `${lost}, because ${holders.length} have the name that it gives.`;
  if (pointer instanceof Unknown)
    return `${lost}, because the one that it names cannot be worked out. ${pointer.reason}`;
  return `${lost}, because this code does not create ${lastSegmentOf(masked(pointer)).replaceAll(gap, '…') || 'one for it'}.`;
}
