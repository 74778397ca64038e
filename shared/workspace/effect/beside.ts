import { eventSourceOf, hasEventSource } from '../../code/dialects/event-sources';
import { contentOf } from '../../code/read/content';
import { restOfRoot } from '../../code/read/root-reader';
import type { ResourceInstance, Root } from '../../code/resource-instance';
import { deployedAmong } from '../../code/unread';
import { Unknown } from '../../evaluate/datum';
import { unique } from '../../support/collections';
import type { Workspace } from '../workspace';
import { pairBy } from './pair';
import { say, value, type Words } from './words';

// Resources that bear on patching, and are no part of a schedule as it is read. Each is compared as it is written.

function changesAmong(
  before: readonly ResourceInstance[],
  after: readonly ResourceInstance[],
): [string, string][] {
  const differing = pairBy(before, after, [({ body }) => contentOf(body)]);
  const { pairs, onlyBefore, onlyAfter } = pairBy(differing.onlyBefore, differing.onlyAfter, [
    ({ address }) => address,
  ]);
  return [
    ...pairs.map(([{ address }]): [string, string] => [address, 'changes']),
    ...onlyBefore.map(({ address }): [string, string] => [address, 'is removed']),
    ...onlyAfter.map(({ address }): [string, string] => [address, 'is added']),
  ];
}

const hasProject = ({ programme }: Workspace): boolean => programme.members.some(({ code }) => !code);

/** One side is a project, and the other is code that stands for it. */
const isAcross = (before: Workspace, after: Workspace): boolean => hasProject(before) !== hasProject(after);

/** Assignments and runbook links whose schedule is kept elsewhere, as in another repository. */
export function compareStrayLinks(before: Workspace, after: Workspace): Words[] {
  const linksIn = ({ inCode }: Workspace): ResourceInstance[] => inCode.unjoined.map(({ link }) => link);
  if (isAcross(before, after)) return [];
  return changesAmong(linksIn(before), linksIn(after)).map(
    ([address, what]) =>
      say`${value(address)} ${[what]}. It belongs to a schedule that is not in this source.`,
  );
}

/** What changes outside the schedules' own fields, and may change what they patch. */
export function compareSurroundings(before: Workspace, after: Workspace): Words[] {
  if (isAcross(before, after)) return [];
  const policiesIn = ({ inCode }: Workspace): ResourceInstance[] =>
    unique(inCode.schedules.flatMap(({ policies }) => policies));
  const unseenOf = ({ inCode }: Workspace): ResourceInstance[] =>
    deployedAmong(inCode.roots).flatMap(({ unseen = [] }) =>
      unseen.map((call) => ({ ...call, body: { ...call.body, source: call.type } })),
    );
  return [
    ...changesAmong(policiesIn(before), policiesIn(after)).map(
      ([address, what]) =>
        say`${value(address)} ${[what]}. This policy assigns machines to a schedule, and never takes an assignment back.`,
    ),
    ...changesAmong(unseenOf(before), unseenOf(after)).map(
      ([address, what]) =>
        say`${value(address)} ${[what]}. Its code is not here, so what that does to patching is not known.`,
    ),
  ];
}

function takesMaintenanceEvents(resource: ResourceInstance): boolean {
  if (!hasEventSource(resource.type)) return false;
  const source = eventSourceOf(resource);
  const reference =
    source instanceof Unknown && source.cause.kind === 'reference' ? source.cause.address : '';
  return /maintenance/i.test(reference + contentOf(resource.body));
}

const rootsWithEvents = ({ inCode }: Workspace): Root[] =>
  inCode.roots.filter(({ resources }) => resources.some(takesMaintenanceEvents));

/** Between a project and code, only whether there are any can be told. */
export function compareEvents(before: Workspace, after: Workspace): Words[] {
  const hasOwn = ({ programme }: Workspace): boolean =>
    programme.members.some(({ schedule }) => schedule.events?.length);
  if (isAcross(before, after)) {
    const [had, has] = [before, after].map((side) => hasOwn(side) || rootsWithEvents(side).length > 0);
    return had !== has ? [say`Pre or post events are ${[has ? 'added' : 'removed']}.`] : [];
  }
  const eventsIn = (side: Workspace): ResourceInstance[] =>
    rootsWithEvents(side)
      .flatMap((root) => restOfRoot(side.source, root)?.resources ?? [])
      .filter(({ kind, type }) => kind !== 'module' && /eventgrid/i.test(type));
  return changesAmong(eventsIn(before), eventsIn(after)).map(
    ([address, what]) => say`${value(address)} ${[what]}. It carries pre or post events.`,
  );
}
