import { ChevronLeft16Regular, ChevronRight16Regular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import { nextRun, notesOn, runsBetween, type Run } from '../../../shared/schedule/runs';
import type { Timing } from '../../../shared/schedule/timing';
import { groupBy, unique } from '../../../shared/support/collections';
import { counted } from '../../../shared/support/words';
import {
  dayOf,
  firstDayOf,
  lengthOf,
  patchTuesday,
  wallTimeOf,
  weekdayIndex,
  weekdays,
  yearOf,
} from '../../../shared/time/calendar';
import type { Day, Month } from '../../../shared/time/calendar';
import { formatDay, formatInZone, formatMonth } from '../../../shared/time/format';
import { readClock, wallTimeAt, zoneYears, type Zone } from '../../../shared/time/zone';
import { IconButton } from '../../components/icon-button';
import { useUi } from '../../store/ui';

interface MonthProps {
  readonly month: Month;
  readonly zone: Zone;
  readonly runsByDay: ReadonlyMap<Day, readonly Run[]>;
}

function MonthGrid({ month, zone, runsByDay }: MonthProps): ReactElement {
  const first = firstDayOf(month);
  const cells = Array.from({ length: lengthOf(month) }, (_, index) => {
    const day = first + index;
    const runs = runsByDay.get(day) ?? [];
    const isPatchTuesday = day === patchTuesday(month);
    const notes = unique(runs.flatMap(notesOn));
    const facts = [
      ...(isPatchTuesday ? ['Patch Tuesday'] : []),
      ...(runs[0]
        ? [`${counted(runs.length, 'run')} from ${formatInZone(runs[0].start, zone, 'HH:mm')}`]
        : []),
      ...notes,
    ];
    const label = facts.length > 0 ? `${formatDay(day)}: ${facts.join('; ')}` : undefined;
    return (
      <span
        key={day}
        className={[
          'day',
          runs.length > 0 && 'has-run',
          isPatchTuesday && 'patch-tuesday',
          notes.length > 0 && 'has-note',
        ]
          .filter(Boolean)
          .join(' ')}
        style={index === 0 ? { gridColumnStart: weekdayIndex(day) + 1 } : undefined}
        title={label}
        {...(label ? { role: 'img', 'aria-label': label } : { 'aria-hidden': true })}
      >
        {index + 1}
      </span>
    );
  });
  return (
    <div className="month">
      <strong>{formatMonth(month, 'LLLL')}</strong>
      {weekdays.map((weekday) => (
        <span key={weekday} className="day muted" aria-hidden>
          {weekday.charAt(0)}
        </span>
      ))}
      {cells}
    </div>
  );
}

export function YearGrid({ timing }: { readonly timing: Timing }): ReactElement {
  const { zone } = timing;
  const now = useUi((state) => state.now);
  const [chosenYear, setYear] = useState<number | null>(null);
  const year = chosenYear ?? yearOf(dayOf(wallTimeAt(zone, nextRun(timing, now)?.start ?? now)));
  const newYear = (of: number): number => readClock(zone, wallTimeOf(firstDayOf(12 * of))).instant;
  const runs = [...runsBetween(timing, newYear(year), newYear(year + 1))];
  const runsByDay = groupBy(runs, ({ start }) => dayOf(wallTimeAt(zone, start)));
  return (
    <>
      <div className="row">
        <IconButton
          label="Previous year"
          size="small"
          icon={<ChevronLeft16Regular />}
          disabled={year <= zoneYears.first}
          onClick={() => setYear(year - 1)}
        />
        <strong>{year}</strong>
        <IconButton
          label="Next year"
          size="small"
          icon={<ChevronRight16Regular />}
          disabled={year >= zoneYears.last}
          onClick={() => setYear(year + 1)}
        />
        <span className="spacer" />
        <span className="muted small">
          {counted(runs.length, 'run')} · {zone.name}
        </span>
      </div>
      <div className="legend small">
        <span className="day has-run" /> Run
        <span className="day patch-tuesday" /> Patch Tuesday
        <span className="day has-run has-note" /> With a note
      </div>
      <div className="year">
        {Array.from({ length: 12 }, (_, index) => (
          <MonthGrid key={index} month={12 * year + index} zone={zone} runsByDay={runsByDay} />
        ))}
      </div>
    </>
  );
}
