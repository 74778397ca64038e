import { labelOf, whyUndated } from '../../programme/named';
import type { Window } from '../../programme/windows';
import type { Assumption } from '../../schedule/assumptions';
import { itemsIn, valueInWords, type FieldChange } from '../../schedule/fields/compare';
import { fieldNames, scheduleFields, type FieldName } from '../../schedule/fields/table';
import { pauseAsJson } from '../../schedule/pause-json';
import { sortedBy } from '../../support/collections';
import { fileAndLine } from '../../support/place';
import { counted, listInWords } from '../../support/words';
import { dayOf } from '../../time/calendar';
import { formatDay, isoInZone } from '../../time/format';
import type { Effect, ScheduleEffect } from './effect';
import type { MachineSet } from './machines';
import type { ResourceChange } from './resources';
import {
  describeMachines,
  describeResources,
  describeUncompared,
  describeUnscheduled,
  nameOf,
} from './sentences';
import { describeWindowChange, tallyOf } from './window-words';
import type { Period, WindowChange } from './windows';
import { plainText, say, value, type Words } from './words';

// An effect as plain data, so that it can cross to another thread. Text, Markdown, JSON and the page all show this.

export interface ReportedMachines {
  readonly count: number;
  /** The first of them. */
  readonly names: readonly string[];
}

export interface ReportedTimes {
  readonly start: string;
  readonly end: string | null;
  readonly assumptions: readonly Assumption[];
}

export interface ReportedWindow {
  readonly before: ReportedTimes | undefined;
  readonly after: ReportedTimes | undefined;
  /** One for each of `changeHeadings`. */
  readonly cells: readonly string[];
}

export interface ReportedSetting {
  readonly field: FieldName;
  readonly label: string;
  /** Null on the side that lacks the schedule. */
  readonly before: Words | null;
  readonly after: Words | null;
  readonly reachesAzure: boolean;
}

export interface ScheduleReport {
  readonly name: Words;
  readonly environment: Words | null;
  readonly ring: Words | null;
  /** It speaks of the windows. `unknown`: they cannot be compared. `kept`: they stay. */
  readonly status: 'added' | 'removed' | 'renamed' | 'changed' | 'unknown' | 'kept';
  readonly formerName: Words | null;
  /** A change of it reaches Azure, or it cannot be compared. */
  readonly differs: boolean;
  /** It follows the name: "gains 40 machines and 2 settings change". */
  readonly summary: Words;
  /** Whole sentences about its machines and resources, the gravest first. */
  readonly consequences: readonly Words[];
  readonly settings: readonly ReportedSetting[];
  /** Whole sentences about its pauses, and about what is not compared. */
  readonly notes: readonly Words[];
  readonly machines: Readonly<Record<'gained' | 'lost' | 'mayGain' | 'mayLose', ReportedMachines>>;
  readonly scopes: Readonly<Record<'widened' | 'narrowed', readonly string[]>>;
  readonly resources: readonly ResourceChange[];
  readonly windows: readonly ReportedWindow[];
  readonly moreWindows: number;
  readonly pauses: readonly object[];
}

export interface EffectReport {
  readonly period: Period;
  readonly differs: boolean;
  /** What no one schedule tells, and comes before all, such as the machines that are left with none. */
  readonly alarms: readonly Words[];
  readonly unscheduled: Readonly<Record<'surely' | 'perhaps', ReportedMachines>>;
  /** The gravest first. */
  readonly schedules: readonly ScheduleReport[];
  readonly unread: readonly Words[];
  readonly summary: string;
}

export interface ReportSize {
  /** For each schedule. */
  readonly windows: number;
  /** For each set of machines. */
  readonly names: number;
}

const shownText = (text: string): string => plainText(value(text));

function statusOf({ before, after, hiddenBy, windows }: ScheduleEffect): ScheduleReport['status'] {
  if (hiddenBy || [before, after].some((side) => side && whyUndated(side) !== null)) return 'unknown';
  if (!before || !after) return after ? 'added' : 'removed';
  if (before.name !== after.name) return 'renamed';
  return windows().length > 0 ? 'changed' : 'kept';
}

function settingsOf({ before, after, shown, settings, hiddenBy }: ScheduleEffect): ReportedSetting[] {
  if (before && after) return settings.map(changedSetting);
  const { schedule } = shown.member;
  const isWorthARow = (field: FieldName): boolean =>
    scheduleFields[field].reachesAzure.includes(schedule.kind) &&
    scheduleFields[field].inCode !== 'detail' &&
    !['name', 'disabled', 'patchMode', 'systems', 'machines'].includes(field) &&
    itemsIn(field, schedule).length > 0;
  return (hiddenBy ? [] : fieldNames.filter(isWorthARow)).map((field) => {
    const words = value(valueInWords(field, schedule));
    const { label } = scheduleFields[field];
    return { field, label, before: before ? words : null, after: after ? words : null, reachesAzure: true };
  });
}

const longestValue = 200;

/** In a long list, what comes and goes would be lost among what stays. */
function changedSetting({
  field,
  label,
  before,
  after,
  added,
  removed,
  reachesAzure,
}: FieldChange): ReportedSetting {
  const isLong = scheduleFields[field].verbs && Math.max(before.length, after.length) > longestValue;
  const [old, fresh] = [[before, removed] as const, [after, added] as const].map(([whole, own]): Words => {
    if (!isLong) return value(whole);
    return own.length > 0 ? say`${value(listInWords(own))}, and those that stay` : say`those that stay`;
  });
  return { field, label, before: old ?? null, after: fresh ?? null, reachesAzure };
}

/** What to say after the name, the gravest first. The position of the first that applies ranks the schedule. */
function findingsOf(change: ScheduleEffect, status: ScheduleReport['status']): (Words | false)[] {
  const { before, after, aims, settings, uncompared, hiddenBy } = change;
  const { gained, lost, mayGain, mayLose } = change.machines();
  const has = (action: ResourceChange['action']): boolean =>
    change.resources().some((each) => each.action === action);
  const isPair = Boolean(before && after);
  const sent = settings.filter(({ reachesAzure }) => reachesAzure).length;
  const tally = tallyOf(change.windows());
  return [
    !after && !hiddenBy && ['removed'],
    lost.count > 0 && [`loses ${counted(lost.count, 'machine')}`],
    isPair && gained.count > 0 && [`gains ${counted(gained.count, 'machine')}`],
    isPair && lost.count === 0 && mayLose.count + aims.narrowed.length > 0 && ['may lose machines'],
    isPair && gained.count === 0 && mayGain.count + aims.widened.length > 0 && ['may gain machines'],
    !before && !hiddenBy && [gained.count > 0 ? `new, with ${counted(gained.count, 'machine')}` : 'new'],
    !!before && status === 'renamed' && say`renamed from ${value(labelOf(before))}`,
    isPair &&
      (has('replaced') || has('destroyed')) && [
        `resources are ${has('replaced') ? 'replaced' : 'destroyed'}`,
      ],
    has('left') && ['resources stay behind'],
    status === 'unknown' && ['dates unknown, so not compared'],
    status !== 'unknown' && uncompared.some(({ matters }) => matters) && ['compared only in part'],
    sent > 0 && [sent === 1 ? '1 setting changes' : `${sent} settings change`],
    change.secrets.length > 0 && [
      change.secrets.length === 1 ? '1 secret changes' : `${change.secrets.length} secrets change`,
    ],
    change.otherValues.length > 0 && ['other values change'],
    tally !== '' && [tally],
    tally === '' && change.pauses().differs && ['its pauses change'],
  ];
}

function reportWindow(change: WindowChange): ReportedWindow {
  const timesOf = (window: Window | undefined): ReportedTimes | undefined =>
    window && {
      start: isoInZone(window.start, window.zone),
      end: window.end === null ? null : isoInZone(window.end, window.zone),
      assumptions: window.assumptions,
    };
  return {
    before: timesOf(change.before),
    after: timesOf(change.after),
    cells: describeWindowChange(change),
  };
}

const listed = ({ count, names }: MachineSet, size: ReportSize): ReportedMachines => ({
  count,
  names: count > 0 ? names(size.names).map(shownText) : [],
});

function reportSchedule(
  change: ScheduleEffect,
  effect: Effect,
  size: ReportSize,
): { report: ScheduleReport; rank: number } {
  const { before, shown, aims } = change;
  const status = statusOf(change);
  const findings = findingsOf(change, status);
  const windows = change.windows();
  const { gained, lost, mayGain, mayLose } = change.machines();
  // A schedule that stays as it is gets no line for a pause that it had before.
  const paused = change.pauses().differs || windows.length > 0 ? change.pauses() : undefined;
  const differs = change.changes() || change.uncompared.some(({ matters }) => matters);
  const found = findings.filter((each) => each !== false);
  const { ring } = shown.member.schedule;
  const uncompared = describeUncompared(change);
  const report: ScheduleReport = {
    name: nameOf(change),
    environment: shown.environment === null ? null : value(shown.environment),
    ring: ring === null ? null : value(ring),
    status,
    formerName: before && status === 'renamed' ? value(labelOf(before)) : null,
    differs,
    summary:
      found.length > 0
        ? found.flatMap((words, index) => (index > 0 ? ['; ', ...words] : words))
        : [
            differs
              ? 'its code changes'
              : uncompared.length > 0
                ? 'no change in what is compared'
                : 'no change that reaches Azure',
          ],
    consequences: [
      ...describeMachines(change, effect),
      ...describeResources(change),
      ...change.secrets,
      ...change.otherValues,
    ],
    settings: settingsOf(change),
    notes: [...uncompared, ...(paused?.notes ?? []).map(value)],
    machines: {
      gained: listed(gained, size),
      lost: listed(lost, size),
      mayGain: listed(mayGain, size),
      mayLose: listed(mayLose, size),
    },
    scopes: { widened: aims.widened.map(shownText), narrowed: aims.narrowed.map(shownText) },
    resources: change.resources().map((each) => ({ ...each, name: shownText(each.name) })),
    windows: windows.slice(0, size.windows).map(reportWindow),
    moreWindows: Math.max(0, windows.length - size.windows),
    pauses: (paused?.pauses ?? []).map(({ pause, zone }) => pauseAsJson(pause, zone)),
  };
  return { report, rank: [...findings, differs, true].findIndex(Boolean) };
}

function summaryOf({ period, schedules, unread }: Effect, differs: boolean): string {
  const dates = `from ${formatDay(dayOf(period.from))} to ${formatDay(dayOf(period.to - 1))}`;
  if (!differs) return `No window changes ${dates}, and no other change reaches Azure.`;
  const isUnknown = ({ hiddenBy, uncompared }: ScheduleEffect): boolean =>
    !!hiddenBy || uncompared.some(({ matters }) => matters);
  const changed = schedules.filter((each) => !each.hiddenBy && each.changes()).length;
  const unknown = schedules.filter(isUnknown).length;
  const tally = tallyOf(schedules.flatMap(({ windows }) => windows()));
  return [
    changed > 0 && `${counted(changed, 'schedule')} ${changed === 1 ? 'changes' : 'change'}.`,
    unknown > 0 && `${counted(unknown, 'schedule')} cannot be compared in full.`,
    unread.length > 0 && 'Some code cannot be read.',
    `In the period ${dates}, ${tally || `the ${unknown + unread.length > 0 ? 'known ' : ''}windows stay as they are`}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function reportOf(effect: Effect, size: ReportSize = { windows: 60, names: 0 }): EffectReport {
  const schedules = sortedBy(effect.schedules, ({ shown }) => labelOf(shown))
    .map((change) => ({ change, ...reportSchedule(change, effect, size) }))
    .filter(({ report, change }) => {
      // That a file from Azure has no assignments is worth saying only beside something else.
      const hasNotes =
        change.uncompared.length > 0 ||
        [change.before, change.after].some((side) => side?.member.schedule.events?.length);
      return report.differs || report.settings.length > 0 || (hasNotes && report.notes.length > 0);
    })
    .sort((a, b) => a.rank - b.rank)
    .map(({ report }) => report);
  const beside = [...effect.strayLinks, ...effect.events(), ...effect.surroundings()];
  const differs = effect.unread.length + beside.length > 0 || schedules.some((each) => each.differs);
  const { surely, perhaps } = effect.unscheduled();
  return {
    period: effect.period,
    differs,
    alarms: [...describeUnscheduled({ surely, perhaps }), ...beside],
    unscheduled: { surely: listed(surely, size), perhaps: listed(perhaps, size) },
    schedules,
    unread: effect.unread.map(
      ({ side, place, message }) =>
        say`${[side === 'before' ? 'Before: ' : '']}${value(fileAndLine(place))}: ${value(message)}`,
    ),
    summary: summaryOf(effect, differs),
  };
}
