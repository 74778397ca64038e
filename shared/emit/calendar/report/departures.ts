import { enforcementLabels, freezeStates, type FreezeState } from '../../../programme/freezes/state';
import type { Member } from '../../../programme/programme';
import { labelOf } from '../../../programme/series';
import { causeOfOmission } from '../../../schedule/exceptions';
import { runsOfRule } from '../../../schedule/rule-runs';
import { groupBy, unique } from '../../../support/collections';
import { counted, someInWords } from '../../../support/words';
import type { Instant } from '../../../time/calendar';
import { formatDay, formatInZone } from '../../../time/format';
import type { Board } from '../board';
import { aside, html, names, paragraph, section, table, whole, type Content, type Html } from './html';

// Where the programme departs from its rules: freezes, and runs that are skipped or added.

function freezeRow({ freeze, stretches, enforcement, conflicts, notes }: FreezeState): Content[] {
  const windows = conflicts.flatMap((conflict) => conflict.windows);
  const schedules = someInWords(unique(conflicts.map(({ member }) => member.schedule.name)));
  const touching =
    windows.length > 0 && `Still touched by ${counted(windows.length, 'window')} of ${schedules}.`;
  return [
    [freeze.name, aside(freeze.rings.length > 0 ? `Rings: ${freeze.rings.join(', ')}` : 'Every ring')],
    stretches.map(({ from, to }) => html`<div>${whole(`${formatDay(from)} to ${formatDay(to)}`)}</div>`),
    [html`<b>${enforcementLabels[enforcement]}</b>`, aside([touching, ...notes].filter(Boolean).join(' '))],
  ];
}

export function freezesSection({ programme, members, now, to }: Board): Html {
  const states = freezeStates({ ...programme, members }, now, to).filter(
    ({ stretches }) => stretches.length > 0,
  );
  if (states.length === 0) return section('Freezes', paragraph('No freeze falls in this time.'));
  return section(
    'Freezes',
    paragraph(
      'Azure has no exclusion dates. An enforced freeze holds once its export is applied. One that is only drawn stops nothing.',
    ),
    table('named', ['Freeze', 'Days', 'State'], states.map(freezeRow)),
  );
}

interface Departure {
  readonly label: string;
  readonly start: Instant;
  readonly when: string;
  readonly what: string;
}

/** A line for each cause, since a freeze takes many runs from a daily schedule. */
function omissionsOf({ timing }: Member, label: string, { now, to }: Board): Departure[] {
  if (!timing?.exceptions) return [];
  const { zone, exceptions } = timing;
  const byCause = groupBy(runsOfRule(timing, now, to), (run) => causeOfOmission(run, zone, exceptions));
  return [...byCause].flatMap(([cause, [{ start }, ...more]]) => {
    if (!cause) return [];
    const why = 'freeze' in cause ? `Frozen: ${cause.freeze.name}` : 'Skipped';
    const what = more.length > 0 ? `${why}, with the next ${counted(more.length, 'run')}` : why;
    return { label, start, when: formatInZone(start, zone), what };
  });
}

export function departuresSection(board: Board): Content {
  const omitted = board.series.flatMap((series) =>
    series.parts.flatMap((part) => omissionsOf(part, labelOf(series), board)),
  );
  const added = board.windows
    .filter(({ isExtra }) => isExtra)
    .map(({ series, start, zone }) => ({
      label: labelOf(series),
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
