import { Button } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { scheduleIndexOf, scheduleKeyOf } from '../../../shared/checks/check';
import type { CodeSchedule } from '../../../shared/code/code-schedule';
import type { Member } from '../../../shared/programme/programme';
import { groupBy } from '../../../shared/support/collections';
import { onDemand } from '../../components/on-demand';
import { RootsButton } from '../../components/roots-button';
import { SearchBox } from '../../components/search-box';
import { VirtualList } from '../../components/virtual-list';
import { useChecks } from '../../store/checks/findings';
import { isUnapplied, useAttempts } from '../../store/edit/code-edits';
import { useUi } from '../../store/ui';
import { useSelectedCode } from '../../store/workspace/code-schedules';
import { useProgramme } from '../../store/workspace/programme';
import { RootHeading } from '../code/root-heading';
import { placeLabelOf } from '../code/roots-dialog';
import { NewMenu } from './new-menu';
import { matches, ScheduleItem } from './schedule-item';

const SeveralDialog = onDemand(async () => (await import('./several-dialog')).SeveralDialog);
const CompareDialog = onDemand(async () => (await import('../effect/compare-dialog')).CompareDialog);

/** A schedule, or the heading of the root and environment whose schedules follow. */
type Row = Member | { readonly first: CodeSchedule };

function rowsOf(members: readonly Member[], search: string): Row[] {
  const shown = members.filter(({ schedule, code }) => matches(schedule, search, code?.root.key));
  return [...groupBy(shown, ({ code }) => code && placeLabelOf(code)).values()].flatMap((own): Row[] =>
    own[0].code ? [{ first: own[0].code }, ...own] : own,
  );
}

const idOf = ({ schedule, code }: Member): number | string =>
  code?.key ?? scheduleIndexOf(schedule.origin) ?? 0;

export function ScheduleList(): ReactElement {
  const { members, inCode } = useProgramme();
  const position = useUi((state) => state.selected);
  const selected = useSelectedCode()?.key ?? position;
  const search = useUi((state) => state.search);
  const attempts = useAttempts();
  const { ofProject, ofCode } = useChecks();
  const findings = groupBy(
    [...ofProject, ...ofCode],
    ({ origin }) => scheduleIndexOf(origin) ?? scheduleKeyOf(origin),
  );
  const [isEditingSeveral, setEditingSeveral] = useState(false);
  const [isComparing, setComparing] = useState(false);
  const rows = rowsOf(members, search);
  const show = (row: Row): ReactElement => {
    if ('first' in row) return <RootHeading code={row.first} />;
    const id = idOf(row);
    const isInError = row.code && isUnapplied(attempts.get(row.code.key));
    const severity = isInError ? 'error' : findings.get(id)?.[0].severity;
    return <ScheduleItem schedule={row.schedule} id={id} isSelected={id === selected} severity={severity} />;
  };
  return (
    <section className="schedule-list" aria-label="Schedules">
      <SearchBox
        label="Search schedules"
        value={search}
        onChange={(value) => useUi.setState({ search: value })}
      />
      {search && rows.length === 0 && <p className="hint">No schedule matches.</p>}
      <VirtualList
        label="Schedules"
        items={rows}
        rowHeight={50}
        show={show}
        current={rows.findIndex((row) => !('first' in row) && idOf(row) === selected)}
        hasArrowKeys
      />
      {members.length > 1 && (
        <Button size="small" onClick={() => setEditingSeveral(true)}>
          Edit several…
        </Button>
      )}
      {isEditingSeveral && <SeveralDialog onClose={() => setEditingSeveral(false)} />}
      {inCode.schedules.length > 0 && (
        <Button size="small" onClick={() => setComparing(true)}>
          Compare…
        </Button>
      )}
      {isComparing && <CompareDialog onClose={() => setComparing(false)} />}
      {inCode.roots.length > 0 && <RootsButton>Input variables…</RootsButton>}
      <NewMenu />
    </section>
  );
}
