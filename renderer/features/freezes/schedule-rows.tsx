import { Button } from '@fluentui/react-components';
import { useState, type ReactElement, type ReactNode } from 'react';
import { horizonOf } from '../../../shared/checks/check';
import { fixForAll } from '../../../shared/checks/groups';
import { patchGap } from '../../../shared/checks/rules/patch-gap';
import type { Fix } from '../../../shared/diagnostics/finding';
import { describeWindows, scheduleFixes } from '../../../shared/programme/freezes/advice';
import { gapAdvice } from '../../../shared/programme/freezes/catch-up';
import { isOfRule, type Conflict } from '../../../shared/programme/freezes/conflicts';
import type { Gap } from '../../../shared/programme/freezes/gaps';
import { nearestRules, type Nearest } from '../../../shared/programme/freezes/nearest';
import type { Member, Programme } from '../../../shared/programme/programme';
import { rememberingLast } from '../../../shared/support/remember';
import { applyGroupFix } from '../../store/edit/group-fix';
import { applyFix } from '../../store/edit/values';
import { tell, useUi } from '../../store/ui';
import { useProgramme } from '../../store/workspace/programme';
import { MemberLink, Rows } from './rows';

const lastAdvice = rememberingLast(gapAdvice);

type AdviceOn = ReturnType<typeof gapAdvice>;

function Fixes({ fixes }: { readonly fixes: readonly Fix[] }): ReactElement[] {
  return fixes.map((fix) => (
    <Button key={fix.label} size="small" onClick={() => applyFix(fix)}>
      {fix.label}
    </Button>
  ));
}

function Row({ member, children }: { readonly member: Member; readonly children: ReactNode }): ReactElement {
  return (
    <li className="freeze-row" aria-label={member.schedule.name}>
      <MemberLink member={member} />
      <div className="stack tight">{children}</div>
    </li>
  );
}

function ConflictRow({ conflict }: { readonly conflict: Conflict }): ReactElement {
  const programme = useProgramme();
  const now = useUi((state) => state.now);
  // The search is too slow for each keystroke, and an edit makes its answer stale.
  const [found, setFound] = useState<{ of: Programme; nearest: Nearest } | null>(null);
  const nearest = found?.of === programme ? found.nearest : null;
  const search = (): void =>
    setFound({ of: programme, nearest: nearestRules(programme, now, horizonOf(now))(conflict.member) });
  return (
    <Row member={conflict.member}>
      <span>{describeWindows(conflict).join(' · ')}</span>
      <div className="row wrap">
        <Fixes fixes={scheduleFixes(programme, conflict)} />
        {isOfRule(conflict) && (
          <Button
            size="small"
            aria-expanded={nearest !== null}
            onClick={nearest ? () => setFound(null) : search}
          >
            Find another day
          </Button>
        )}
      </div>
      {nearest && (
        <div className="row wrap" role="status">
          <span className="hint">
            {nearest.whyNone ?? 'These days avoid every freeze and keep the ring order:'}
          </span>
          <Fixes fixes={nearest.rules.map(({ fix }) => fix)} />
        </div>
      )}
    </Row>
  );
}

function GapRow({ gap, adviceOn }: { readonly gap: Gap; readonly adviceOn: AdviceOn }): ReactElement {
  const { span, fixes, advice } = adviceOn(gap);
  return (
    <Row member={gap.member}>
      <span>Unpatched for {span}</span>
      <div className="row wrap">
        <Fixes fixes={fixes} />
        {fixes.length === 0 && <span className="hint">{advice}</span>}
      </div>
    </Row>
  );
}

export function ConflictRows({ conflicts }: { readonly conflicts: readonly Conflict[] }): ReactElement {
  const rows = conflicts.map((conflict, index) => <ConflictRow key={index} conflict={conflict} />);
  return <Rows title="Windows that run during this freeze" rows={rows} />;
}

interface GapProps {
  readonly title: string;
  /** Those of every freeze, since a ring catches up after the rings before it. */
  readonly gaps: readonly Gap[];
  readonly isShown: (gap: Gap) => boolean;
}

export function GapRows({ title, gaps, isShown }: GapProps): ReactElement {
  const now = useUi((state) => state.now);
  const adviceOn = lastAdvice(useProgramme(), gaps, now, horizonOf(now));
  const shown = gaps.filter(isShown);
  const catchUpAll = (): void => {
    const fix = fixForAll(shown.map((gap) => ({ code: patchGap.code, fixes: adviceOn(gap).fixes })));
    if (fix) applyGroupFix(fix);
    else tell('info', 'A catch-up run can close none of these gaps. Each row says why.');
  };
  return (
    <Rows
      title={title}
      action={
        shown.length > 1 && (
          <Button size="small" onClick={catchUpAll}>
            Add all catch-up runs
          </Button>
        )
      }
      rows={shown.map((gap, index) => (
        <GapRow key={index} gap={gap} adviceOn={adviceOn} />
      ))}
    />
  );
}
