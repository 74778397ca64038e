import type { CodeSchedule } from '../code/code-schedule';
import { whyStartIsStuck } from '../code/read/stuck-start';
import { startDue } from '../schedule/due-start';
import { periodAt, type Pause } from '../schedule/pauses';
import type { Timing } from '../schedule/timing';
import { unique } from '../support/collections';
import { someInWords } from '../support/words';
import type { Instant } from '../time/calendar';

/** How far the user's own code is with a pause. It says nothing about Azure. */
export type StartInCode = 'stuck' | 'due' | 'later' | 'moved';

/** Neither the code nor an edit of it would move its start. */
export function cannotPause(code: CodeSchedule): boolean {
  return !code.start.movesItself && whyStartIsStuck(code) !== null;
}

/** Null where the code needs no edit: it moves the start by itself, or no run is left to stop. */
export function startInCode(
  code: CodeSchedule,
  timing: Timing,
  pause: Pause,
  now: Instant,
): StartInCode | null {
  if (code.start.movesItself || pause.last.start <= now) return null;
  if (cannotPause(code)) return 'stuck';
  if (periodAt(pause, now) === 'ahead') return 'later';
  return startDue(timing, now) ? 'due' : 'moved';
}

/** "start of prod", or "starts of prod and test". */
export function startsOf(schedules: readonly Pick<CodeSchedule, 'schedule'>[]): string {
  const names = someInWords(unique(schedules.map(({ schedule }) => schedule.name)));
  return `${schedules.length === 1 ? 'start' : 'starts'} of ${names}`;
}
