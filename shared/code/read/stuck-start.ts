import { isKnown } from '../../schedule/field';
import type { CodeSchedule } from '../code-schedule';
import { layoutOf } from '../dialects/layouts';
import { isIgnored } from './ignored';
import { obstacleToReplacing, triggerInEveryEnvironment } from './replacing';

function whyNotReplaced(code: CodeSchedule): string | undefined {
  if (code.attached.length === 0)
    return 'It has no link to a runbook in this code, and a link that was made elsewhere would be lost. Bring its link into the code.';
  if (code.root.isOneOfSeveral && !code.resource.replacing?.hasTriggers) return triggerInEveryEnvironment;
  return obstacleToReplacing(code)?.reason;
}

/** Why no edit of the start could carry out a pause, with what to do about it. Null if one may. */
export function whyStartIsStuck(code: CodeSchedule): string | null {
  const { schedule, dialect, resource, start, unknowns } = code;
  if (start.movesItself || start.isExported || dialect === 'own-wrapper')
    return 'It is exported code. Make the change in its project, and export again.';
  if (!isKnown(schedule.startDate) && unknowns.get('start')?.cause.kind === 'input')
    return `Its start is not known. ${schedule.startDate.reason} Choose the inputs that it is deployed with.`;
  if (!isKnown(schedule.startDate))
    return `Its start is not a date that can be moved. ${schedule.startDate.reason} To write a date, give start with replaceStart=true.`;
  // azurerm's Automation schedule is replaced for a pause, and a new resource takes the start whatever is ignored.
  if (dialect === 'azurerm-automation') {
    const reason = whyNotReplaced(code);
    return reason === undefined ? null : `A new start replaces the schedule. ${reason}`;
  }
  if (isIgnored(resource, layoutOf(dialect, resource.type).start))
    return 'lifecycle.ignore_changes covers its start, so a moved start would never reach Azure. Take it out of that list.';
  return null;
}
