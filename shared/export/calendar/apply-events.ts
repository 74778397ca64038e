import fnv1a from '@sindresorhus/fnv1a';
import { ICalAlarmType, type ICalEventData } from 'ical-generator';
import { adviceOnApplies, describeOccasion, namesServedBy, type Apply } from '../../programme/applies';
import { describeApply, whatAPauseRestsOn } from '../../schedule/pause-words';
import { groupBy } from '../../support/collections';
import { someInWords } from '../../support/words';
import { hourMs } from '../../time/calendar';
import type { Board } from './board';

export interface ApplyEvent extends Pick<ICalEventData, 'id' | 'start' | 'end' | 'alarms'> {
  readonly summary: string;
  readonly lines: readonly string[];
}

const mostNamed = 20;

/** A freeze's applies are counted in its occurrence, so that a change of times updates the event. */
const occasionOf = (apply: Apply): string => JSON.stringify([describeOccasion(apply), apply.stretch?.from]);

function eventOf(apply: Apply, id: string, { now }: Board): ApplyEvent {
  const { applyFrom, applyBy, zone } = apply;
  return {
    id,
    start: new Date(applyFrom ?? Math.min(now, applyBy - hourMs)),
    end: new Date(applyBy),
    alarms: [{ type: ICalAlarmType.display, trigger: 0 }],
    summary: `Apply for ${describeOccasion(apply)}`,
    lines: [
      `Make a new plan, and ${describeApply(apply, zone, now)}`,
      'Without that apply, the windows run as usual.',
      `Schedules: ${someInWords(namesServedBy(apply), mostNamed)}`,
      ...adviceOnApplies([apply], now),
      whatAPauseRestsOn,
    ],
  };
}

/** Each lasts for the time in which its apply must run. */
export function applyEvents(board: Board): ApplyEvent[] {
  return [...groupBy(board.applies, occasionOf)].flatMap(([occasion, applies]) => {
    const hash = fnv1a(board.title + occasion, { size: 64 }).toString(16);
    return applies.map((apply, index) => eventOf(apply, `${hash}-apply-${index + 1}@patchwindow`, board));
  });
}
