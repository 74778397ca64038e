import { Link } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { describeOccasion, type Apply } from '../../../shared/programme/applies';
import { ringRankOf } from '../../../shared/programme/programme';
import { startInCode, startsOf, type StartInCode } from '../../../shared/programme/start-in-code';
import { periodAt } from '../../../shared/schedule/pauses';
import { groupBy } from '../../../shared/support/collections';
import { capitalised } from '../../../shared/support/words';
import { monthOf, type Instant } from '../../../shared/time/calendar';
import { formatMonth } from '../../../shared/time/format';
import { ifNotApplied, PeriodBadge, WhenToApply } from '../../components/apply-period';
import { useUi } from '../../store/ui';
import { useProgramme } from '../../store/workspace/programme';
import { MemberLink, Rows } from './rows';

const mostNamed = 12;

/** The card of a freeze that comes only once has said it all. */
function occasionOf(apply: Apply): string | null {
  const { stretch } = apply;
  if (!stretch) return capitalised(describeOccasion(apply));
  return stretch.freeze.isYearly ? `Freeze of ${formatMonth(monthOf(stretch.from), 'LLL yyyy')}` : null;
}

const startTexts: Readonly<Record<StartInCode, (starts: string) => string>> = {
  stuck: (starts) =>
    `The ${starts} cannot be moved in the code, so those runs will happen. The schedule's preview says why.`,
  due: (starts) => `The ${starts} must still be moved in the code.`,
  later: (starts) => `In that period, move the ${starts} here or with patchwindow check --fix.`,
  moved: (starts) => `The code has the new ${starts}. Apply it.`,
};

function notesOn(apply: Apply, now: Instant): string[] {
  const byState = groupBy(
    apply.pauses,
    ({ member: { code, timing }, pause }) => code && timing && startInCode(code, timing, pause, now),
  );
  return [
    ...[...byState].flatMap(([state, pauses]) =>
      state ? startTexts[state](startsOf(pauses.map(({ member }) => member))) : [],
    ),
    ...(periodAt(apply, now) === 'past' ? [ifNotApplied] : []),
  ];
}

function ApplyRow({ apply }: { readonly apply: Apply }): ReactElement {
  const programme = useProgramme();
  const pauses = apply.pauses.toSorted(
    (a, b) => ringRankOf(programme, a.member.schedule) - ringRankOf(programme, b.member.schedule),
  );
  const occasion = occasionOf(apply);
  const now = useUi((state) => state.now);
  const [showsAll, setShowsAll] = useState(false);
  const notes = notesOn(apply, now);
  const named = showsAll ? pauses : pauses.slice(0, mostNamed);
  return (
    <li className="freeze-row">
      <div className="stack tight">
        {occasion && <span className="wrapping">{occasion}</span>}
        <PeriodBadge period={apply} />
      </div>
      <div className="stack tight">
        <WhenToApply period={apply} zone={apply.zone} />
        <div className="row wrap member-links">
          {named.map(({ member }, index) => (
            <MemberLink key={index} member={member} />
          ))}
          {named.length < pauses.length && (
            <Link as="button" onClick={() => setShowsAll(true)}>
              and {pauses.length - named.length} more
            </Link>
          )}
        </div>
        {notes.length > 0 && <span className="hint wrapping">{notes.join(' ')}</span>}
      </div>
    </li>
  );
}

export function ApplyRows({
  title,
  applies,
}: {
  readonly title: string;
  readonly applies: readonly Apply[];
}): ReactElement {
  return (
    <Rows
      title={title}
      rows={applies.map((apply, index) => (
        <ApplyRow key={index} apply={apply} />
      ))}
    />
  );
}
