import { Badge } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { describeWhen, periodLabels } from '../../shared/schedule/pause-words';
import { periodAt, type ApplyTimes } from '../../shared/schedule/pauses';
import { capitalised } from '../../shared/support/words';
import type { Zone } from '../../shared/time/zone';
import { useUi } from '../store/ui';
import '../styles/apply-period.css';

const looks = {
  ahead: { appearance: 'outline', color: 'informative' },
  open: { appearance: 'filled', color: 'brand' },
  past: { appearance: 'tint', color: 'warning' },
} as const;

export const ifNotApplied = 'If you did not apply in time, apply now to stop the remaining runs.';

/** Whether the time to apply is ahead, open or past. */
export function PeriodBadge({ period }: { readonly period: ApplyTimes }): ReactElement {
  const state = useUi(({ now }) => periodAt(period, now));
  return (
    <Badge className="period-badge" shape="rounded" {...looks[state]}>
      {periodLabels[state]}
    </Badge>
  );
}

export function WhenToApply({
  period,
  zone,
}: {
  readonly period: ApplyTimes;
  readonly zone: Zone;
}): ReactElement {
  const [from, to] = useUi(({ now }) => `${capitalised(describeWhen(period, zone, now))}.`).split(
    / (?=and )/,
  );
  // The line breaks between the two times, and not inside one.
  return (
    <span className="when-to-apply">
      <span>{from}</span> <span>{to}</span>
    </span>
  );
}
