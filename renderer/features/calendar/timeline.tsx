import { useMemo, type CSSProperties, type ReactElement } from 'react';
import type { Agenda, AgendaEntry } from '../../../shared/programme/agenda';
import { ringIndexOf, ringRankOf, type Member } from '../../../shared/programme/programme';
import { instantsOf, nameWithTimes } from '../../../shared/schedule/freeze';
import { counted } from '../../../shared/support/words';
import { wallTimeOf, weekdayIndex, type Day, type Instant } from '../../../shared/time/calendar';
import { formatWallTime } from '../../../shared/time/format';
import { midnightOf } from '../../../shared/time/zone';
import { ringClass, RingMark } from '../../components/ring-mark';
import { VirtualList } from '../../components/virtual-list';
import { revealMember } from '../../store/edit/schedules';
import { ConflictMark, describeEntry, isPatchTuesday } from './marks';
import { dayOfMonth, daysIn, type CalendarSpan } from './period';

/** Windows closer than this share of the width would be drawn on top of each other. */
const leastGap = 0.004;

const ticks: Readonly<
  Record<CalendarSpan, { readonly isTick: (day: Day) => boolean; readonly pattern: string }>
> = {
  Year: { isTick: (day) => dayOfMonth(day) === 1, pattern: 'LLL' },
  Quarter: { isTick: (day) => weekdayIndex(day) === 0, pattern: 'd LLL' },
  Month: { isTick: () => true, pattern: 'd' },
  Week: { isTick: () => true, pattern: 'ccc d LLL' },
};

function between(start: Instant, end: Instant, { from, to }: Agenda): CSSProperties {
  const share = (instant: Instant): number =>
    (100 * (Math.min(to, Math.max(from, instant)) - from)) / (to - from);
  return { left: `${share(start)}%`, width: `${share(end) - share(start)}%` };
}

interface Bar {
  readonly first: AgendaEntry;
  end: Instant;
  count: number;
}

function barsOf(entries: readonly AgendaEntry[], { from, to }: Agenda): Bar[] {
  const bars: Bar[] = [];
  for (const entry of entries) {
    const last = bars.at(-1);
    const end = entry.end ?? entry.start;
    const isAlike = last && last.first.omission === entry.omission && last.first.stretch === entry.stretch;
    if (isAlike && entry.start - last.end < leastGap * (to - from))
      Object.assign(last, { end, count: last.count + 1 });
    else bars.push({ first: entry, end, count: 1 });
  }
  return bars;
}

function Row({ member, agenda }: { readonly member: Member; readonly agenda: Agenda }): ReactElement {
  const { schedule, timing } = member;
  const entries = useMemo(() => agenda.entriesOf(member), [agenda, member]);
  const running = entries.filter(({ omission }) => !omission);
  const conflicts = running.filter(({ stretch }) => stretch).length;
  const ringIndex = ringIndexOf(agenda.programme, schedule);
  const facts = [
    schedule.name,
    schedule.ring && `ring ${schedule.ring}`,
    timing ? counted(running.length, 'window') : 'dates unknown',
    conflicts > 0 && `${conflicts} in a freeze`,
  ];
  return (
    <button
      type="button"
      className={`timeline-row ${ringClass(ringIndex)}`}
      aria-label={facts.filter(Boolean).join(', ')}
      onClick={() => revealMember(member)}
    >
      <span className="row" title={schedule.name}>
        <RingMark index={ringIndex} />
        <span className="cut">{schedule.name}</span>
        {conflicts > 0 && <ConflictMark />}
      </span>
      <span className="timeline-track">
        {!timing && <span className="muted small">Its dates cannot be worked out</span>}
        {timing &&
          agenda
            .stretchesOf(member)
            .map((stretch, index) => (
              <span
                key={index}
                className="is-frozen"
                title={`Freeze: ${nameWithTimes(stretch)}`}
                style={between(...instantsOf(stretch, timing.zone), agenda)}
              />
            ))}
        {barsOf(entries, agenda).map(({ first, end, count }, index) => (
          <span
            key={index}
            className={`timeline-bar ${first.omission ? 'is-omitted' : first.stretch ? 'is-conflict' : ''}`}
            title={describeEntry(first, agenda) + (count > 1 ? `, and ${count - 1} more` : '')}
            style={between(first.start, end, agenda)}
          />
        ))}
      </span>
    </button>
  );
}

export function Timeline({
  agenda,
  span,
}: {
  readonly agenda: Agenda;
  readonly span: CalendarSpan;
}): ReactElement {
  const { programme, zone } = agenda;
  const rows = useMemo(() => {
    const rank = ({ schedule }: Member): number => ringRankOf(programme, schedule);
    return agenda.members.toSorted((a, b) => rank(a) - rank(b));
  }, [agenda, programme]);
  const days = daysIn(agenda.days);
  const wholeDay = (day: Day): CSSProperties =>
    between(midnightOf(zone, day), midnightOf(zone, day + 1), agenda);
  return (
    <div className="timeline">
      <div className="timeline-grid" aria-hidden>
        <div className="timeline-track">
          {days.filter(isPatchTuesday).map((day) => (
            <span key={-day} className="is-patch-tuesday" style={wholeDay(day)} />
          ))}
          {days.filter(ticks[span].isTick).map((day) => (
            <span key={day} className="timeline-tick small muted" style={wholeDay(day)}>
              {formatWallTime(wallTimeOf(day), ticks[span].pattern)}
            </span>
          ))}
        </div>
      </div>
      <VirtualList
        label="Schedules"
        items={rows}
        rowHeight={26}
        show={(member) => <Row member={member} agenda={agenda} />}
      />
    </div>
  );
}
