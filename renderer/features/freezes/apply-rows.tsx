import { Link } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { describeOccasion, type Apply } from '../../../shared/programme/applies';
import { periodAt } from '../../../shared/schedule/pauses';
import { capitalised } from '../../../shared/support/words';
import { formatDay } from '../../../shared/time/format';
import { ApplyPeriod } from '../../components/apply-period';
import { useUi } from '../../store/ui';
import { MemberLink, Rows } from './rows';

const mostNamed = 8;

function ApplyRow({ apply }: { readonly apply: Apply }): ReactElement {
  const { stretch, pauses } = apply;
  const now = useUi((state) => state.now);
  const [showsAll, setShowsAll] = useState(false);
  const named = showsAll ? pauses : pauses.slice(0, mostNamed);
  return (
    <li className="freeze-row">
      <span>{stretch ? `From ${formatDay(stretch.from)}` : capitalised(describeOccasion(apply))}</span>
      <div className="stack tight">
        <ApplyPeriod period={apply} zone={apply.zone} />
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
        {periodAt(apply, now) === 'past' && (
          <span className="hint">If no apply ran then, apply now to stop the runs that are left.</span>
        )}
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
