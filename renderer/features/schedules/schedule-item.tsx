import { memo, type ReactElement } from 'react';
import type { Severity } from '../../../shared/diagnostics/finding';
import { knownValues, valueOf } from '../../../shared/schedule/field';
import { machineIdentity, type Schedule } from '../../../shared/schedule/model';
import { nextRun } from '../../../shared/schedule/runs';
import { describeSchedule } from '../../../shared/schedule/sentence';
import { timingOf } from '../../../shared/schedule/timing';
import { formatWallTime } from '../../../shared/time/format';
import { wallTimeAt } from '../../../shared/time/zone';
import { SeverityIcon } from '../../components/severity-icon';
import { select, selectCode } from '../../store/edit/schedules';
import { useUi } from '../../store/ui';

export function matches(schedule: Schedule, search: string, place = ''): boolean {
  if (!search.trim()) return true;
  const facts = [
    place,
    schedule.name,
    schedule.ring,
    schedule.kind,
    schedule.description,
    describeSchedule(schedule),
    valueOf(schedule.zone)?.name,
    ...schedule.updates.flatMap(({ os, classifications, include, exclude }) => [
      os,
      ...knownValues([...classifications, ...include, ...exclude]),
    ]),
    ...knownValues(schedule.scopes).flatMap(({ name, subscriptions, resourceGroups, locations, tags }) => [
      name,
      ...subscriptions,
      ...resourceGroups,
      ...locations,
      ...tags.flatMap((tag) => [tag.name, ...tag.values]),
    ]),
    ...knownValues(schedule.machines).map(machineIdentity),
  ];
  const text = facts.join(' ').toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

interface ItemProps {
  readonly schedule: Schedule;
  /** A position in the project, or the key of a schedule in code. */
  readonly id: number | string;
  readonly isSelected: boolean;
  readonly severity: Severity | undefined;
}

export const ScheduleItem = memo(function ScheduleItem({
  schedule,
  id,
  isSelected,
  severity,
}: ItemProps): ReactElement {
  const now = useUi((state) => state.now);
  const timing = timingOf(schedule);
  const run = timing && nextRun(timing, now);
  return (
    <button
      type="button"
      className="list-item schedule-item"
      aria-current={isSelected}
      onClick={() => (typeof id === 'number' ? select(id) : selectCode(id))}
    >
      <span className="schedule-name" title={schedule.name}>
        {schedule.name || 'Unnamed'}
      </span>
      {severity && <SeverityIcon severity={severity} />}
      <span className="muted small schedule-next">
        {run
          ? formatWallTime(wallTimeAt(timing.zone, run.start), 'ccc d LLL HH:mm')
          : timing
            ? 'No more runs'
            : 'Dates unknown'}
      </span>
      {schedule.ring && <span className="ring-label">{schedule.ring}</span>}
    </button>
  );
});
