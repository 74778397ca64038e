import { Button, Tab, TabList } from '@fluentui/react-components';
import { ChevronLeft16Regular, ChevronRight16Regular } from '@fluentui/react-icons';
import { useMemo, useState, type ReactElement } from 'react';
import { Agenda } from '../../../shared/programme/agenda';
import { membersPassing } from '../../../shared/programme/filter';
import type { Member } from '../../../shared/programme/programme';
import type { DayRange } from '../../../shared/schedule/freeze';
import { someInWords } from '../../../shared/support/words';
import { hourMs, yearOf, type Day } from '../../../shared/time/calendar';
import { dayAt, zoneYears } from '../../../shared/time/zone';
import { zoneNamed } from '../../../shared/time/zone-names';
import { choicesOf, Dropdown } from '../../components/choices';
import { EmptyState } from '../../components/empty-state';
import { IconButton } from '../../components/icon-button';
import { Note } from '../../components/note';
import { Page } from '../../components/page';
import { useUi } from '../../store/ui';
import { layouts, useCalendar } from '../../store/views/calendar';
import { useCoverage, useProgramme } from '../../store/workspace/programme';
import { ZonePicker } from '../schedules/form/zone-picker';
import { DayDialog } from './day-dialog';
import { FilterBar } from './filter-bar';
import { MonthGrid } from './month-grid';
import { periodAround, spans, titleOf, wholeWeeksOf, type CalendarSpan } from './period';
import { ShareMenu } from './share-menu';
import { Timeline } from './timeline';
import { YearPlanner } from './year-planner';
import '../../styles/calendar.css';

function PeriodControls({
  period,
  span,
  today,
}: {
  readonly period: DayRange;
  readonly span: CalendarSpan;
  readonly today: Day;
}): ReactElement {
  const turnTo = (day: Day): void => useCalendar.setState({ day });
  return (
    <>
      <IconButton
        label={`Previous ${span.toLowerCase()}`}
        icon={<ChevronLeft16Regular />}
        disabled={yearOf(period.from - 1) < zoneYears.first}
        onClick={() => turnTo(period.from - 1)}
      />
      <strong className="period-title" aria-live="polite">
        {titleOf(period, span)}
      </strong>
      <IconButton
        label={`Next ${span.toLowerCase()}`}
        icon={<ChevronRight16Regular />}
        disabled={yearOf(period.to + 1) > zoneYears.last}
        onClick={() => turnTo(period.to + 1)}
      />
      <Button appearance="subtle" className="narrow-button" onClick={() => turnTo(today)}>
        Today
      </Button>
    </>
  );
}

function Undated({ members }: { readonly members: readonly Member[] }): ReactElement | null {
  const names = members
    .filter(({ timing, schedule }) => !timing && !schedule.isDisabled)
    .map(({ schedule }) => schedule.name);
  if (names.length === 0) return null;

  return (
    <Note severity="warning">
      The dates of {someInWords(names)} cannot be worked out, so those windows are not shown.
    </Note>
  );
}

export function CalendarView(): ReactElement {
  const programme = useProgramme();
  const coverage = useCoverage();
  const { layout, timelineSpan, day, zoneName, filter } = useCalendar();
  const [openDay, setOpenDay] = useState<Day | null>(null);
  const zone = zoneNamed(zoneName);
  const today = useUi(({ now }) => dayAt(zone, now));
  // A year of a large programme is too much to work out again each minute.
  const hour = useUi(({ now }) => now - (now % hourMs));
  const span = layout === 'Timeline' ? timelineSpan : layout;
  // In the last fortnight of a year, it is the next one that is being planned.
  const period = periodAround(day ?? (yearOf(today + 14) > yearOf(today) ? today + 14 : today), span);
  const { from, to } = layout === 'Month' ? wholeWeeksOf(period) : period;
  const members = useMemo(() => membersPassing(filter, programme, coverage), [filter, programme, coverage]);
  const agenda = useMemo(
    () => new Agenda(programme, members, { from, to }, zone, hour),
    [programme, members, from, to, zone, hour],
  );
  const Grid = layout === 'Year' ? YearPlanner : MonthGrid;
  const tools = (
    <>
      <TabList size="small" selectedValue={layout}>
        {layouts.map((name) => (
          <Tab key={name} value={name} onClick={() => useCalendar.setState({ layout: name })}>
            {name}
          </Tab>
        ))}
      </TabList>
      <PeriodControls period={period} span={span} today={today} />
      {layout === 'Timeline' && (
        <Dropdown
          label="Span"
          choices={choicesOf(spans)}
          value={span}
          onChange={(chosen) => useCalendar.setState({ timelineSpan: chosen })}
        />
      )}
      <span className="spacer" />
      <span className="calendar-zone" data-own-undo>
        <ZonePicker value={zoneName} onChange={(name) => useCalendar.setState({ zoneName: name })} />
      </span>
      <ShareMenu members={members} period={period} zone={zone} />
    </>
  );
  return (
    <Page title="Calendar" tools={tools}>
      <FilterBar />
      <Undated members={members} />
      {members.length === 0 ? (
        <EmptyState title="No windows to show">
          {programme.members.length > 0
            ? 'No schedule matches the filters.'
            : 'Add a schedule, or build a set of them under Rings.'}
        </EmptyState>
      ) : layout === 'Timeline' ? (
        <Timeline agenda={agenda} span={span} />
      ) : (
        <Grid agenda={agenda} today={today} onOpenDay={setOpenDay} />
      )}
      {openDay !== null && <DayDialog agenda={agenda} day={openDay} onClose={() => setOpenDay(null)} />}
    </Page>
  );
}
