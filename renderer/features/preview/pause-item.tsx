import { Button } from '@fluentui/react-components';
import { PauseCircle20Regular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { comfortableApplyHours, moreTimeToApply } from '../../../shared/checks/pause-fixes';
import { whyStartIsStuck } from '../../../shared/code/read/stuck-start';
import { canBeApplied } from '../../../shared/programme/applies';
import { startInCode } from '../../../shared/programme/start-in-code';
import { describeCauses, describeResuming } from '../../../shared/schedule/pause-words';
import { periodAt, timeToApply, type Pause } from '../../../shared/schedule/pauses';
import type { Timing } from '../../../shared/schedule/timing';
import { hourMs, minuteMs } from '../../../shared/time/calendar';
import { formatDuration } from '../../../shared/time/format';
import { ifNotApplied, PeriodBadge, WhenToApply } from '../../components/apply-period';
import { moveDueStart, type RunOwner } from '../../store/edit/run-changes';
import { applyFix } from '../../store/edit/values';
import { useUi } from '../../store/ui';

interface Props {
  readonly pause: Pause;
  readonly timing: Timing;
  readonly owner: RunOwner;
}

function ShortPeriod({ pause, timing, owner: { schedule, code } }: Props): ReactElement | null {
  const now = useUi((state) => state.now);
  const time = timeToApply(pause);
  if (pause.start === null || time >= comfortableApplyHours * hourMs) return null;
  if (time > 0 && periodAt(pause, now) !== 'ahead') return null;
  const fixes = code?.start.movesItself ? [] : moreTimeToApply(schedule, timing, pause);
  return (
    <div className="pause-step">
      <span>
        {time > 0
          ? `That leaves only ${formatDuration(time / minuteMs)}.`
          : 'There is no time between the two runs in which to apply it.'}
        {fixes.length > 0 && ' You can allow more time, but the runs in that time may then not happen.'}
      </span>
      {fixes.map((fix) => (
        <Button key={fix.label} size="small" onClick={() => applyFix(fix)}>
          {fix.label}
        </Button>
      ))}
    </div>
  );
}

function StartStep({ pause, timing, owner: { code } }: Props): ReactElement | null {
  const state = useUi(({ now }) => code && startInCode(code, timing, pause, now));
  if (!code || !state) return null;
  const texts = {
    later:
      'The code stays as it is until this is due. Then move the start here, or with patchwindow check --fix.',
    due: 'The start is not moved in the code yet.',
    moved: 'The start is moved in the code. The pause takes effect once you apply it.',
    stuck: `The start cannot be moved in the code. ${whyStartIsStuck(code)}`,
  };
  return (
    <div className="pause-step" data-start={state}>
      <span className="wrapping">{texts[state]}</span>
      {state === 'due' && (
        <Button size="small" appearance="primary" onClick={() => moveDueStart(code)}>
          Move the start
        </Button>
      )}
    </div>
  );
}

/** What a pause asks of the user. It stands before the first run that it leaves out. */
export function PauseItem(props: Props): ReactElement {
  const { pause, timing } = props;
  const { zone } = timing;
  const now = useUi((state) => state.now);
  const isLate = periodAt(pause, now) === 'past' && pause.last.start > now;
  return (
    <li className={canBeApplied(pause) ? 'pause' : 'pause is-stuck'}>
      <PauseCircle20Regular />
      <strong className="wrapping">Pause for {describeCauses(pause)}</strong>
      {canBeApplied(pause) ? (
        <>
          <WhenToApply period={pause} zone={zone} />
          <PeriodBadge period={pause} />
          {isLate && <span>{ifNotApplied}</span>}
          <span className="muted">{describeResuming(pause, zone)}</span>
        </>
      ) : (
        <span>It cannot be carried out. The When tab says why.</span>
      )}
      {canBeApplied(pause) && <StartStep {...props} />}
      <ShortPeriod {...props} />
    </li>
  );
}
