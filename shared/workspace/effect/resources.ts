import type { ResourceInstance } from '../../code/resource-instance';
import { isTerraform, targetOf } from '../../project/export-formats';
import { tagFilters } from '../../schedule/azure-values';
import { nameOfCopy, timingOfCopy, withoutDateEnding } from '../../schedule/extra-runs';
import { valueOf } from '../../schedule/field';
import type { FieldChange } from '../../schedule/fields/compare';
import { scheduleFields } from '../../schedule/fields/table';
import { copiedRuns } from '../../schedule/pauses';
import { nextRun } from '../../schedule/runs';
import type { ScheduleKind } from '../../schedule/services';
import { sortedBy } from '../../support/collections';
import type { Instant } from '../../time/calendar';
import type { Workspace } from '../workspace';
import { isForgotten, keepsState } from './moves';
import { pairBy } from './pair';
import { isExported, type Compared } from './sides';
import type { Aim, AimChange } from './targets';

export type ResourceType = ScheduleKind | 'assignment' | 'scope' | 'link' | 'extra-run';

/** The values for which a resource is replaced. If several change, the first is given as the cause. */
const fixedValues = [
  'kind',
  'name',
  'subscriptionId',
  'resourceGroup',
  'automationAccount',
  'location',
  'tags',
  'any-change',
] as const;

/** Why a resource cannot be updated in place. */
export type ReplacementCause = (typeof fixedValues)[number] | 'address' | 'root' | 'schedule';

export interface ResourceChange {
  /** `left`: the code no longer has it, but nothing deletes it. */
  readonly action: 'created' | 'replaced' | 'destroyed' | 'left';
  readonly type: ResourceType;
  readonly name: string;
  readonly cause?: ReplacementCause;
}

interface AzureResource {
  readonly type: ResourceType;
  readonly name: string;
  /** Tells it from the others of its schedule. */
  readonly key: string;
  readonly instance: ResourceInstance | undefined;
  /** What it is replaced for, where the value is known on both sides. */
  readonly fixed: Readonly<Partial<Record<ReplacementCause, string | undefined>>>;
}

/** The names of the one-off copies that are still to run. */
function extraRunsOf({ member: { timing, code }, copies, name }: Compared, from: Instant): AzureResource[] {
  const planned = timing && !code ? copiedRuns(timing).map((run) => timingOfCopy(timing, run)) : [];
  return [
    ...planned.map((each) => ({ name: nameOfCopy(name, each.start), timing: each, code: null })),
    ...copies.map((copy) => ({ ...copy, name: copy.schedule.name })),
  ]
    .filter((copy) => !copy.timing || nextRun(copy.timing, from))
    .map((copy) => ({
      type: 'extra-run',
      name: copy.name,
      key: copy.name.slice(withoutDateEnding(copy.name).length),
      instance: copy.code?.resource,
      fixed: {},
    }));
}

function resourcesOf(side: Compared | undefined, aim: Aim, from: Instant): AzureResource[] {
  if (!side) return [];
  const { name, place, member } = side;
  const { kind } = member.schedule;
  const runbook = valueOf(member.schedule.runbook);
  const own: AzureResource = {
    type: kind,
    name,
    key: '',
    instance: member.code?.resource,
    fixed: { kind, name, ...place, subscriptionId: place.subscriptionId?.toLowerCase() },
  };
  const links: AzureResource[] = runbook
    ? [
        {
          type: 'link',
          name: runbook.name,
          key: `link ${runbook.name}`,
          instance: member.code?.attached[0]?.resource,
          fixed: {
            'any-change': JSON.stringify([
              runbook.runOn,
              sortedBy(runbook.parameters, (each) => each.name.toLowerCase()).map((each) => [
                each.name.toLowerCase(),
                each.value,
              ]),
            ]),
          },
        },
      ]
    : [];
  // The retired service holds its machines and queries in the schedule itself.
  const { machines, scopes } = kind === 'update-manager' ? aim : { machines: [], scopes: [] };
  return [
    own,
    ...extraRunsOf(side, from),
    ...links,
    ...machines.map(({ machine, name, key, link }): AzureResource => ({
      type: 'assignment',
      name,
      key,
      instance: link,
      fixed: { location: machine.location ?? undefined },
    })),
    ...scopes.flatMap(({ filter, assignment, link }) =>
      filter.subscriptions.map((subscription): AzureResource => {
        const tags = sortedBy(Object.entries(tagFilters(filter)), ([tag]) => tag);
        return {
          type: 'scope',
          name: assignment,
          key: `scope ${subscription} ${assignment.toLowerCase()}`,
          instance: link,
          // Neither provider can be trusted to take a tag out of a filter, so an export replaces the scope.
          fixed: isExported(side) ? { tags: JSON.stringify(tags) } : {},
        };
      }),
    ),
  ];
}

/** A template's deployment adds and updates, and deletes nothing. Terraform deletes what its own deployment made. */
function isDeployedByTemplate({ member: { code }, programme }: Compared, after: Workspace): boolean {
  if (!code) return programme.project !== null && !isTerraform(targetOf(programme.project.file));
  const holder = code.resource.parent;
  if (code.root.language === 'arm') return true;
  return (
    holder !== null &&
    holder.kind !== 'module' &&
    after.inCode.schedules.some(({ resource }) => resource.parent?.address === holder.address)
  );
}

/** An exported Automation schedule is replaced on any change, but for a pause that is yet to come, and for its tags. */
const replacesAutomation = ({ field, reachesAzure }: FieldChange): boolean =>
  reachesAzure && scheduleFields[field].decidesRuns !== 'exception' && field !== 'tags';

export interface ResourceComparison {
  readonly workspaces: readonly [before: Workspace, after: Workspace];
  readonly before: Compared | undefined;
  readonly after: Compared | undefined;
  readonly aims: AimChange;
  readonly settings: readonly FieldChange[];
  readonly from: Instant;
}

/** What the next apply or deployment does. None leads to or from a file that was saved from Azure. */
export function compareResources(compared: ResourceComparison): ResourceChange[] {
  const { workspaces, before, after, aims, settings, from } = compared;
  if (before?.from === 'azure' || after?.from === 'azure') return [];
  const { source } = workspaces[1];
  const byTemplate = before !== undefined && isDeployedByTemplate(before, workspaces[1]);
  const [oldRoot, newRoot] = [before?.member.code?.root, after?.member.code?.root];
  const hasAddresses = oldRoot?.language === 'terraform' && newRoot?.language === 'terraform';
  // A folder that is renamed takes its state along, and two sources may lie anywhere.
  const changesRoot =
    hasAddresses &&
    oldRoot.path !== newRoot.path &&
    workspaces[1].inCode.roots.some(({ path }) => path === oldRoot.path) &&
    workspaces[0].inCode.roots.some(({ path }) => path === newRoot.path);

  const causeOf = (old: AzureResource, fresh: AzureResource): ReplacementCause | undefined => {
    const changed = fixedValues.find(
      (key) => old.fixed[key] && fresh.fixed[key] && old.fixed[key] !== fresh.fixed[key],
    );
    if (changed) return byTemplate && changed === 'tags' ? undefined : changed;
    if (byTemplate) return undefined;
    if (hasAddresses && old.instance && fresh.instance) {
      const losesState = changesRoot || !keepsState(old.instance, fresh.instance, source);
      if (losesState && !isForgotten(old.instance, source)) return changesRoot ? 'root' : 'address';
    }
    const isTriggered = after && (isExported(after) || fresh.instance?.replacing?.hasTriggers);
    const triggers =
      after && isExported(after)
        ? replacesAutomation
        : ({ field }: FieldChange) => field === 'start' || field === 'localTime';
    return fresh.type.startsWith('automation') && isTriggered && settings.some(triggers)
      ? 'any-change'
      : undefined;
  };

  const { pairs, onlyBefore, onlyAfter } = pairBy(
    resourcesOf(before, aims.before, from),
    resourcesOf(after, aims.after, from),
    [({ key }) => key],
  );
  const [own] = pairs;
  const ownCause = own && causeOf(...own);
  const change = (action: ResourceChange['action'], { type, name }: AzureResource): ResourceChange => ({
    action,
    type,
    name,
  });
  const replacements = pairs.flatMap(([old, fresh]): ResourceChange[] => {
    const follows = ownCause && (fresh.type !== 'extra-run' || !['address', 'any-change'].includes(ownCause));
    const cause = fresh === own?.[1] ? ownCause : follows ? 'schedule' : causeOf(old, fresh);
    if (!cause) return [];
    const keepsId =
      cause === 'location' ||
      (cause === 'schedule' &&
        (ownCause === 'location' || (fresh.type === 'scope' && old.name === fresh.name)));
    if (byTemplate && !keepsId) return [{ ...change('left', old), cause }, change('created', fresh)];
    return [{ ...change('replaced', old), cause }];
  });
  // An assignment that seems to come or go may be among those that cannot be worked out.
  const isSure = (resource: AzureResource, other: Aim): boolean =>
    other.doubts.length === 0 || (resource.type !== 'assignment' && resource.type !== 'scope');
  const isLeft = ({ instance }: AzureResource): boolean =>
    byTemplate || (!!instance && isForgotten(instance, source));
  return [
    ...replacements,
    ...onlyBefore
      .filter((old) => isSure(old, aims.after))
      .map((old) => change(isLeft(old) ? 'left' : 'destroyed', old)),
    ...onlyAfter.filter((fresh) => isSure(fresh, aims.before)).map((fresh) => change('created', fresh)),
  ];
}
