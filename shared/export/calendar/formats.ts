import type { Board } from './board';
import { boardAsCsv } from './csv';
import { boardAsIcs } from './ics';
import { boardAsHtml } from './report/report';

export const calendarFormats = ['ics', 'csv', 'html'] as const;
export type CalendarFormat = (typeof calendarFormats)[number];

interface Writer {
  readonly label: string;
  readonly mediaType: string;
  readonly write: (board: Board) => string;
}

export const calendarWriters: Readonly<Record<CalendarFormat, Writer>> = {
  ics: { label: 'Calendar (ICS)', mediaType: 'text/calendar', write: boardAsIcs },
  csv: { label: 'Spreadsheet (CSV)', mediaType: 'text/csv', write: boardAsCsv },
  html: { label: 'Report (HTML)', mediaType: 'text/html', write: boardAsHtml },
};
