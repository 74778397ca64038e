import { adviceOnApplies, describeOccasion, namesServedBy, timingAsRun } from '../../../programme/applies';
import {
  freezeStates,
  labelOfState,
  whatEnforcingMeans,
  type FreezeState,
} from '../../../programme/freezes/state';
import { labelOf } from '../../../programme/named';
import type { Member } from '../../../programme/programme';
import { causeOfOmission } from '../../../schedule/exceptions';
import { describeFrozenTime, type Stretch } from '../../../schedule/freeze';
import { describeApply } from '../../../schedule/pause-words';
import { runsOfRule } from '../../../schedule/rule-runs';
import { unmoved } from '../../../schedule/timing';
import { groupBy, unique } from '../../../support/collections';
import { capitalised, counted, someInWords } from '../../../support/words';
import type { Instant } from '../../../time/calendar';
import { formatInZone } from '../../../time/format';
import type { Board } from '../board';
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
    windows.length > 0 && `Still touched by ${counted(windows.length, 'window')} of ${schedules}.`;
  return [
    [freeze.name, aside(freeze.rings.length > 0 ? `Rings: ${freeze.rings.join(', ')}` : 'Every ring')],
    stretches.map((stretch) => html`<div>${timeOf(stretch)}</div>`),
    [html`<b>${labelOfState(state)}</b>`, aside([touching, ...notes].filter(Boolean).join(' '))],
  ];
}

export function freezesSection({ programme, members, now, to }: Board): Html {
  const states = freezeStates({ ...programme, members }, now, to).filter(
    ({ stretches }) => stretches.length > 0,
  );
  if (states.length === 0) return section('Freezes', paragraph('No freeze falls in this time.'));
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
      'Applies that freezes and skips need',
      paragraph(
        [
          'The windows that this report leaves out still run, unless each of these happens.',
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
function omissionsOf(member: Member, label: string, { now, to }: Board): Departure[] {
  const timing = timingAsRun(member);
  if (!timing?.exceptions) return [];
  const { zone, exceptions } = timing;
  const byCause = groupBy(runsOfRule(unmoved(timing), now, to), (run) =>
    causeOfOmission(run, zone, exceptions),
  );
  return [...byCause].flatMap(([cause, [{ start }, ...more]]) => {
    if (!cause) return [];
    const why = 'freeze' in cause ? `Frozen: ${cause.freeze.name}` : 'Skipped';
    const what = more.length > 0 ? `${why}, with the next ${counted(more.length, 'run')}` : why;
    return { label, start, when: formatInZone(start, zone), what };
  });
}

export function departuresSection(board: Board): HtmlContent {
  const omitted = board.schedules.flatMap((named) => omissionsOf(named.member, labelOf(named), board));
  const added = board.windows
    .filter(({ isExtra }) => isExtra)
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
    rows.length > 0 && section('Skipped and extra runs', table('', ['Run', 'Change', 'Schedules'], rows))
  );
}
