import { Unknown, type Datum } from '../../evaluate/datum';
import { datumAt, masked } from '../../evaluate/datum-paths';
import { groupBy } from '../../support/collections';
import { rememberingEach } from '../../support/remember';
import type { Dialect } from '../code-schedule';
import { idPart, lastSegmentOf, signatureOf } from '../dialects/ids';
import { layoutOf } from '../dialects/layouts';
import { roleOf } from '../dialects/recognise';
import { assignmentLayoutOf } from '../dialects/targets';
import type { ResourceInstance, Root } from '../resource-instance';
import { whereaboutsOf } from './whereabouts';

/** A resource or module call that is a schedule. */
export interface ScheduleResource {
  readonly root: Root;
  readonly resource: ResourceInstance;
  readonly dialect: Dialect;
}

const isAssignment = ({ kind, type }: ResourceInstance): boolean => roleOf(kind, type) === 'assignment';

/** The ID or name by which an assignment or a job schedule points at its schedule. */
function pointerOf(link: ResourceInstance): Datum {
  if (isAssignment(link)) return datumAt(link.body, assignmentLayoutOf(link).configuration);
  return datumAt(link.body, link.kind === 'arm' ? ['properties', 'schedule', 'name'] : ['schedule_name']);
}

const agree = (a: string | undefined, b: string | undefined): boolean =>
  !a || !b || a.toLowerCase() === b.toLowerCase();

function isWhereItPoints({ resource }: ScheduleResource, link: ResourceInstance): boolean {
  const own = whereaboutsOf(resource);
  const id = pointerOf(link);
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

  constructor(holders: readonly ScheduleResource[]) {
    this.byAddress = groupBy(holders, ({ root, resource }) => `${root.key} ${resource.address}`);
    this.byName = groupBy(holders, nameKeyOf);
  }

  /** More than one where the link does not tell them apart. */
  holdersOf(link: ResourceInstance, root: Root): readonly ScheduleResource[] {
    const pointer = pointerOf(link);
    if (pointer instanceof Unknown && pointer.cause.kind === 'reference') {
      const referred = this.byAddress.get(`${root.key} ${pointer.cause.address}`);
      if (referred) return referred;
    }
    const name = lastSegmentOf(signatureOf(pointer));
    const named = this.byName.get(`${isAssignment(link) ? 'maintenance' : 'automation'} ${name}`) ?? [];
    const near = named.filter((holder) => holder.root === root && isWhereItPoints(holder, link));
    const beside = near.filter(({ resource }) => resource.parent === link.parent);
    if (near.length > 0) return beside.length > 0 ? beside : nearestTo(link.parent, near);
    // A name alone could be another environment's, so only a full ID reaches into another root.
    const group = isAssignment(link) && idPart(pointer, 'resourceGroups');
    if (!group) return [];
    return named.filter(
      (holder) => isWhereItPoints(holder, link) && whereaboutsOf(holder.resource).resourceGroup,
    );
  }
}

export function whyUnjoined(link: ResourceInstance, holders: readonly ScheduleResource[]): string {
  const pointer = pointerOf(link);
  const lost = `${link.address} is not shown with any schedule`;
  if (holders.length > 1) return `${lost}, because ${holders.length} have the name that it gives.`;
  if (pointer instanceof Unknown)
    return `${lost}, because the one that it names cannot be worked out. ${pointer.reason}`;
  return `${lost}, because this code does not create ${lastSegmentOf(masked(pointer)) || 'one for it'}.`;
}
