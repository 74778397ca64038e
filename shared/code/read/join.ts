import { Unknown, type Datum } from '../../evaluate/datum';
import { datumAt, masked } from '../../evaluate/datum-paths';
import { groupBy } from '../../support/collections';
import type { Dialect } from '../code-schedule';
import { idPart, lastSegmentOf, signatureOf } from '../dialects/ids';
import { layoutOf } from '../dialects/layouts';
import { roleOf } from '../dialects/recognise';
import { assignmentLayoutOf } from '../dialects/targets';
import type { Found, Root } from '../resource-instance';
import { whereaboutsOf } from './whereabouts';

/** A resource or module call that is a schedule. */
export interface Holder {
  readonly root: Root;
  readonly found: Found;
  readonly dialect: Dialect;
}

const isAssignment = ({ kind, type }: Found): boolean => roleOf(kind, type) === 'assignment';

/** The ID or name by which an assignment or a job schedule points at its schedule. */
function pointerOf(link: Found): Datum {
  if (isAssignment(link)) return datumAt(link.body, assignmentLayoutOf(link).configuration);
  return datumAt(link.body, link.kind === 'arm' ? ['properties', 'schedule', 'name'] : ['schedule_name']);
}

const agree = (a: string | undefined, b: string | undefined): boolean =>
  !a || !b || a.toLowerCase() === b.toLowerCase();

function isWhereItPoints({ found }: Holder, link: Found): boolean {
  const own = whereaboutsOf(found);
  const id = pointerOf(link);
  const wanted = isAssignment(link)
    ? { subscriptionId: idPart(id, 'subscriptions'), resourceGroup: idPart(id, 'resourceGroups') }
    : whereaboutsOf(link);
  return (['subscriptionId', 'resourceGroup', 'automationAccount'] as const).every((key) =>
    agree(own[key], { automationAccount: undefined, ...wanted }[key]),
  );
}

/** Finds the schedule that an assignment or a job schedule belongs to. */
export class Joiner {
  private readonly byAddress: ReadonlyMap<string, readonly Holder[]>;
  private readonly byName: ReadonlyMap<string, readonly Holder[]>;

  constructor(holders: readonly Holder[]) {
    this.byAddress = groupBy(holders, ({ root, found }) => `${root.path} ${found.address}`);
    this.byName = groupBy(holders, ({ found, dialect }) => {
      const layout = layoutOf(dialect, found.type);
      const isLegacy = layout.family === 'automation' && layout.patching;
      return `${isLegacy ? 'legacy' : layout.family} ${lastSegmentOf(signatureOf(datumAt(found.body, layout.name)))}`;
    });
  }

  /** More than one where the link does not tell them apart. */
  holdersOf(link: Found, root: Root): readonly Holder[] {
    const pointer = pointerOf(link);
    if (pointer instanceof Unknown && pointer.cause.kind === 'reference') {
      const referred = this.byAddress.get(`${root.path} ${pointer.cause.address}`);
      if (referred) return referred;
    }
    const name = lastSegmentOf(signatureOf(pointer));
    const named = this.byName.get(`${isAssignment(link) ? 'maintenance' : 'automation'} ${name}`) ?? [];
    const fitting = named.filter((holder) => isWhereItPoints(holder, link));
    const near = fitting.filter((holder) => holder.root === root);
    const beside = near.filter(({ found }) => found.parent === link.parent);
    if (near.length > 0) return beside.length > 0 ? beside : near;
    // A name alone could be another environment's, so only a full ID reaches into another root.
    const group = isAssignment(link) && idPart(pointer, 'resourceGroups');
    return group ? fitting.filter(({ found }) => whereaboutsOf(found).resourceGroup) : [];
  }
}

export function whyUnjoined(link: Found, holders: readonly Holder[]): string {
  const pointer = pointerOf(link);
  const lost = `${link.address} is not shown with any schedule`;
  if (holders.length > 1) return `${lost}, because ${holders.length} have the name that it gives.`;
  if (pointer instanceof Unknown)
    return `${lost}, because the one that it names cannot be worked out. ${pointer.reason}`;
  return `${lost}, because this code does not create ${lastSegmentOf(masked(pointer)) || 'one for it'}.`;
}
