import { assumptions, type Assumption } from '../../schedule/assumptions';
import { counted } from '../../support/words';
import { minuteMs } from '../../time/calendar';
import { formatDuration } from '../../time/format';
import type { RingStart } from './cycles';
import type { Breach, Lead } from './order';

export const ringsDoNotPin =
  'Rings set the order of the windows, but do not pin the updates. Each window installs what is available when it runs, so a later ring can get an update that no earlier ring has tested.';

const breachLabels: Readonly<Record<Breach['kind'], string>> = {
  overtakes: 'Out of order',
  soak: 'Soak time too short',
  untried: 'Earlier ring does not run',
};

/** "Out of order", or "Out of order in eastus2". */
export function labelOfBreach({ kind, place }: Breach): string {
  return breachLabels[kind] + (place === null ? '' : ` in ${place}`);
}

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

export const whatSoakTimeIs = 'The least time between the first window of a ring and that of the next ring.';
