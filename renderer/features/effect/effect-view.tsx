import { useState, type ReactElement } from 'react';
import { changeHeadings, headingOf, settingRows } from '../../../shared/workspace/effect/layout';
import type { EffectReport, ScheduleReport } from '../../../shared/workspace/effect/report';
import { plainText, type Words } from '../../../shared/workspace/effect/words';
import { PagedList } from '../../components/paged-list';
import '../../styles/effect.css';

function Sentences({
  all,
  className,
  label,
}: {
  readonly label?: string;
  readonly all: readonly Words[];
  readonly className: string;
}): ReactElement | null {
  if (all.length === 0) return null;
  return (
    <ul className={`${className} wrapping`} aria-label={label}>
      {all.map((sentence, index) => (
        <li key={index}>{plainText(sentence)}</li>
      ))}
    </ul>
  );
}

function Table({
  rows: [headings = [], ...rows],
}: {
  readonly rows: readonly (readonly string[])[];
}): ReactElement | null {
  if (rows.length === 0) return null;
  return (
    <table>
      <thead>
        <tr>
          {headings.map((heading) => (
            <th key={heading}>{heading}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((cells, row) => (
          <tr key={row}>
            {cells.map((cell, column) => (
              <td key={column}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

interface ScheduleProps {
  readonly schedule: ScheduleReport;
  readonly startsOpen: boolean;
}

function ScheduleChange({ schedule, startsOpen }: ScheduleProps): ReactElement {
  const [isOpen, setOpen] = useState(startsOpen);
  const { name, consequences, notes, windows, moreWindows } = schedule;
  return (
    <div>
      <details open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary className="wrapping">
          <strong>{plainText(name)}</strong>
          {plainText(headingOf(schedule).slice(name.length))}.
        </summary>
        {isOpen && (
          <>
            <Sentences all={consequences} className="effect-consequences" />
            <Table rows={settingRows(schedule).map((row) => row.map(plainText))} />
            <Table rows={[changeHeadings, ...windows.map(({ cells }) => cells)]} />
            {moreWindows > 0 && <p className="effect-more muted">And {moreWindows} more.</p>}
          </>
        )}
      </details>
      <Sentences all={notes} className="effect-notes" label={`Notes on ${plainText(name)}`} />
    </div>
  );
}

interface Props {
  readonly report: EffectReport;
  /** Where there is little room, the first schedule's details would hide the other schedules. */
  readonly opensFirst?: boolean;
}

/** What a change does, the gravest first. Whoever shows it puts the report's summary in a heading above. */
export function EffectView({ report, opensFirst = true }: Props): ReactElement | null {
  const { alarms, schedules, unread } = report;
  if (alarms.length + schedules.length + unread.length === 0) return null;
  return (
    <div className="effect-list" tabIndex={0} role="group" aria-label="Schedules that change">
      <Sentences all={alarms} className="effect-alarms" />
      <PagedList
        path={['export']}
        items={schedules}
        show={(schedule, index) => (
          <ScheduleChange
            key={plainText(schedule.name)}
            schedule={schedule}
            startsOpen={opensFirst && index === 0}
          />
        )}
      />
      <Sentences all={unread} className="effect-notes" />
    </div>
  );
}
