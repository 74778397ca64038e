import { Button } from '@fluentui/react-components';
import { useState, type ReactElement, type ReactNode } from 'react';
import { horizonOf } from '../../../shared/checks/check';
import type { Fix } from '../../../shared/diagnostics/finding';
import { describeWindows, scheduleFixes } from '../../../shared/programme/freezes/advice';
import { gapAdvice } from '../../../shared/programme/freezes/catch-up';
import { isOfRule, type Conflict } from '../../../shared/programme/freezes/conflicts';
import type { Gap } from '../../../shared/programme/freezes/gaps';
import { nearestRules, type Nearest } from '../../../shared/programme/freezes/nearest';
import type { Member, Programme } from '../../../shared/programme/programme';
import { rememberingLast } from '../../../shared/support/remember';
import { applyFix } from '../../store/edit/values';
import { useUi } from '../../store/ui';
import { useProgramme } from '../../store/workspace/programme';
import { MemberLink, Rows } from './rows';

const lastAdvice = rememberingLast(gapAdvice);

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
            Nearest rules
          </Button>
        )}
      </div>
      {nearest && (
        <div className="row wrap" role="status">
          <span className="hint">
            {nearest.whyNone ?? 'These miss every freeze and keep the ring order:'}
          </span>
          <Fixes fixes={nearest.rules.map(({ fix }) => fix)} />
        </div>
      )}
    </Row>
  );
}

function GapRow({ gap }: { readonly gap: Gap }): ReactElement {
  const now = useUi((state) => state.now);
  const { span, fixes, advice } = lastAdvice(useProgramme(), now, horizonOf(now))(gap);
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
  return <Rows title="Windows that run in it" rows={rows} />;
}

export function GapRows({
  title,
  gaps,
}: {
  readonly title: string;
  readonly gaps: readonly Gap[];
}): ReactElement {
  return (
    <Rows
      title={title}
      rows={gaps.map((gap, index) => (
        <GapRow key={index} gap={gap} />
      ))}
    />
  );
}
