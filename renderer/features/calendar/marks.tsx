import { Clock12Filled, Warning12Filled } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import type { Agenda, AgendaEntry } from '../../../shared/programme/agenda';
import { describeOccasion, type Apply } from '../../../shared/programme/applies';
import { nameWithTimes } from '../../../shared/schedule/freeze';
import { notesOn } from '../../../shared/schedule/runs';
import { monthOf, patchTuesday, weekdayIndex, type Day } from '../../../shared/time/calendar';
import { formatInZone } from '../../../shared/time/format';

export const isPatchTuesday = (day: Day): boolean => day === patchTuesday(monthOf(day));

export function classesOfDay(agenda: Agenda, day: Day, today: Day): string {
  const classes = {
    'is-weekend': weekdayIndex(day) >= 5,
    'is-frozen': agenda.stretchesOn(day).length > 0,
    'is-patch-tuesday': isPatchTuesday(day),
    'is-today': day === today,
  };
  return Object.entries(classes)
    .flatMap(([name, applies]) => (applies ? name : []))
    .join(' ');
}

/** What the day's look says, in words. */
export function factsOfDay(agenda: Agenda, day: Day): string[] {
  const freezes = agenda.stretchesOn(day).map((stretch) => {
    const { rings } = stretch.freeze;
    return `Freeze: ${nameWithTimes(stretch)}${rings.length > 0 ? ` (${rings.join(', ')})` : ''}`;
  });
  return [...(isPatchTuesday(day) ? ['Patch Tuesday'] : []), ...freezes];
}

/** `Apply by 21:00 CET for the freeze "Year end"`. */
export function describeDeadline(apply: Apply, { zone }: Agenda): string {
  return `Apply by ${formatInZone(apply.applyBy, zone, 'HH:mm')} for ${describeOccasion(apply)}`;
}

export function notesOnEntry(entry: AgendaEntry): string[] {
  const { stretch, omission, leftOut, isExtra } = entry;
  if (leftOut && omission)
    return [`${leftOut.by === 'skip' ? 'Skipped' : `Frozen by ${leftOut.by.name}`}, once you apply`];
  return [
    ...(leftOut ? ['Its pause cannot be carried out'] : []),
    ...(stretch ? [`Runs in ${stretch.freeze.name}`] : []),
    ...(isExtra ? ['Extra run'] : []),
    ...notesOn(entry),
  ];
}

export function describeEntry(entry: AgendaEntry, { zone }: Agenda): string {
  const { name, ring } = entry.member.schedule;
  const end = entry.end === null ? '' : ` to ${formatInZone(entry.end, zone, 'HH:mm')}`;
  const facts = [name, ring && `ring ${ring}`, formatInZone(entry.start, zone) + end, ...notesOnEntry(entry)];
  return facts.filter(Boolean).join(', ');
}

export function ConflictMark(): ReactElement {
  return <Warning12Filled className="conflict-mark" />;
}

export function DeadlineMark(): ReactElement {
  return <Clock12Filled className="deadline-mark" />;
}

/** Beside the windows that do run, where striking out the day would say too much. */
export function OmittedMark(): ReactElement {
  return <span className="omitted-mark" />;
}

export function Legend(): ReactElement {
  return (
    <div className="calendar-legend small muted">
      <span className="swatch is-patch-tuesday" /> Patch Tuesday
      <span className="swatch is-frozen" /> Freeze
      <ConflictMark /> Runs in a freeze
      <DeadlineMark /> Deadline to apply
      <OmittedMark /> <s>Skipped or frozen</s>
    </div>
  );
}
