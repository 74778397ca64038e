import { useMemo, type ReactElement } from 'react';
import type { Agenda, AgendaEntry } from '../../../shared/programme/agenda';
import { describeOccasion, namesServedBy } from '../../../shared/programme/applies';
import { counted, someInWords } from '../../../shared/support/words';
import type { Day } from '../../../shared/time/calendar';
import { formatDay, formatInZone } from '../../../shared/time/format';
import { PeriodBadge, WhenToApply } from '../../components/apply-period';
import { Question } from '../../components/question';
import { RingMark } from '../../components/ring-mark';
import { VirtualList } from '../../components/virtual-list';
import { revealMember } from '../../store/edit/schedules';
import { useCoverage } from '../../store/workspace/programme';
import { ConflictMark, DeadlineMark, factsOfDay, notesOnEntry } from './marks';

function DayEntry({ entry, agenda }: { readonly entry: AgendaEntry; readonly agenda: Agenda }): ReactElement {
  const { member, start, end, zone, omission } = entry;
  const { machines, reachOf } = useCoverage();
  const details = [
    member.schedule.ring,
    zone !== agenda.zone && `${formatInZone(start, zone, 'ccc HH:mm')} in ${zone.name}`,
    machines.length > 0 && member.systems.length > 0 && counted(reachOf(member).count, 'machine'),
    ...notesOnEntry(entry),
  ];
  return (
    <button type="button" className="list-item day-entry" onClick={() => revealMember(member)}>
      <RingMark index={entry.ringIndex} />
      <strong className={`cut ${omission ? 'is-omitted' : ''}`}>{member.schedule.name}</strong>
      <span className={omission ? 'is-omitted' : ''}>
        {formatInZone(start, agenda.zone, 'HH:mm')}
        {end !== null && ` to ${formatInZone(end, agenda.zone, 'HH:mm')}`}
      </span>
      <span className="muted small">
        {entry.stretch && !omission && <ConflictMark />} {details.filter(Boolean).join(' · ')}
      </span>
    </button>
  );
}

interface Props {
  readonly agenda: Agenda;
  readonly day: Day;
  readonly onClose: () => void;
}

export function DayDialog({ agenda, day, onClose }: Props): ReactElement {
  const entries = useMemo(() => agenda.entriesOn(day), [agenda, day]);
  const facts = [
    ...factsOfDay(agenda, day),
    entries.length > 0 ? 'Choose a window to edit its schedule' : 'No window starts on this day',
  ];
  return (
    <Question title={formatDay(day)} actions={null} cancelLabel="Close" onCancel={onClose}>
      <p className="muted wrapping">{facts.join('. ')}.</p>
      {agenda.appliesDueOn(day).map((apply, index) => (
        <div key={index} className="day-apply small">
          <DeadlineMark />
          <strong className="wrapping">Pause for {describeOccasion(apply)}</strong>
          <PeriodBadge period={apply} />
          <WhenToApply period={apply} zone={agenda.zone} />
          <span className="muted wrapping">It pauses {someInWords(namesServedBy(apply))}.</span>
        </div>
      ))}
      <VirtualList
        label="Windows"
        className="day-entries"
        items={entries}
        rowHeight={46}
        show={(entry) => <DayEntry entry={entry} agenda={agenda} />}
      />
    </Question>
  );
}
