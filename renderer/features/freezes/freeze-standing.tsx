import {
  CalendarClock20Regular,
  CheckmarkCircle20Regular,
  Clock20Regular,
  Warning20Filled,
} from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { describeDays } from '../../../shared/programme/freezes/advice';
import type { Gap } from '../../../shared/programme/freezes/gaps';
import { labelOfState, type Enforcement, type FreezeState } from '../../../shared/programme/freezes/state';
import { ApplyRows } from './apply-rows';
import { ConflictRows, GapRows } from './schedule-rows';

const looks: Readonly<Record<Enforcement, { icon: ReactElement; meaning: string }>> = {
  enforced: {
    icon: <CalendarClock20Regular className="severity severity-info" />,
    meaning: 'Its windows still run unless you apply in each period below.',
  },
  partly: {
    icon: <Warning20Filled className="severity severity-warning" />,
    meaning: 'Some windows may run in it even after you apply.',
  },
  unknown: {
    icon: <Warning20Filled className="severity severity-warning" />,
    meaning: 'A schedule that was not read may run in it.',
  },
  drawn: {
    icon: <Warning20Filled className="severity severity-warning" />,
    meaning: 'It does not stop any window in Azure.',
  },
  clear: {
    icon: <CheckmarkCircle20Regular className="severity severity-none" />,
    meaning: 'As the schedules are written now, it has no window to stop in the next 36 months.',
  },
  outside: {
    icon: <Clock20Regular className="severity muted" />,
    meaning: 'The checks do not reach these dates.',
  },
};

interface Props {
  /** Undefined for a freeze that cannot be read. */
  readonly state: FreezeState | undefined;
  readonly gaps: readonly Gap[];
}

export function FreezeStanding({ state, gaps }: Props): ReactElement {
  if (!state)
    return <span className="muted">This freeze stops no window until its dates are corrected.</span>;
  const { freeze, notes, applies, conflicts } = state;
  const enforcement = state.enforcement === 'enforced' && applies.length === 0 ? 'clear' : state.enforcement;
  const { icon, meaning } = looks[enforcement];
  return (
    <>
      <div className="freeze-state" data-state={enforcement}>
        {icon}
        <div>
          <strong>{labelOfState(state)}</strong>
          <p className="hint wrapping">{[`${describeDays(freeze)}.`, meaning, ...notes].join(' ')}</p>
        </div>
      </div>
      <ApplyRows title="When to apply" applies={applies} />
      <ConflictRows conflicts={conflicts} />
      <GapRows
        title="Machines left unpatched for too long"
        gaps={gaps}
        isShown={({ freezes }) => freezes.includes(freeze)}
      />
    </>
  );
}
