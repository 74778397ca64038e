import { Badge, type BadgeProps } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import type { Member } from '../../../shared/programme/programme';
import { describeRefusal } from '../../../shared/support/user-error';
import { counted } from '../../../shared/support/words';
import { verdictWords, type Verdict } from '../../../shared/workspace/edit/verdict';
import { PagedList } from '../../components/paged-list';
import { placeLabelOf } from '../code/roots-dialog';

const order: readonly Verdict['state'][] = ['refused', 'changed', 'passed', 'same'];
const colours: Readonly<Record<Verdict['state'], BadgeProps['color']>> = {
  refused: 'danger',
  changed: 'brand',
  passed: 'subtle',
  same: 'subtle',
};

interface Props {
  readonly chosen: readonly Member[];
  /** Null until there is a change to judge. */
  readonly verdicts: readonly Verdict[] | null;
}

/** The chosen schedules, and what will become of each. Those that cannot be changed come first. */
export function Verdicts({ chosen, verdicts }: Props): ReactElement {
  const groups = order.map((state) => (verdicts ?? []).filter((each) => each.state === state));
  const rows: (Pick<Verdict, 'member'> & Partial<Verdict>)[] = verdicts
    ? groups.flat()
    : chosen.map((member) => ({ member }));
  const counts = groups.flatMap(([first, ...rest]) =>
    first ? `${rest.length + 1} ${verdictWords[first.state].toLowerCase()}` : [],
  );
  return (
    <>
      <p className="muted small" role="status">
        {[`${counted(chosen.length, 'schedule')} chosen`, ...counts].join(' · ')}
      </p>
      <div className="verdicts" role="group" aria-label="Chosen schedules" tabIndex={0}>
        {rows.length === 0 && <p className="hint">No schedule matches. Change the filters above.</p>}
        <PagedList
          key={rows.length}
          path={['several']}
          items={rows}
          show={({ member: { schedule, code }, state, reason = '', place }, index) => (
            <div key={index} className="verdict">
              <span className="wrapping">
                {schedule.name}{' '}
                {code && (code.root.path !== '.' || code.environment) && (
                  <span className="muted small">{placeLabelOf(code)}</span>
                )}
              </span>
              {state && (
                <Badge appearance="tint" shape="rounded" color={colours[state]}>
                  {verdictWords[state]}
                </Badge>
              )}
              <span className="muted small wrapping">{describeRefusal({ reason, place })}</span>
            </div>
          )}
        />
      </div>
    </>
  );
}
