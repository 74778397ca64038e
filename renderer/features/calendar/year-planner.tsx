import { useArrowNavigationGroup } from '@fluentui/react-components';
import { useMemo, type ReactElement } from 'react';
import { runsDaily, type Agenda, type DayTally } from '../../../shared/programme/agenda';
import { counted } from '../../../shared/support/words';
import { firstDayOf, monthOf, weekdayIndex, weekdays, type Day } from '../../../shared/time/calendar';
import { formatDay, formatMonth } from '../../../shared/time/format';
import { RingMark } from '../../components/ring-mark';
import { useCalendar } from '../../store/views/calendar';
import { classesOfDay, ConflictMark, DeadlineMark, describeDeadline, factsOfDay, OmittedMark } from './marks';
import { dayOfMonth, daysIn, periodAround } from './period';

/** A month of 31 days that begins on a Sunday. */
const columns = 37;
const mostMarks = 4;

export interface GridProps {
  readonly agenda: Agenda;
  readonly today: Day;
  readonly onOpenDay: (day: Day) => void;
}

function PlannerDay({
  agenda,
  today,
  onOpenDay,
  day,
  tally,
}: GridProps & { readonly day: Day; readonly tally: DayTally | undefined }): ReactElement {
  // The schedules without a ring come last.
  const rings = [...(tally?.byRing ?? [])].sort(([a], [b]) => (a < 0 ? 1 : b < 0 ? -1 : a - b));
  const applies = agenda.appliesDueOn(day);
  const facts = [
    ...factsOfDay(agenda, day),
    ...rings.map(
      ([index, count]) => `${agenda.programme.rings[index] ?? 'no ring'}: ${counted(count, 'window')}`,
    ),
    ...(tally?.conflicts ? [`${tally.conflicts} in a freeze`] : []),
    ...(tally?.omitted ? [`${tally.omitted} skipped or frozen`] : []),
    ...applies.map((apply) => describeDeadline(apply, agenda)),
  ];
  const label = [formatDay(day), ...facts].join('; ');
  const shown = rings.slice(0, rings.length > mostMarks ? mostMarks - 1 : mostMarks);
  return (
    <button
      type="button"
      className={`planner-day ${classesOfDay(agenda, day, today)}`}
      style={dayOfMonth(day) === 1 ? { gridColumnStart: weekdayIndex(day) + 2 } : undefined}
      aria-label={label}
      title={label}
      onClick={() => onOpenDay(day)}
    >
      <span className="day-number">
        {tally?.omitted && rings.length === 0 ? <s>{dayOfMonth(day)}</s> : dayOfMonth(day)}
        {Boolean(tally?.conflicts) && <ConflictMark />}
      </span>
      <span className="planner-marks">
        {applies.length > 0 && <DeadlineMark />}
        {shown.map(([index]) => (
          <RingMark key={index} index={index} />
        ))}
        {shown.length < rings.length && '+'}
        {Boolean(tally?.omitted) && rings.length > 0 && <OmittedMark />}
      </span>
    </button>
  );
}

/** A row for each month, with the weekdays under one another, so that a monthly rule reads as a column. */
export function YearPlanner(props: GridProps): ReactElement {
  const { agenda } = props;
  const marked = useMemo(() => {
    const others = agenda.members.filter((member) => !runsDaily(member));
    return others.length > 0 ? others : agenda.members;
  }, [agenda]);
  const tallies = useMemo(() => agenda.tallies(marked), [agenda, marked]);
  const unmarked = agenda.members.length - marked.length;
  const months = Array.from({ length: 12 }, (_, index) => monthOf(agenda.days.from) + index);
  return (
    <div className="planner" {...useArrowNavigationGroup({ axis: 'grid-linear', memorizeCurrent: true })}>
      <div className="planner-row planner-head" aria-hidden>
        <span />
        {Array.from({ length: columns }, (_, index) => (
          <span key={index}>{weekdays[index % 7]?.slice(0, 2)}</span>
        ))}
      </div>
      {months.map((month) => (
        <div key={month} className="planner-row">
          <button
            type="button"
            className="planner-month"
            aria-label={formatMonth(month)}
            onClick={() => useCalendar.setState({ layout: 'Month', day: firstDayOf(month) })}
          >
            {formatMonth(month, 'LLL')}
          </button>
          {daysIn(periodAround(firstDayOf(month), 'Month')).map((day) => (
            <PlannerDay key={day} {...props} day={day} tally={tallies.get(day)} />
          ))}{' '}
        </div>
      ))}
      {unmarked > 0 && (
        <p className="hint planner-note">
          This view marks the runs of {counted(unmarked, 'daily or hourly schedule')} only where they fall in
          a freeze. To see them all, choose a day, Month or Timeline.
        </p>
      )}
    </div>
  );
}
