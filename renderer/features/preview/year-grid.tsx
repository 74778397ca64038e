import { ChevronLeft16Regular, ChevronRight16Regular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import { canBeApplied } from '../../../shared/programme/applies';
import { nameWithTimes, stretchesInZone, type Freeze } from '../../../shared/schedule/freeze';
import type { ListedRun } from '../../../shared/schedule/listed-runs';
import { describeApply } from '../../../shared/schedule/pause-words';
import { notesOn } from '../../../shared/schedule/runs';
import type { Timing } from '../../../shared/schedule/timing';
import { groupBy, unique } from '../../../shared/support/collections';
import { capitalised, counted } from '../../../shared/support/words';
import {
  firstDayOf,
  lengthOf,
  patchTuesday,
  weekdayIndex,
  weekdays,
  yearOf,
} from '../../../shared/time/calendar';
import type { Day, Instant, Month } from '../../../shared/time/calendar';
import { formatDay, formatInZone, formatMonth } from '../../../shared/time/format';
import { dayAt, midnightOf, zoneYears, type Zone } from '../../../shared/time/zone';
import { IconButton } from '../../components/icon-button';
import type { RunOwner } from '../../store/edit/run-changes';
import { useUi } from '../../store/ui';
import { useFreezesOn, useListedRuns } from './use-listed-runs';

interface MonthProps {
  readonly month: Month;
  readonly zone: Zone;
  readonly runsByDay: ReadonlyMap<Day, readonly ListedRun[]>;
  readonly freezes: readonly Freeze[];
}

function describeLeftOut({ by, pause }: NonNullable<ListedRun['leftOut']>, zone: Zone, now: Instant): string {
  const what = by === 'skip' ? 'Skipped' : 'Frozen';
  if (!canBeApplied(pause)) return `${what}, but its pause cannot be carried out.`;
  return `${what}, once you apply. ${capitalised(describeApply(pause, zone, now))}`;
}

function MonthGrid({ month, zone, runsByDay, freezes }: MonthProps): ReactElement {
  const now = useUi((state) => state.now);
  const first = firstDayOf(month);
  const stretches = freezes.flatMap((freeze) =>
    stretchesInZone(freeze, first, first + lengthOf(month), zone),
  );
  const cells = Array.from({ length: lengthOf(month) }, (_, index) => {
    const day = first + index;
    const listed = runsByDay.get(day) ?? [];
    const runs = listed.filter(({ leftOut }) => !leftOut);
    const leftOut = listed.find((run) => run.leftOut)?.leftOut;
    const frozen = stretches.filter(({ from, to }) => from <= day && day <= to);
    const isExtra = runs.some((run) => run.isExtra);
    const isPatchTuesday = day === patchTuesday(month);
    const notes = unique(runs.flatMap(notesOn));
    const facts = [
      ...(isPatchTuesday ? ['Patch Tuesday'] : []),
      ...(runs[0]
        ? [`${counted(runs.length, 'run')} from ${formatInZone(runs[0].start, zone, 'HH:mm')}`]
        : []),
      ...(isExtra ? ['Extra run'] : []),
      ...frozen.map((stretch) => `In a freeze: ${nameWithTimes(stretch)}`),
      ...notes,
      ...(leftOut ? [describeLeftOut(leftOut, zone, now)] : []),
    ];
    const label = facts.length > 0 ? `${formatDay(day)}: ${facts.join('; ')}` : undefined;
    return (
      <span
        key={day}
        className={[
          'day',
          runs.length > 0 && 'has-run',
          isExtra && 'is-extra',
          leftOut && 'is-left-out',
          frozen.length > 0 && 'is-frozen',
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

const legend = {
  Run: 'has-run',
  'Patch Tuesday': 'patch-tuesday',
  'Has an assumption or a clock change': 'has-run has-note',
  Extra: 'has-run is-extra',
  'Skipped or frozen': 'is-left-out',
  Freeze: 'is-frozen',
};

export function YearGrid({
  timing,
  owner,
}: {
  readonly timing: Timing;
  readonly owner: RunOwner;
}): ReactElement {
  const { zone } = timing;
  const now = useUi((state) => state.now);
  const [chosenYear, setYear] = useState<number | null>(null);
  const freezes = useFreezesOn(owner.schedule);
  const [next] = useListedRuns(timing, owner.code, { from: now, most: 1 });
  const year = chosenYear ?? yearOf(dayAt(zone, next?.start ?? now));
  const newYear = (of: number): number => midnightOf(zone, firstDayOf(12 * of));
  const runs = useListedRuns(timing, owner.code, { from: newYear(year), to: newYear(year + 1) });
  const runsByDay = groupBy(runs, ({ start }) => dayAt(zone, start));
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
          {counted(runs.filter(({ leftOut }) => !leftOut).length, 'run')} · {zone.name}
        </span>
      </div>
      <div className="legend wrap small">
        {Object.entries(legend).map(([label, classes]) => (
          <span key={label} className="legend-item">
            <span className={`day ${classes}`} /> {label}
          </span>
        ))}
      </div>
      <div className="year">
        {Array.from({ length: 12 }, (_, index) => (
          <MonthGrid
            key={index}
            month={12 * year + index}
            zone={zone}
            runsByDay={runsByDay}
            freezes={freezes}
          />
        ))}
      </div>
    </>
  );
}
