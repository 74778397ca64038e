import { minuteMs, type Instant } from '../time/calendar';
import type { Run } from './rule-runs';
import type { OperatingSystem } from './services';

/** A moment around a run of Update Manager. Microsoft gives each in elapsed minutes from the start or the end. */
export interface Deadline {
  readonly at: Instant;
  /** For something that happens at any time from `at` to this. */
  readonly until?: Instant;
  readonly label: string;
  readonly detail?: string;
  /** It is the window's own start or end. */
  readonly isEdge?: true;
}

const rebootMinutes: Readonly<Record<OperatingSystem, number>> = { Linux: 15, Windows: 10 };

function beforeStart(start: Instant): Deadline[] {
  const before = (minutes: number): Instant => start - minutes * minuteMs;
  return [
    {
      at: before(60),
      label: 'Last advised edit',
      detail: 'After a later one, Azure may still run the old time.',
    },
    { at: before(40), label: 'Last edit with a pre-event', detail: 'A later one cancels this run.' },
    { at: before(40), until: before(30), label: 'A pre-event fires', detail: 'It has about 20 minutes.' },
    { at: before(15), label: 'Machines must be on', detail: 'Also the last change to machines or scopes.' },
    {
      at: before(10),
      label: 'Last moment to cancel',
      detail: 'A pre-event that fails does not cancel the run.',
    },
    { at: start, label: 'The window opens', isEdge: true },
  ];
}

function aroundEnd(end: Instant, systems: readonly OperatingSystem[]): Deadline[] {
  return [
    ...systems.map((os) => ({
      at: end - rebootMinutes[os] * minuteMs,
      label: `${os} reboot reserve begins`,
      detail: `With under ${rebootMinutes[os]} minutes left, the reboot is skipped.`,
    })),
    { at: end, label: 'The window closes', detail: 'An install under way may overrun.', isEdge: true },
    { at: end, label: 'A post-event fires', detail: 'When installing ends, which may be earlier or later.' },
  ];
}

/** In order of time. `systems` are those that the schedule patches. */
export function deadlinesOf({ start, end }: Run, systems: readonly OperatingSystem[]): Deadline[] {
  return [...beforeStart(start), ...(end === null ? [] : aroundEnd(end, systems))].sort(
    (a, b) => a.at - b.at,
  );
}
