import { isSet, masked } from '../../../evaluate/datum-paths';
import { frequencies } from '../../../schedule/azure-values';
import { withSmallestOffset, type MonthWeekday, type Recurrence } from '../../../schedule/recurrence';
import type { JsonPath } from '../../../support/json';
import type { AutomationLayout, MaintenanceLayout } from '../../dialects/layouts';
import { namesDays, strayKeysIn } from '../../dialects/window-keys';
import { ignoringCase, writeList } from '../collections';
import type { EditedBody, EditedSchedule } from '../revision';
import { numberLike, recurEveryLike } from '../spelling';

/** Leaves a word that differs only in its letter case. */
export function writeWord(body: EditedBody, path: JsonPath, word: string): void {
  if (ignoringCase(masked(body.get(path))) !== ignoringCase(word)) body.set(path, word);
}

function writeNumber(body: EditedBody, path: JsonPath, value: number): void {
  body.set(path, numberLike(body.get(path), value));
}

function writeOccurrence(body: EditedBody, { occurrence }: AutomationLayout, rule: MonthWeekday): void {
  if (!occurrence) throw body.refusal([], `${body.resource.type} has no setting for a weekday of the month.`);
  const path = occurrence.isList ? [...occurrence.at, 0] : occurrence.at;
  const { week, weekday } = withSmallestOffset(rule);
  if (!isSet(body.get(path)))
    return body.set(path, { [occurrence.weekday]: weekday, [occurrence.week]: week });
  writeNumber(body, [...path, occurrence.week], week);
  writeWord(body, [...path, occurrence.weekday], weekday);
}

function writeFrequency({ body, current }: EditedSchedule, path: JsonPath, { kind }: Recurrence): void {
  const isAlwaysWeekly = current.dialect === 'community-module' && !isSet(body.get(path));
  if (!isAlwaysWeekly) writeWord(body, path, frequencies[kind]);
  else if (kind !== 'weekly') throw body.refusal([], 'This version of the module has only weekly schedules.');
}

function writeDays(body: EditedBody, layout: AutomationLayout, rule: Recurrence): void {
  if (rule.kind === 'once') body.set(layout.interval, undefined);
  // Terraform fills in an interval of 1, and Azure itself does not.
  else if (rule.interval !== 1 || isSet(body.get(layout.interval)) || body.resource.kind === 'arm')
    writeNumber(body, layout.interval, rule.interval);

  if (rule.kind === 'weekly') writeList(body, layout.weekDays, rule.weekdays);
  if (rule.kind === 'monthDays')
    writeList(body, layout.monthDays, rule.days, { spell: (day, [other = null]) => numberLike(other, day) });
  if (rule.kind === 'monthWeekday') writeOccurrence(body, layout, rule);

  const dayLists = {
    weekly: layout.weekDays,
    monthDays: layout.monthDays,
    monthWeekday: layout.occurrence?.at,
  };
  for (const [kind, path] of Object.entries(dayLists))
    if (path && kind !== rule.kind && isSet(body.get(path))) body.set(path, undefined);
}

function writeRecurEvery(body: EditedBody, layout: MaintenanceLayout, rule: Recurrence): void {
  body.set(layout.rule, recurEveryLike(body.get(layout.rule), rule));
  // The rule now names the days, and the providers refuse keys that a window does not have.
  for (const { path } of strayKeysIn(body.resource.body, layout).filter(namesDays)) body.set(path, undefined);
}

export function writeRule(subject: EditedSchedule, rule: Recurrence): void {
  const { body, layout } = subject;
  if (layout.family === 'maintenance') return writeRecurEvery(body, layout, rule);
  writeFrequency(subject, layout.frequency, rule);
  writeDays(body, layout, rule);
}
