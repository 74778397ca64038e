import { Badge, Button } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { runsInFreeze, type Freeze } from '../../../shared/schedule/freeze';
import type { ListedRun } from '../../../shared/schedule/listed-runs';
import type { Run } from '../../../shared/schedule/rule-runs';
import { notesOn } from '../../../shared/schedule/runs';
import type { WallTime } from '../../../shared/time/calendar';
import {
  formatDay,
  formatInZone,
  formatWait,
  formatWallTime,
  zoneLabelAt,
} from '../../../shared/time/format';
import { dayAt, wallTimeAt, type Zone } from '../../../shared/time/zone';
import { movedTo } from '../../../shared/workspace/edit/runs/moved-runs';
import { changeRuns, type RunOwner } from '../../store/edit/run-changes';
import { useUi } from '../../store/ui';
import { viewerZone } from '../../store/workspace/derived';
import { useMovedRuns } from './use-listed-runs';

function windowText({ start, end, meetsClockChange }: Run, zone: Zone): string {
  if (end === null) return formatInZone(start, zone, 'HH:mm');
  const sameDay = dayAt(zone, start) === dayAt(zone, end);
  const from =
    formatWallTime(wallTimeAt(zone, start), 'HH:mm') +
    (meetsClockChange ? ` ${zoneLabelAt(zone, start)}` : '');
  return `${from} – ${formatInZone(end, zone, sameDay ? 'HH:mm' : 'ccc HH:mm')}`;
}

interface Props {
  readonly run: ListedRun;
  readonly zone: Zone;
  readonly owner: RunOwner;
  readonly freezes: readonly Freeze[];
  readonly onMove: () => void;
}

function whyLeftOut(by: Freeze | 'skip', newTime: WallTime | undefined): string {
  if (by !== 'skip') return `Frozen: ${by.name}`;
  return newTime === undefined ? 'Skipped' : `Moved to ${formatWallTime(newTime, 'ccc d LLL HH:mm')}`;
}

function RunActions({
  run: { leftOut, isExtra, nominal },
  owner,
  onMove,
  isMoved,
}: Props & { readonly isMoved: boolean }): ReactElement {
  const when = formatWallTime(nominal, 'd LLL yyyy HH:mm');
  const action = (label: string, onClick: () => void): ReactElement => (
    <Button size="small" appearance="subtle" aria-label={`${label} ${when}`} onClick={onClick}>
      {label}
    </Button>
  );
  // Skip and Restore are one button, so that the focus stays on it.
  return (
    <span className="run-actions">
      {leftOut?.by === 'skip'
        ? action('Restore', () => changeRuns(owner, { add: [nominal] }))
        : !leftOut && action(isExtra ? 'Remove' : 'Skip', () => changeRuns(owner, { skip: [nominal] }))}
      {!isMoved && action(leftOut ? 'Catch up' : 'Move', onMove)}
    </span>
  );
}

export function RunItem(props: Props): ReactElement {
  const { run, zone, freezes } = props;
  const now = useUi((state) => state.now);
  const moves = useMovedRuns(props.owner);
  const newTime = run.leftOut?.by === 'skip' ? movedTo(moves, run.nominal) : undefined;
  const touched = freezes.filter((freeze) => runsInFreeze(freeze, run, zone));
  const notes = run.leftOut ? [] : [...touched.map(({ name }) => `In a freeze: ${name}`), ...notesOn(run)];
  return (
    <li className={run.leftOut ? 'run is-left-out' : 'run'}>
      <strong>{formatDay(dayAt(zone, run.start))}</strong>
      <span className="run-end">{windowText(run, zone)}</span>
      <span className="muted small run-elsewhere">
        {run.leftOut ? (
          <span className="wrapping">{whyLeftOut(run.leftOut.by, newTime)}</span>
        ) : (
          <>
            <span>{formatWallTime(run.start, "ccc HH:mm 'UTC'")}</span>
            <span>{formatWallTime(wallTimeAt(viewerZone, run.start), "ccc HH:mm 'your time'")}</span>
          </>
        )}
        <RunActions {...props} isMoved={newTime !== undefined} />
      </span>
      {!run.leftOut && <span className="muted small run-wait">{formatWait(now, run.start)}</span>}
      {(notes.length > 0 || run.isExtra) && (
        <span className="row wrap run-notes">
          {run.isExtra && (
            <Badge appearance="tint" color="brand" shape="rounded">
              Extra run
            </Badge>
          )}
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
