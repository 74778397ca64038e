import type { CodeSchedule } from '../code/code-schedule';
import { isOwnLink } from '../code/own-links';
import { unseenLinksOf } from '../code/unseen-links';
import { scheduleAddress } from '../export/terraform/addresses';
import type { ScheduleEntry } from '../project/schema';
import type { Note } from './targets';

/** A policy, or a module that is not at hand, stays in the code. It holds only for the schedule that it names. */
export function noteUnseenLinks(code: CodeSchedule, { name, adopt }: ScheduleEntry, note: Note): void {
  const { kind } = code.schedule;
  for (const link of unseenLinksOf(code)) {
    const what = `${link.address} ${link.kind === 'module' ? 'may assign' : 'assigns'} machines to it`;
    const id = `${scheduleAddress({ name, kind })}.configuration.id`;
    const needsId = adopt?.from !== undefined && isOwnLink(code, link);
    if (adopt)
      note(
        `${what}, and stays in your code.`,
        needsId ? `Keep it, and give it the schedule's ID as ${id}.` : 'Keep it.',
      );
    else
      note(
        `${what}. That is not carried over.`,
        "Adopt the schedule, so that it keeps its ID. Or else give that the new schedule's ID, which the export has in its output schedule_ids. A policy then needs a remediation task.",
      );
  }
}
