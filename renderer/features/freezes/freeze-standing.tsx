import {
  CheckmarkCircle20Regular,
  Clock20Regular,
  LockClosed20Filled,
  LockOpen20Filled,
  Warning20Filled,
} from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { describeDays } from '../../../shared/programme/freezes/advice';
import type { Gap } from '../../../shared/programme/freezes/gaps';
import { labelOfState, type Enforcement, type FreezeState } from '../../../shared/programme/freezes/state';
import { ConflictRows, GapRows } from './schedule-rows';

const looks: Readonly<Record<Enforcement, { icon: ReactElement; meaning: string }>> = {
  enforced: {
    icon: <LockClosed20Filled className="severity severity-none" />,
    meaning: 'The export leaves out its windows. Azure does so once that is applied.',
  },
  partly: {
    icon: <LockOpen20Filled className="severity severity-warning" />,
    meaning: 'The export leaves out only the windows that it can, once it is applied.',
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
  const { freeze, enforcement, notes, conflicts } = state;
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
      <ConflictRows conflicts={conflicts} />
      <GapRows title="Gaps that it leaves" gaps={gaps.filter(({ freezes }) => freezes.includes(freeze))} />
    </>
  );
}
