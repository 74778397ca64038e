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
    meaning: 'Its windows run unless there is an apply in each time below.',
  },
  partly: {
    icon: <Warning20Filled className="severity severity-warning" />,
    meaning: 'Some of its windows may run even after an apply.',
  },
  unknown: {
    icon: <Warning20Filled className="severity severity-warning" />,
    meaning: 'A schedule that was not read may run in it.',
  },
  drawn: {
    icon: <Warning20Filled className="severity severity-warning" />,
    meaning: 'It stops nothing in Azure.',
  },
  clear: {
    icon: <CheckmarkCircle20Regular className="severity severity-none" />,
    meaning: 'Once these schedules are applied, there is nothing to stop for 36 months.',
  },
  outside: {
    icon: <Clock20Regular className="severity muted" />,
    meaning: 'It has no day in the next 36 months.',
  },
};

interface Props {
  /** Undefined for a freeze that cannot be read. */
  readonly state: FreezeState | undefined;
  readonly gaps: readonly Gap[];
}

export function FreezeStanding({ state, gaps }: Props): ReactElement {
  if (!state) return <span className="muted">It holds nothing back until its dates can be read.</span>;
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
