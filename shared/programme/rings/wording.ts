import { assumptions, type Assumption } from '../../schedule/assumptions';
import { counted } from '../../support/words';
import { minuteMs } from '../../time/calendar';
import { formatDuration } from '../../time/format';
import type { RingStart } from './cycles';
import type { Breach, Lead } from './order';

export const ringsDoNotPin =
  'Rings order the windows. They do not pin the updates: each window installs what is on offer when it runs, so a later ring can get an update that no earlier ring has tried.';

export const breachLabels: Readonly<Record<Breach['kind'], string>> = {
  overtakes: 'Out of order',
  soak: 'Soak too short',
  untried: 'Earlier ring left out',
};

const dayMinutes = 24 * 60;

/** "2 days 14 h after dev", in elapsed time. */
export function describeSoak({ at }: RingStart, { ring, start }: Lead): string {
  const minutes = Math.abs(at - start.at) / minuteMs;
  if (minutes === 0) return `at the same time as ${ring}`;
  const [days, rest] = [Math.floor(minutes / dayMinutes), minutes % dayMinutes];
  const parts = [days > 0 && counted(days, 'day'), rest > 0 && formatDuration(rest)];
  return `${parts.filter(Boolean).join(' ')} ${at < start.at ? 'before' : 'after'} ${ring}`;
}

export function describeAssumptions(names: readonly Assumption[]): string {
  return names.map((name) => assumptions[name].label).join('; ');
}
