import { horizonOf } from '../../../shared/checks/check';
import {
  adviceOnApplies,
  appliesFor,
  describeApplyFor,
  describeOccasion,
  namesServedBy,
  type Apply,
} from '../../../shared/programme/applies';
import { describeDays, describeWindows } from '../../../shared/programme/freezes/advice';
import { isOfRule, type Conflict } from '../../../shared/programme/freezes/conflicts';
import { nearestRules, type Nearest } from '../../../shared/programme/freezes/nearest';
import { freezeStates, labelOfState, whatEnforcingMeans } from '../../../shared/programme/freezes/state';
import type { FreezeState } from '../../../shared/programme/freezes/state';
import type { Member, Programme } from '../../../shared/programme/programme';
import { spellFrozenTime } from '../../../shared/schedule/freeze';
import { periodAsJson } from '../../../shared/schedule/pause-json';
import { periodAt } from '../../../shared/schedule/pauses';
import { unique } from '../../../shared/support/collections';
import { capitalised, listInWords } from '../../../shared/support/words';
import type { Instant } from '../../../shared/time/calendar';
import { isoInZone } from '../../../shared/time/format';
import { print, printJson } from '../terminal';

type NearestOf = (member: Member) => Nearest | undefined;

function conflictAsText(conflict: Conflict, nearest: Nearest | undefined): string[] {
  const labels = nearest?.rules.map(({ label }) => label) ?? [];
  const advice = nearest
    ? [nearest.whyNone ?? `Other days that avoid every freeze: ${labels.join('; ')}`]
    : [];
  return [
    conflict.member.schedule.name,
    ...[...describeWindows(conflict), ...advice].map((line) => `  ${line}`),
  ];
}

function stateAsText(state: FreezeState, nearestOf: NearestOf, now: Instant): string {
  const { freeze, applies, notes, conflicts } = state;
  const rings = freeze.rings.length > 0 ? `, for ${listInWords(freeze.rings)}` : '';
  const lines = [
    [`${labelOfState(state)}.`, ...notes].join(' '),
    ...applies.map((apply) => describeApplyFor(apply, now)),
    ...adviceOnApplies(applies, now),
    ...conflicts.flatMap((conflict) => conflictAsText(conflict, nearestOf(conflict.member))),
  ];
  return [`${freeze.name}: ${describeDays(freeze)}${rings}`, ...lines].join('\n  ');
}

function skipsAsText(applies: readonly Apply[], now: Instant): string {
  const lines = applies.map(
    (apply) => `${capitalised(describeOccasion(apply))}: ${describeApplyFor(apply, now)}`,
  );
  return lines.length > 0 ? ['Skipped runs', ...lines, ...adviceOnApplies(applies, now)].join('\n  ') : '';
}

function applyAsJson(apply: Apply, now: Instant): object {
  return {
    ...periodAsJson(apply, apply.zone),
    period: periodAt(apply, now),
    schedules: namesServedBy(apply),
  };
}

function stateAsJson(
  { freeze, enforcement, applies, notes, conflicts, leftOut }: FreezeState,
  nearestOf: NearestOf,
  now: Instant,
): object {
  return {
    name: freeze.name,
    ...spellFrozenTime(freeze),
    yearly: freeze.isYearly,
    rings: freeze.rings,
    state: enforcement,
    applies: applies.map((apply) => applyAsJson(apply, now)),
    notes,
    leftOut: leftOut.map(({ schedule }) => schedule.name),
    conflicts: conflicts.map(({ member, windows, zone }) => ({
      schedule: member.schedule.name,
      windows: windows.map(({ start, end }) => ({
        start: isoInZone(start, zone),
        end: end === null ? null : isoInZone(end, zone),
      })),
      nearestRules: (nearestOf(member)?.rules ?? []).map(({ label, recurrence }) => ({ label, recurrence })),
    })),
  };
}

/** `changes` says what the command did first. */
export function reportFreezes(
  programme: Programme,
  changes: readonly string[],
  now: Instant,
  json = false,
): void {
  const states = freezeStates(programme, now, horizonOf(now));
  const find = nearestRules(programme, now, horizonOf(now));
  const inConflict = unique(
    states.flatMap(({ conflicts }) => conflicts.filter(isOfRule).map(({ member }) => member)),
  );
  const nearest = new Map(inConflict.map((member) => [member, find(member)]));
  const nearestOf: NearestOf = (member) => nearest.get(member);
  const problems = (programme.project?.freezes ?? []).flatMap((field, index) =>
    field.state === 'invalid'
      ? [`Freeze ${index + 1} cannot be read, so it stops no window. ${field.reason}`]
      : [],
  );
  const ofSkips = appliesFor(programme.members, now, horizonOf(now)).filter(({ stretch }) => !stretch);
  if (json) {
    const freezes = states.map((state) => stateAsJson(state, nearestOf, now));
    return printJson({ changes, freezes, skips: ofSkips.map((apply) => applyAsJson(apply, now)), problems });
  }
  const paragraphs = [
    changes.join('\n'),
    ...states.map((state) => stateAsText(state, nearestOf, now)),
    skipsAsText(ofSkips, now),
    problems.join('\n'),
    states.length + problems.length > 0
      ? whatEnforcingMeans
      : 'There are no freezes. Add one with --add or --import.',
  ];
  print(paragraphs.filter(Boolean).join('\n\n'));
}
