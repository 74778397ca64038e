import fnv1a from '@sindresorhus/fnv1a';
import ical, {
  escape,
  foldLines,
  ICalEvent,
  ICalEventTransparency,
  type ICalEventData,
} from 'ical-generator';
import { describeUnread } from '../../code/unread';
import { labelOf } from '../../programme/named';
import type { SlottedWindow } from '../../programme/slots';
import { assumptions } from '../../schedule/assumptions';
import { someInWords } from '../../support/words';
import { minuteMs } from '../../time/calendar';
import { formatInZone } from '../../time/format';
import { applyEvents, type ApplyEvent } from './apply-events';
import { namesOfMachines, type Board } from './board';
import { installsOf } from './installs';
import { describeExtra } from './moves';

/** The format has no way to write a control character. */
const oneLine = (text: string): string => text.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' ');

function descriptionOf(window: SlottedWindow, board: Board): string {
  const { owner, member, zone, start, end } = window;
  const machines = board.machines.get(owner);
  return [
    `Schedule: ${labelOf(owner)}`,
    `Ring: ${member.schedule.ring ?? 'none'}`,
    `Zone: ${zone.name}`,
    `Starts: ${formatInZone(start, zone)}`,
    end === null ? 'Its length is not known.' : `Ends: ${formatInZone(end, zone)}`,
    describeExtra(window),
    window.meetsClockChange && 'The clocks change during it.',
    ...Object.entries(installsOf(member.schedule) ?? {}).map(([label, text]) => text && `${label}: ${text}`),
    machines && `Machines: ${someInWords(namesOfMachines(machines.patched)) || 'none known'}`,
    ...window.assumptions.map(
      (name) => `Assumption: ${assumptions[name].label}. ${assumptions[name].detail}`,
    ),
  ]
    .flatMap((line) => (line ? oneLine(line) : []))
    .join('\n');
}

function eventOf(window: SlottedWindow, board: Board): ICalEventData {
  const { owner, slot, member, start, end } = window;
  const { ring } = member.schedule;
  return {
    id: `${fnv1a(owner.identity, { size: 64 }).toString(16)}-${encodeURIComponent(slot)}@patchwindow`,
    start: new Date(start),
    end: end === null ? null : new Date(end),
    summary: oneLine(ring === null ? labelOf(owner) : `${labelOf(owner)} (ring ${ring})`),
    description: descriptionOf(window, board),
  };
}

function eventOfApply({ summary, lines, ...event }: ApplyEvent): ICalEventData {
  return { ...event, summary: oneLine(summary), description: lines.map(oneLine).join('\n') };
}

/** The library encodes each character to measure it, which takes most of a large calendar's time. ASCII needs no measuring. */
function folded(event: string): string {
  return /\P{ASCII}/u.test(event) ? foldLines(event) : event.replace(/.{74}(?=.)/g, '$&\r\n ');
}

/** One event for each window and each apply, in UTC. */
export function boardAsIcs(board: Board): string {
  const leftOut = board.undated.map(({ label }) => label).join(', ');
  const lacks = [
    describeUnread(board.programme.inCode.roots),
    leftOut && `These schedules are missing, because their dates cannot be worked out: ${leftOut}`,
  ];
  // The library escapes the text of events, but not that of the calendar.
  const text = (plain: string): string => escape(oneLine(plain), false);
  const calendar = ical({
    prodId: '//Patchwindow//Patchwindow//EN',
    name: text(board.title),
    description: text(lacks.filter(Boolean).join(' ')) || null,
  });
  const common = {
    // A calendar takes an event again only if this has grown, and nothing but the clock is sure to.
    sequence: Math.floor(board.now / minuteMs),
    stamp: new Date(board.now),
    transparency: ICalEventTransparency.TRANSPARENT,
  };
  const write = (event: ICalEventData): string =>
    folded(new ICalEvent({ ...event, ...common }, calendar).toString());
  const events = [
    ...board.windows.map((window) => write(eventOf(window, board))),
    ...applyEvents(board).map((event) => write(eventOfApply(event))),
  ];
  return calendar.toString().replace(/END:VCALENDAR$/, (end) => `${events.join('')}${end}\r\n`);
}
