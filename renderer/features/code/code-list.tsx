import { Options16Regular } from '@fluentui/react-icons';
import { Fragment, type ReactElement } from 'react';
import { groupBy } from '../../../shared/support/collections';
import { IconButton } from '../../components/icon-button';
import { isUnapplied, useAttempts } from '../../store/code-edits';
import { useCodeFindings, useEstate, useSelectedCode } from '../../store/estate';
import { useUi } from '../../store/ui';
import { codeKeyOf, pathOf } from '../../store/values';
import { matches, ScheduleItem } from '../schedules/schedule-item';
import { rootLabelOf } from './roots-dialog';

/** The schedules that live in code, by root. */
export function CodeList({ search }: { readonly search: string }): ReactElement {
  const { schedules } = useEstate();
  const selected = useSelectedCode();
  const attempts = useAttempts();
  const findings = groupBy(useCodeFindings(), (finding) => codeKeyOf(pathOf(finding)));

  const shown = schedules.filter(({ schedule, root }) => matches(schedule, search, root.path));
  return (
    <>
      {Array.from(
        groupBy(shown, ({ root }) => root.path),
        ([path, members]) => (
          <Fragment key={path}>
            <li className="row root-heading">
              <span className="spacer wrapping">{rootLabelOf(path)}</span>
              <IconButton
                label={`Inputs of ${rootLabelOf(path)}`}
                size="small"
                icon={<Options16Regular />}
                onClick={() => useUi.setState({ openRoot: path })}
              />
            </li>
            {members.map((each) => {
              const severity = isUnapplied(attempts.get(each.key))
                ? 'error'
                : findings.get(each.key)?.[0].severity;
              return (
                <ScheduleItem
                  key={each.key}
                  id={each.key}
                  schedule={each.schedule}
                  isSelected={each === selected}
                  severity={severity}
                />
              );
            })}
          </Fragment>
        ),
      )}
    </>
  );
}
