import { labelOf } from '../../../programme/named';
import type { SlottedWindow } from '../../../programme/slots';
import { notesOn } from '../../../schedule/runs';
import { groupBy, unique } from '../../../support/collections';
import { counted } from '../../../support/words';
import { dayOf, monthOf, type Month } from '../../../time/calendar';
import { formatInZone, formatMonth, formatWallTime } from '../../../time/format';
import { wallTimeAt } from '../../../time/zone';
import { cityOf } from '../../../time/zone-names';
import type { Board } from '../board';
import { describeExtra } from '../moves';
import { aside, html, names, paragraph, section, table, type HtmlContent, type Html } from './html';
import { isFrequent, ringOf } from './marks';

type Windows = readonly [SlottedWindow, ...SlottedWindow[]];

function timeOf({ start, end, zone }: SlottedWindow): string {
  if (end === null) return formatInZone(start, zone, 'ccc d, HH:mm');
  const [first, last] = [wallTimeAt(zone, start), wallTimeAt(zone, end)];
  const until = formatInZone(end, zone, dayOf(last) === dayOf(first) ? 'HH:mm' : 'ccc HH:mm');
  return `${formatWallTime(first, 'ccc d, HH:mm')}–${until}`;
}

/** Windows at one time share a line, and so do all those of a frequent schedule. */
function lineKeyOf(window: SlottedWindow): unknown {
  const { owner, start, end, zone, member } = window;
  return isFrequent(window)
    ? owner
    : JSON.stringify([
        start,
        end,
        zone.name,
        member.schedule.ring,
        describeExtra(window),
        window.assumptions,
      ]);
}

function lineOf(windows: Windows, board: Board, inZone: (window: SlottedWindow) => string): HtmlContent[] {
  const [first] = windows;
  const isFolded = isFrequent(first) && windows.length > 1;
  const labels = unique(windows.map(({ owner }) => owner)).map((owner) => {
    const machines = board.machines.get(owner);
    return labelOf(owner) + (machines ? ` (${counted(machines.patched.length, 'machine')})` : '');
  });
  const notes = unique(windows.flatMap((window) => [describeExtra(window) ?? [], notesOn(window)].flat()));
  return [
    isFolded
      ? `${windows.length} runs from ${formatInZone(first.start, first.zone, 'ccc d, HH:mm')}`
      : timeOf(first),
    inZone(first),
    ringOf(board, first.member),
    [names(labels), notes.length > 0 && aside(notes.join('; '))],
  ];
}

export function months(board: Board): Html {
  const { zone } = board;
  const inZone = ({ start }: SlottedWindow): string =>
    formatWallTime(wallTimeAt(zone, start), 'ccc d, HH:mm');
  // The headings come again on each page, so they name the month.
  const headingsOf = (month: Month): string[] => [
    `${formatMonth(month, 'LLL yyyy')}, local time`,
    `Start in ${cityOf(zone.name)}`,
    'Ring',
    'Schedules',
  ];
  const byMonth = [...groupBy(board.windows, ({ nominal }) => monthOf(dayOf(nominal)))];
  return section(
    'Patch windows',
    byMonth.length === 0 && paragraph('No window starts in this period.'),
    byMonth
      .sort(([a], [b]) => a - b)
      .map(([month, windows]) => {
        const lines = Array.from(groupBy(windows, lineKeyOf).values(), (line) => lineOf(line, board, inZone));
        return [html`<h3>${formatMonth(month)}</h3>`, table('month', headingsOf(month), lines)];
      }),
  );
}
