import { Input, useArrowNavigationGroup } from '@fluentui/react-components';
import { Search16Regular } from '@fluentui/react-icons';
import { memo, useEffect, useRef, type ReactElement } from 'react';
import { scheduleIndexOf } from '../../../shared/checks/check';
import type { Severity } from '../../../shared/diagnostics/finding';
import { knownValues, valueOf } from '../../../shared/schedule/field';
import { machineIdentity, type Schedule } from '../../../shared/schedule/model';
import { nextRun } from '../../../shared/schedule/runs';
import { describeSchedule } from '../../../shared/schedule/sentence';
import { timingOf } from '../../../shared/schedule/timing';
import { groupBy } from '../../../shared/support/collections';
import { formatWallTime } from '../../../shared/time/format';
import { wallTimeAt } from '../../../shared/time/zone';
import { searchBoxId } from '../../app/commands';
import { SeverityIcon } from '../../components/severity-icon';
import { useFindings, useProject } from '../../store/derived';
import { useDocument } from '../../store/document';
import { select } from '../../store/schedules';
import { useUi } from '../../store/ui';
import { NewMenu } from './new-menu';

function matches(schedule: Schedule, search: string): boolean {
  if (!search.trim()) return true;
  const facts = [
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
  readonly index: number;
  readonly isSelected: boolean;
  readonly severity: Severity | undefined;
}

const Item = memo(function Item({ schedule, index, isSelected, severity }: ItemProps): ReactElement {
  const now = useUi((state) => state.now);
  const element = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (isSelected) element.current?.scrollIntoView({ block: 'nearest' });
  }, [isSelected]);
  const timing = timingOf(schedule);
  const run = timing && nextRun(timing, now);
  return (
    <li ref={element}>
      <button
        type="button"
        className="list-item schedule-item"
        aria-current={isSelected}
        onClick={() => select(index)}
      >
        <span className="schedule-name">{schedule.name || 'Unnamed'}</span>
        {severity && <SeverityIcon severity={severity} />}
        <span className="muted small schedule-next">
          {run
            ? formatWallTime(wallTimeAt(timing.zone, run.start), 'ccc d LLL HH:mm')
            : timing
              ? 'No coming run'
              : 'Dates unknown'}
        </span>
        {schedule.ring && <span className="ring-label">{schedule.ring}</span>}
      </button>
    </li>
  );
});

export function ScheduleList(): ReactElement {
  const { schedules } = useProject();
  const selected = useDocument((state) => state.selected);
  const search = useUi((state) => state.search);
  const findings = groupBy(useFindings(), ({ origin }) => scheduleIndexOf(origin));
  const shown = [...schedules.entries()].filter(([, schedule]) => matches(schedule, search));
  return (
    <section className="schedule-list" aria-label="Schedules">
      <Input
        id={searchBoxId}
        data-own-undo
        type="search"
        aria-label="Search schedules"
        placeholder="Search"
        contentBefore={<Search16Regular />}
        value={search}
        onChange={(_, { value }) => useUi.setState({ search: value })}
      />
      <ul {...useArrowNavigationGroup({ axis: 'vertical', memorizeCurrent: true })}>
        {shown.map(([index, schedule]) => (
          <Item
            key={index}
            schedule={schedule}
            index={index}
            isSelected={index === selected}
            severity={findings.get(index)?.[0].severity}
          />
        ))}
        {search && shown.length === 0 && <li className="hint">No schedule matches.</li>}
      </ul>
      <NewMenu />
    </section>
  );
}
