import { finishRun } from '../workspace/change';

/** Slow work waits for a pause of this length in the typing. */
export const pauseMs = 400;

let waiting: { readonly work: () => void; readonly timer: ReturnType<typeof setTimeout> } | undefined;

/** Does at once what was put off. Whatever reads or leaves the files calls this first. */
export function catchUp(): void {
  const work = waiting?.work;
  clearTimeout(waiting?.timer);
  waiting = undefined;
  work?.();
}

/** Puts work off until the typing pauses, in place of what was put off before. */
export function afterPause(work: () => void): void {
  clearTimeout(waiting?.timer);
  waiting = { work, timer: setTimeout(catchUp, pauseMs) };
}

/** For when the focus leaves a field. A later slip there then does not take back what was typed now. */
export function finishTyping(): void {
  catchUp();
  finishRun();
}
