import Papa from 'papaparse';
import { labelOf } from '../../programme/named';
import type { SlottedWindow } from '../../programme/slots';
import { assumptions } from '../../schedule/assumptions';
import { minuteMs, type Instant } from '../../time/calendar';
import { isoInZone, spacedWallTime } from '../../time/format';
import { wallTimeAt } from '../../time/zone';
import type { Board } from './board';
import { installsOf } from './installs';
import { describeExtra } from './moves';

const columns = [
  'Schedule',
  'Ring',
  'Time zone',
  'Start',
  'End',
  'Local start',
  'Local end',
  'Minutes',
  'Systems',
  'Machines',
  'Assumptions',
  'Notes',
  'Reboot',
  'Classifications',
  'Included updates',
  'Excluded updates',
] as const;
type Row = Partial<Record<(typeof columns)[number], string | number | null | undefined>>;

const formulaSign = '[=+\\-@＝＋－＠]';
// The library's own pattern misses a cell of several lines, and one that begins with a space.
const formula = new RegExp(`^(\\s*${formulaSign}|[\\t\\r\\n])`);
// Where the list separator is a semicolon, Excel starts a new cell at each one, inside quotes or not.
const innerCellStart = new RegExp(`(?<=[;\\t\\r\\n])(?=[ "]*${formulaSign})`, 'g');

function rowOf(window: SlottedWindow, { machines }: Board): Row {
  const { owner, member, zone, start, end } = window;
  // A spreadsheet takes this spelling for a date, and the one with an offset for text.
  const local = (instant: Instant): string => spacedWallTime(wallTimeAt(zone, instant));
  return {
    Schedule: labelOf(owner),
    Ring: member.schedule.ring,
    'Time zone': zone.name,
    Start: isoInZone(start, zone),
    'Local start': local(start),
    ...(end !== null && {
      End: isoInZone(end, zone),
      'Local end': local(end),
      Minutes: (end - start) / minuteMs,
    }),
    Systems: member.systems.join(', '),
    Machines: machines.get(owner)?.patched.length,
    Assumptions: window.assumptions.map((name) => assumptions[name].label).join(', '),
    Notes: [describeExtra(window), window.meetsClockChange && 'Clocks change during it']
      .filter(Boolean)
      .join(', '),
    ...installsOf(member.schedule),
  };
}

/** One row for each window, then one for each schedule whose dates are unknown. */
export function boardAsCsv(board: Board): string {
  const rows: Row[] = [
    ...board.windows.map((window) => rowOf(window, board)),
    ...board.undated.map(({ label, reason }) => ({ Schedule: label, Notes: `Dates unknown. ${reason}` })),
  ];
  const cells = rows.map((row) =>
    columns.map((column) => String(row[column] ?? '').replace(innerCellStart, "'")),
  );
  const text = Papa.unparse([[...columns], ...cells], { escapeFormulae: formula });
  // Excel reads UTF-8 only after a byte order mark. ASCII needs none, and scripts are better off without.
  return `${/\P{ASCII}/u.test(text) ? '\ufeff' : ''}${text}\r\n`;
}
