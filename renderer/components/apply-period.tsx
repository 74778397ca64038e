import { Badge } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { describeWhen, periodLabels } from '../../shared/schedule/pause-words';
import { periodAt, type Pause } from '../../shared/schedule/pauses';
import { capitalised } from '../../shared/support/words';
import type { Zone } from '../../shared/time/zone';
import { useUi } from '../store/ui';
import '../styles/apply-period.css';

const colors = { ahead: 'informative', open: 'brand', past: 'warning' } as const;

interface Props {
  readonly period: Pick<Pause, 'applyFrom' | 'applyBy'>;
  readonly zone: Zone;
}

/** When to apply, and whether that time is ahead, open or past. */
export function ApplyPeriod({ period, zone }: Props): ReactElement {
  const now = useUi((state) => state.now);
  const state = periodAt(period, now);
  return (
    <span className="apply-period" data-period={state}>
      <span>{capitalised(describeWhen(period, zone, now))}.</span>{' '}
      <Badge appearance={state === 'open' ? 'filled' : 'tint'} color={colors[state]} shape="rounded">
        {periodLabels[state]}
      </Badge>
    </span>
  );
}
