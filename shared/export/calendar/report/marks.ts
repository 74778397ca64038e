import { ringIndexOf, type Member } from '../../../programme/programme';
import type { SlottedWindow } from '../../../programme/slots';
import type { Board } from '../board';
import { html, type HtmlContent } from './html';

export const noRing = '•';

/** A ring's number in the order, which needs no colour. */
export function signOf({ programme }: Board, { schedule }: Member): string {
  const index = ringIndexOf(programme, schedule);
  return index < 0 ? noRing : String(index + 1);
}

export function ringOf(board: Board, member: Member): HtmlContent {
  return html`<span class="ring">${signOf(board, member)}</span> ${member.schedule.ring ?? 'no ring'}`;
}

/** One of so many that a line for each would bury the rest. */
export function isFrequent({ member, isExtra }: SlottedWindow): boolean {
  const rule = member.timing?.recurrence;
  if (isExtra) return false;
  return rule?.kind === 'hourly' ? rule.interval < 7 * 24 : rule?.kind === 'daily' && rule.interval < 7;
}
