/** What a run can rest on that Azure does not document. The keys appear in `next --json`. */
export const assumptions = {
  'interval-anchor': {
    label: 'Counted from the start',
    detail: "We count the interval from the start's day, week (Monday first) or month.",
  },
  'short-month': {
    label: 'After a short month',
    detail: 'A month before this run lacks the day. We assume that it has no run.',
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
    label: 'Azure keeps other clocks',
    detail: 'The zone that Azure must be given has another offset on this date, so the run would move.',
  },
} as const;

export type Assumption = keyof typeof assumptions;
