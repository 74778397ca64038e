import { useArrowNavigationGroup } from '@fluentui/react-components';
import { useMemo, type ReactElement } from 'react';
import type { Agenda, AgendaEntry } from '../../../shared/programme/agenda';
import { groupBy } from '../../../shared/support/collections';
import { monthOf, weekdays, type Day } from '../../../shared/time/calendar';
import { formatDay, formatWallTime } from '../../../shared/time/format';
import { wallTimeAt } from '../../../shared/time/zone';
import { ringClass, RingMark } from '../../components/ring-mark';
import { revealMember } from '../../store/edit/schedules';
import {
  classesOfDay,
  ConflictMark,
  DeadlineMark,
  describeDeadline,
  describeEntry,
  factsOfDay,
} from './marks';
import { dayOfMonth, daysIn } from './period';
import type { GridProps } from './year-planner';

const mostLines = 4;

const isConflict = ({ stretch, omission }: AgendaEntry): boolean => stretch !== undefined && !omission;

function EntryLine({
  entry,
  agenda,
}: {
  readonly entry: AgendaEntry;
  readonly agenda: Agenda;
}): ReactElement {
  const label = describeEntry(entry, agenda);
  return (
    <button
      type="button"
      className={`month-entry ${entry.omission ? 'is-omitted' : ''}`}
      aria-label={label}
      title={label}
      onClick={() => revealMember(entry.member)}
    >
      <RingMark index={entry.ringIndex} />
      <span className="muted">{formatWallTime(wallTimeAt(agenda.zone, entry.start), 'HH:mm')}</span>
      <span className="cut">{entry.member.schedule.name}</span>
      {isConflict(entry) && <ConflictMark />}
    </button>
  );
}

/** A crowded day shows how many windows each ring has, since any four names would say less. */
function Crowd({
  entries,
  day,
  onOpenDay,
}: Pick<GridProps, 'onOpenDay'> & {
  readonly entries: readonly AgendaEntry[];
  readonly day: Day;
}): ReactElement {
  const running = entries.filter(({ omission }) => !omission);
  const rings = [...groupBy(running, ({ ringIndex }) => ringIndex)].sort(([a], [b]) => a - b);
  const omitted = entries.length - running.length;
  return (
    <button
      type="button"
      className="month-crowd"
      aria-label={`${running.length} windows on ${formatDay(day)}`}
      onClick={() => onOpenDay(day)}
    >
      {rings.map(([index, same]) => (
        <span key={index} className={`month-entry ${ringClass(index)}`}>
          <RingMark index={index} />× {same.length}
          {same.some(isConflict) && <ConflictMark />}
        </span>
      ))}
      {omitted > 0 && <span className="month-entry is-omitted">{omitted} not run</span>}
    </button>
  );
}

/** The day's first deadline. The day itself lists them all. */
function Deadline({
  agenda,
  day,
  onOpenDay,
}: Omit<GridProps, 'today'> & { readonly day: Day }): ReactElement | null {
  const applies = agenda.appliesDueOn(day);
  if (!applies[0]) return null;
  const label = applies.map((apply) => describeDeadline(apply, agenda)).join('; ');
  return (
    <button
      type="button"
      className="month-entry"
      aria-label={label}
      title={label}
      onClick={() => onOpenDay(day)}
    >
      <DeadlineMark />
      <span className="cut">
        Apply by {formatWallTime(wallTimeAt(agenda.zone, applies[0].applyBy), 'HH:mm')}
      </span>
    </button>
  );
}

export function MonthGrid({ agenda, today, onOpenDay }: GridProps): ReactElement {
  const entriesByDay = useMemo(
    () =>
      groupBy(
        agenda.members.flatMap((member) => agenda.entriesOf(member)).sort((a, b) => a.start - b.start),
        ({ day }) => day,
      ),
    [agenda],
  );
  // The first week may begin in the month before.
  const month = monthOf(agenda.days.from + 6);
  return (
    <div className="month-sheet" {...useArrowNavigationGroup({ axis: 'grid-linear', memorizeCurrent: true })}>
      {weekdays.map((weekday) => (
        <span key={weekday} className="month-head" aria-hidden>
          {weekday}
        </span>
      ))}
      {daysIn(agenda.days).map((day) => {
        const entries = entriesByDay.get(day) ?? [];
        const facts = factsOfDay(agenda, day).join('; ');
        return (
          <div
            key={day}
            className={`month-day ${classesOfDay(agenda, day, today)} ${monthOf(day) === month ? '' : 'is-outside'}`}
          >
            <span className="day-number" title={facts}>
              {dayOfMonth(day)} <span className="cut muted">{facts}</span>
            </span>
            <Deadline agenda={agenda} day={day} onOpenDay={onOpenDay} />
            {entries.length > mostLines ? (
              <Crowd entries={entries} day={day} onOpenDay={onOpenDay} />
            ) : (
              entries.map((entry, index) => <EntryLine key={index} entry={entry} agenda={agenda} />)
            )}
          </div>
        );
      })}
    </div>
  );
}
