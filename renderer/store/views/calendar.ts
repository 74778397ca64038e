import { create } from 'zustand';
import { noFilter, type Filter } from '../../../shared/programme/filter';
import type { Day } from '../../../shared/time/calendar';
import type { CalendarSpan } from '../../features/calendar/period';
import { viewerZone } from '../workspace/derived';

export const layouts = ['Year', 'Month', 'Timeline'] as const;

interface CalendarState {
  readonly layout: (typeof layouts)[number];
  readonly timelineSpan: CalendarSpan;
  /** A day of the period that is shown. Null follows the clock. */
  readonly day: Day | null;
  readonly zoneName: string;
  readonly filter: Filter;
}

/** Outlives the view, so that the calendar is as it was after a schedule has been edited. */
export const useCalendar = create<CalendarState>(() => ({
  layout: 'Year',
  timelineSpan: 'Quarter',
  day: null,
  zoneName: viewerZone.name,
  filter: noFilter,
}));
