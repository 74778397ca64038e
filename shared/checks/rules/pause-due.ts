import { whyStartIsStuck } from '../../code/read/stuck-start';
import { actOn } from '../../diagnostics/finding';
import { startDue } from '../../schedule/due-start';
import { describeDueStart, describePause } from '../../schedule/pause-words';
import { pauseToHold } from '../../schedule/pauses';
import { nextRun } from '../../schedule/runs';
import { spacedWallTime } from '../../time/format';
import type { CheckRule } from '../rule';

export const pauseDue: CheckRule = {
  code: 'pause-due',
  severity: 'error',
  summary: 'It is time to apply a pause, or to bring back the start after one that was removed.',
  *checkSchedule({ schedule: { origin, startDate }, timing, now }) {
    const pause = origin.kind === 'project' && timing && pauseToHold(timing, now);
    // One that cannot be exported is for pause-invalid to report.
    if (!pause || pause.start === null || !nextRun(timing, 0)) return;
    yield {
      origin: startDate.origin,
      severity: 'info',
      message: `${describePause(pause, timing.zone, now)} The exported code moves the start date by itself, but you must plan and apply again for Azure to get it.`,
    };
  },
  *checkCode(code, { timing, now }) {
    if (!timing || code.start.movesItself) return;
    const { origin } = code.start;
    const [due, held, stuck] = [startDue(timing, now), pauseToHold(timing, now), whyStartIsStuck(code)];
    if (!due) {
      if (stuck && held && held.start !== null)
        yield { origin, message: `${describePause(held, timing.zone, now)} ${stuck}` };
      return;
    }
    const start = spacedWallTime(due.start);
    const way = due.pause ? 'to' : 'back to';
    const advice = stuck ?? `Move the start ${way} ${start} with patchwindow check --fix, and apply.`;
    yield {
      origin,
      message: `${describeDueStart(due, timing, now)} ${advice}`,
      fixes: stuck ? [] : [actOn(`Move the start ${way} ${start}`, code.key, 'moveStart')],
    };
  },
};
