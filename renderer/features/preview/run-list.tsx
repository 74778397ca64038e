import { Badge, Button } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { assumptions } from '../../../shared/schedule/assumptions';
import { notesOn, runsBetween, type Run } from '../../../shared/schedule/runs';
import type { Timing } from '../../../shared/schedule/timing';
import { take, unique } from '../../../shared/support/collections';
import { dayOf, type Instant } from '../../../shared/time/calendar';
import {
  formatDay,
  formatInZone,
  formatWait,
  formatWallTime,
  zoneLabelAt,
} from '../../../shared/time/format';
import { wallTimeAt, type Zone } from '../../../shared/time/zone';
import { EmptyState } from '../../components/empty-state';
import { viewerZone } from '../../store/derived';
import { useUi } from '../../store/ui';

const pageSize = 12;

function windowText({ start, end, meetsClockChange }: Run, zone: Zone): string {
  if (end === null) return formatInZone(start, zone, 'HH:mm');
  const sameDay = dayOf(wallTimeAt(zone, start)) === dayOf(wallTimeAt(zone, end));
  const from =
    formatWallTime(wallTimeAt(zone, start), 'HH:mm') +
    (meetsClockChange ? ` ${zoneLabelAt(zone, start)}` : '');
  return `${from} – ${formatInZone(end, zone, sameDay ? 'HH:mm' : 'ccc HH:mm')}`;
}

function RunItem({
  run,
  zone,
  now,
}: {
  readonly run: Run;
  readonly zone: Zone;
  readonly now: Instant;
}): ReactElement {
  const notes = notesOn(run);
  return (
    <li className="run">
      <strong>{formatDay(dayOf(wallTimeAt(zone, run.start)))}</strong>
      <span className="run-end">{windowText(run, zone)}</span>
      <span className="muted small run-elsewhere">
        <span>{formatWallTime(run.start, "ccc HH:mm 'UTC'")}</span>
        <span>{formatWallTime(wallTimeAt(viewerZone, run.start), "ccc HH:mm 'your time'")}</span>
        <span className="run-wait">{formatWait(now, run.start)}</span>
      </span>
      {notes.length > 0 && (
        <span className="row wrap run-notes">
          {notes.map((note) => (
            <Badge key={note} appearance="tint" color="warning" shape="rounded">
              {note}
            </Badge>
          ))}
        </span>
      )}
    </li>
  );
}

export function RunList({ timing }: { readonly timing: Timing }): ReactElement {
  const now = useUi((state) => state.now);
  const [count, setCount] = useState(pageSize);
  const found = take(runsBetween(timing, now), count + 1);
  const runs = found.slice(0, count);
  if (runs.length === 0)
    return <EmptyState title="No coming runs">Move the start or the end on the When tab.</EmptyState>;
  const assumed = unique(runs.flatMap((run) => run.assumptions));
  return (
    <>
      {assumed.length > 0 && (
        <div className="assumptions small">
          <strong>What these dates assume</strong>
          {assumed.map((name) => (
            <span key={name}>
              {assumptions[name].label}: <span className="muted">{assumptions[name].detail}</span>
            </span>
          ))}
        </div>
      )}
      <ol className="runs" aria-label="Coming runs">
        {runs.map((run) => (
          <RunItem key={run.start} run={run} zone={timing.zone} now={now} />
        ))}
      </ol>
      <div className="row">
        <span className="hint spacer">Your time is {viewerZone.name}.</span>
        {found.length > count && (
          <Button size="small" onClick={() => setCount(count + 2 * pageSize)}>
            Show more
          </Button>
        )}
      </div>
    </>
  );
}
