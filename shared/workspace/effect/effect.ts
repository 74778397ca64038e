import { everyProblemOf } from '../../code/code-schedules';
import type { ReadProblem } from '../../code/resource-instance';
import { whyUndated } from '../../programme/named';
import { refuseTooManyWindows } from '../../programme/windows';
import type { FieldChange } from '../../schedule/fields/compare';
import { scheduleFields } from '../../schedule/fields/table';
import { groupBy } from '../../support/collections';
import { once } from '../../support/remember';
import type { Workspace } from '../workspace';
import { compareEvents, compareStrayLinks, compareSurroundings } from './beside';
import { inEveryEnvironment } from './environments';
import { MachineComparison, sameMachines, type MachineChange, type Unscheduled } from './machines';
import { compareOtherValues } from './other-values';
import { pairBy } from './pair';
import { comparePauses, type PauseChange } from './pauses';
import { compareResources, type ResourceChange } from './resources';
import { compareSecrets } from './secrets';
import { compareSettings, uncomparedIn, unknownsDiffer, type Uncompared } from './settings';
import { pairSchedules, type Compared } from './sides';
import { compareAims, lacksAssignments, type AimChange } from './targets';
import { compareWindows, haveSameTiming, type Period, type WindowChange } from './windows';
import type { Words } from './words';

/** What becomes of one schedule in one environment. Each function does its work on first use. */
export interface ScheduleEffect {
  readonly before: Compared | undefined;
  readonly after: Compared | undefined;
  /** The newer of the two that there is. */
  readonly shown: Compared;
  readonly settings: readonly FieldChange[];
  /** A sentence for each secret that changes, which the settings cannot show. */
  readonly secrets: readonly Words[];
  /** What can be said of its machines without knowing any. */
  readonly aims: AimChange;
  /** A sentence for each value of its resource that changes, and is no field. */
  readonly otherValues: readonly Words[];
  readonly machines: () => MachineChange;
  readonly resources: () => readonly ResourceChange[];
  readonly windows: () => readonly WindowChange[];
  readonly pauses: () => PauseChange;
  readonly uncompared: readonly Uncompared[];
  /** It is on one side only, and may be in this code of the other, which cannot be read. */
  readonly hiddenBy: ReadProblem | undefined;
  /** Whether something that reaches Azure is known to be written differently. */
  readonly changes: () => boolean;
}

export interface UnreadCode extends ReadProblem {
  readonly side: 'before' | 'after' | 'both';
}

export interface Effect {
  readonly period: Period;
  /** Those that may differ. The others are known to stay as they are. */
  readonly schedules: readonly ScheduleEffect[];
  /** The machines that some schedule loses, and no other takes in. */
  readonly unscheduled: () => Unscheduled;
  readonly hasMachineList: boolean;
  /** A sentence for each assignment or runbook link that changes, and whose schedule is not in the source. */
  readonly strayLinks: readonly Words[];
  /** The same for the resources that carry pre and post events. */
  readonly events: () => readonly Words[];
  /** And for policies that assign machines, and modules that could hold anything. */
  readonly surroundings: () => readonly Words[];
  readonly unread: readonly UnreadCode[];
}

type Pair = readonly [before: Compared | undefined, after: Compared | undefined, shown: Compared];

const noPauses: PauseChange = { pauses: [], notes: [], differs: false };

function unreadIn(before: Workspace, after: Workspace): UnreadCode[] {
  const { pairs, onlyBefore, onlyAfter } = pairBy(
    everyProblemOf(before.inCode),
    everyProblemOf(after.inCode),
    [({ message, place }) => `${place.file}\n${message}`, ({ message }) => message],
  );
  return [
    ...onlyAfter.map((problem) => ({ ...problem, side: 'after' as const })),
    ...onlyBefore.map((problem) => ({ ...problem, side: 'before' as const })),
    ...pairs.map(([, problem]) => ({ ...problem, side: 'both' as const })),
  ];
}

const isSame = ({ member, copies, place }: Compared, other: Compared): boolean =>
  member === other.member &&
  copies.length === other.copies.length &&
  copies.every((copy, index) => copy === other.copies[index]) &&
  JSON.stringify(place) === JSON.stringify(other.place);

/** The copies that make extra runs in code are resources of their own, and can be edited apart from their original. */
function copiesInBoth(before: Compared, after: Compared): Pair[] {
  const alone = (side: Compared): Compared[] =>
    side.copies.map((member) => ({ ...side, name: member.schedule.name, member, copies: [] }));
  return pairBy(alone(before), alone(after), [({ name }) => name]).pairs.map(([old, fresh]) => [
    old,
    fresh,
    fresh,
  ]);
}

/** What going from the first workspace to the second does, in every environment. Windows are compared if they start within the period. */
export function effect(first: Workspace, second: Workspace, period: Period): Effect {
  const [older, newer] = inEveryEnvironment(first, second);
  const fleet = new MachineComparison(older, newer, period.from);
  const unread = unreadIn(older, newer);
  const keepsSecrets = older.programme.project?.file.secrets === newer.programme.project?.file.secrets;
  let windowCount = 0;

  function compare([before, after, shown]: Pair): ScheduleEffect[] {
    const isPair = before !== undefined && after !== undefined;
    const isUntouched = isPair && keepsSecrets && isSame(before, after);
    if (isUntouched && !fleet.isRetagged() && uncomparedIn(after).length === 0) return [];
    const hiddenBy =
      isPair || !shown.member.code
        ? undefined
        : unread.find(({ side }) => side === (before ? 'after' : 'before'));
    const sides = [before, after].filter((side) => side !== undefined);
    const aims = hiddenBy ? compareAims(undefined, undefined) : compareAims(before, after);
    const settings = isPair ? compareSettings(before, after, aims) : [];
    const secrets = isPair ? compareSecrets(before, after) : [];
    const otherValues = isPair ? compareOtherValues(before, after) : [];
    const isRetimed = !isPair || !haveSameTiming(before, after);
    const isDated = !hiddenBy && sides.every((side) => whyUndated(side) === null);
    const listsWindows = isRetimed && isDated;
    const windows = once(() => {
      const found = listsWindows ? compareWindows(before, after, period) : [];
      refuseTooManyWindows((windowCount += found.length));
      return found;
    });
    const pauses = once(() =>
      isDated && after && (isRetimed || settings.some(({ field }) => scheduleFields[field].decidesRuns))
        ? comparePauses(before?.member, after.member, period.from, period.to)
        : noPauses,
    );
    const machines = once(() =>
      !hiddenBy && !sides.some(lacksAssignments) && (aims.differs || fleet.isRetagged())
        ? fleet.between(before, after, aims)
        : sameMachines,
    );
    const resources = once(() =>
      hiddenBy
        ? []
        : compareResources({ workspaces: [older, newer], before, after, aims, settings, from: period.from }),
    );
    const isRewritten = once(
      () =>
        !isPair ||
        settings.some(({ reachesAzure }) => reachesAzure) ||
        secrets.length + otherValues.length > 0 ||
        aims.differs ||
        unknownsDiffer(before, after) ||
        resources().length > 0 ||
        [machines().gained, machines().lost, machines().mayGain, machines().mayLose].some(
          ({ count }) => count > 0,
        ),
    );
    const changes = once(() => isRewritten() || pauses().differs || windows().length > 0);
    const doubts = groupBy(sides.flatMap(uncomparedIn), ({ label, reason }) => label + reason);
    const uncompared = Array.from(doubts.values(), ([first]) => first);
    const own = {
      before,
      after,
      shown,
      settings,
      secrets,
      otherValues,
      aims,
      machines,
      resources,
      windows,
      pauses,
      uncompared,
      hiddenBy,
      changes,
    };
    const hasUnseenEvents =
      before?.from !== after?.from && sides.some(({ member }) => member.schedule.events?.length);
    return [
      ...(settings.length + uncompared.length > 0 || isRetimed || hasUnseenEvents || isRewritten()
        ? [own]
        : []),
      ...(isPair && !isRewritten() ? copiesInBoth(before, after).flatMap(compare) : []),
    ];
  }

  const { pairs, onlyBefore, onlyAfter } = pairSchedules(older.programme, newer.programme, period.from);
  const schedules = [
    ...pairs.map(([before, after]): Pair => [before, after, after]),
    ...onlyBefore.map((before): Pair => [before, undefined, before]),
    ...onlyAfter.map((after): Pair => [undefined, after, after]),
  ].flatMap(compare);
  return {
    period,
    schedules,
    unscheduled: once(() => fleet.unscheduled(schedules.map(({ machines }) => machines()))),
    hasMachineList: fleet.hasList,
    strayLinks: compareStrayLinks(older, newer),
    events: once(() => compareEvents(older, newer)),
    surroundings: once(() => compareSurroundings(older, newer)),
    unread,
  };
}
