/** What a run can rest on that Azure does not document. The keys appear in `next --json`. */
export const assumptions = {
  'interval-anchor': {
    label: 'Counted from the start',
    detail: 'We count the interval from the day, week or month of the start date. A week begins on Monday.',
  },
  'short-month': {
    label: 'After a short month',
    detail: 'An earlier month does not have the chosen day. We assume that such a month has no run.',
  },
  'offset-leaves-month': {
    label: 'Offset leaves the month',
    detail: 'We assume that the run falls in the neighbouring month.',
  },
  'skipped-time': {
    label: 'Clocks skip this time',
    detail: 'We assume that the run starts later by the length of the gap.',
  },
  'repeated-time': {
    label: 'Clocks repeat this time',
    detail: 'We assume that the run starts the first time round.',
  },
  'elapsed-hours': {
    label: 'Elapsed hours',
    detail: 'The clocks have changed since the start. We assume that hours count as elapsed time.',
  },
  'zone-diverges': {
    label: "Azure's time zone differs",
    detail:
      'The nearest time zone that Azure accepts has another UTC offset on this date, so the run would move.',
  },
  'start-unknown': {
    label: 'Start date unknown',
    detail: 'We assume that the schedule has started.',
  },
  'end-unknown': {
    label: 'End unknown',
    detail: 'We assume that the schedule has not ended.',
  },
  'day-of-start': {
    label: 'Day taken from the start',
    detail: 'The recurrence names no day. We assume that it uses the day of the start date.',
  },
  'fixed-abbreviation': {
    label: 'No summer time',
    detail:
      'EST and MST keep one offset all year in the IANA data. We assume that Azure reads them so. If it does not, runs are an hour off for part of the year.',
  },
  'moved-start': {
    label: 'First run after a pause',
    detail:
      "A pause moves the schedule's start date to this run. We assume that Azure runs nothing before it.",
  },
  'may-not-run': {
    label: 'May not run',
    detail: 'The next pause may be applied before this run. If it is, this run does not happen.',
  },
  'may-not-exist': {
    label: 'May not exist',
    detail: 'Whether the code creates this schedule cannot be worked out. We assume that it does, once.',
  },
} as const;

export type Assumption = keyof typeof assumptions;
