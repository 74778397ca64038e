import { adviceOnApplies, describeOccasion, namesServedBy, timingAsRun } from '../../../programme/applies';
import {
  freezeStates,
  labelOfState,
  whatEnforcingMeans,
  type FreezeState,
} from '../../../programme/freezes/state';
import { labelOf, type NamedSchedule } from '../../../programme/named';
import { causeOfOmission } from '../../../schedule/exceptions';
import { describeFrozenTime, overlap, type Stretch } from '../../../schedule/freeze';
import { describeApply } from '../../../schedule/pause-words';
import { runsOfRule } from '../../../schedule/rule-runs';
import { unmoved } from '../../../schedule/timing';
import { groupBy, unique } from '../../../support/collections';
import { capitalised, counted, someInWords } from '../../../support/words';
import type { Instant } from '../../../time/calendar';
import { formatInZone } from '../../../time/format';
import { dayAt } from '../../../time/zone';
import type { Board } from '../board';
import { movesOf } from '../moves';
import { aside, html, names, paragraph, section, table, whole, type HtmlContent, type Html } from './html';

// Where the programme departs from its rules: freezes, and runs that are skipped or added.

/** With times it is too long to keep on one line. */
function timeOf(stretch: Stretch): HtmlContent {
  const text = describeFrozenTime(stretch);
  return stretch.begins || stretch.ends ? text : whole(text);
}

function freezeRow(state: FreezeState): HtmlContent[] {
  const { freeze, stretches, conflicts, notes } = state;
  const windows = conflicts.flatMap((conflict) => conflict.windows);
  const schedules = someInWords(unique(conflicts.map(({ member }) => member.schedule.name)));
  const touching =
    windows.length > 0 && `It does not stop ${counted(windows.length, 'window')} of ${schedules}.`;
  return [
    [freeze.name, aside(freeze.rings.length > 0 ? `Rings: ${freeze.rings.join(', ')}` : 'Every ring')],
    stretches.map((stretch) => html`<div>${timeOf(stretch)}</div>`),
    [html`<b>${labelOfState(state)}</b>`, aside([touching, ...notes].filter(Boolean).join(' '))],
  ];
}

export function freezesSection({ programme, members, from, to, zone }: Board): Html {
  const [first, last] = [dayAt(zone, from), dayAt(zone, to - 1)];
  const states = freezeStates({ ...programme, members }, from, to).filter(
    ({ stretches, conflicts }) =>
      conflicts.length > 0 || stretches.some((days) => overlap(days, { from: first, to: last })),
  );
  if (states.length === 0) return section('Freezes', paragraph('No freeze falls in this period.'));
  return section(
    'Freezes',
    paragraph(whatEnforcingMeans),
    table('named', ['Freeze', 'Days', 'State'], states.map(freezeRow)),
  );
}

export function appliesSection({ applies, now }: Board): HtmlContent {
  const rows = applies.map((apply) => [
    capitalised(describeOccasion(apply)),
    capitalised(describeApply(apply, apply.zone, now)),
    names(namesServedBy(apply)),
  ]);
  return (
    rows.length > 0 &&
    section(
      'Deployments that freezes and skipped runs need',
      paragraph(
        [
          'A skipped or frozen window still runs unless the Terraform or template is applied in the period given here.',
          ...adviceOnApplies(applies, now),
        ].join(' '),
      ),
      table('named', ['For', 'When', 'Schedules'], rows),
    )
  );
}

interface Departure {
  readonly label: string;
  readonly start: Instant;
  readonly when: string;
  readonly what: string;
}

/** A line for each cause, since a freeze takes many runs from a daily schedule. */
function omissionsOf(named: NamedSchedule, { from, to }: Board): Departure[] {
  const timing = timingAsRun(named.member);
  if (!timing?.exceptions) return [];
  const { zone, exceptions } = timing;
  const [label, moves] = [labelOf(named), movesOf(named)];
  const byCause = groupBy(runsOfRule(unmoved(timing), from, to), (run) =>
    moves.some((move) => move.from.start === run.start) ? undefined : causeOfOmission(run, zone, exceptions),
  );
  const isInPeriod = (instant: Instant): boolean => instant >= from && instant < to;
  const moved = moves
    .filter((move) => isInPeriod(move.from.start) || isInPeriod(move.to))
    .map(({ from: { start }, to: time }) => ({
      label,
      start,
      when: formatInZone(start, zone),
      what: `Moved to ${formatInZone(time, zone)}`,
    }));
  const omitted = [...byCause].flatMap(([cause, [{ start }, ...more]]) => {
    if (!cause) return [];
    const why = 'freeze' in cause ? `Frozen: ${cause.freeze.name}` : 'Skipped';
    const what = more.length > 0 ? `${why}, with the next ${counted(more.length, 'run')}` : why;
    return { label, start, when: formatInZone(start, zone), what };
  });
  return [...moved, ...omitted];
}

export function departuresSection(board: Board): HtmlContent {
  const omitted = board.schedules.flatMap((named) => omissionsOf(named, board));
  const added = board.windows
    .filter(({ isExtra, owner, start }) => isExtra && movesOf(owner).every(({ to }) => to !== start))
    .map(({ owner, start, zone }) => ({
      label: labelOf(owner),
      start,
      when: formatInZone(start, zone),
      what: 'Extra run',
    }));
  const all = [...omitted, ...added].sort((a, b) => a.start - b.start);
  const rows = Array.from(groupBy(all, ({ when, what }) => `${when} ${what}`).values(), (same) => [
    whole(same[0].when),
    same[0].what,
    names(same.map(({ label }) => label)),
  ]);
  return (
    rows.length > 0 &&
    section('Moved, skipped and extra runs', table('', ['Run', 'Change', 'Schedules'], rows))
  );
}
