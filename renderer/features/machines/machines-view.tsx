import { useMemo, useState, type ReactElement } from 'react';
import { horizonOf } from '../../../shared/checks/check';
import {
  doublesOf,
  filterLabels,
  machineFilters,
  passes,
  type MachineFilter,
} from '../../../shared/programme/coverage/doubles';
import type { ListedMachine } from '../../../shared/programme/coverage/machine';
import { machineStates, statusesOf, type MachineStatus } from '../../../shared/programme/coverage/status';
import { sortedBy } from '../../../shared/support/collections';
import { counted } from '../../../shared/support/words';
import { Chips, Dropdown, toggled } from '../../components/choices';
import { EmptyState } from '../../components/empty-state';
import { Note } from '../../components/note';
import { Page } from '../../components/page';
import { SearchBox } from '../../components/search-box';
import { useUi } from '../../store/ui';
import { useInventory } from '../../store/workspace/inventory';
import { useCoverage, useProgramme } from '../../store/workspace/programme';
import { ListNotes } from './list-notes';
import { ListTools, QueryGuide } from './list-tools';
import { MachineDetails } from './machine-details';
import { MachineTable } from './machine-table';
import type { MachineRow } from './state-mark';
import '../../styles/machines.css';

const allSchedules = -1;

function searchTextOf({ name, resourceGroup, location, os, tags }: ListedMachine): string {
  return [name, resourceGroup, location, os, ...tags.map((tag) => `${tag.name}=${tag.value}`)]
    .join(' ')
    .toLowerCase();
}

/** The worst first, and web-2 before web-10. */
function sortKeyOf({ state, machine, double }: MachineRow): string {
  const name = machine.name.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(8, '0'));
  const doubling = double ? Number(double.overlaps.length === 0) : 2;
  return `${machineStates.indexOf(state)}${doubling}${name}`;
}

function Machines({ statuses }: { readonly statuses: readonly MachineStatus[] }): ReactElement {
  const [programme, coverage] = [useProgramme(), useCoverage()];
  const { members } = programme;
  const now = useUi((state) => state.now);
  const doubles = useMemo(
    () => doublesOf(programme, coverage, statuses, now, horizonOf(now)),
    [programme, coverage, statuses, now],
  );
  const [search, setSearch] = useState('');
  const [filters, setFilters] = useState<readonly MachineFilter[]>([]);
  const [schedule, setSchedule] = useState(allSchedules);
  const [chosenMachine, choose] = useState<ListedMachine>();
  const sorted = useMemo(
    () =>
      sortedBy(
        statuses
          .map((status) => ({ ...status, double: doubles.get(status.machine) }))
          .map((status) => ({ status, text: searchTextOf(status.machine), key: sortKeyOf(status) })),
        ({ key }) => key,
      ),
    [statuses, doubles],
  );
  const found = useMemo(() => {
    const member = members[schedule];
    const taken = member && new Set(coverage.machinesOf(member));
    const words = search.toLowerCase().split(/\s+/);
    return sorted
      .filter(
        ({ status, text }) =>
          (taken?.has(status.machine) ?? true) && words.every((word) => text.includes(word)),
      )
      .map(({ status }) => status);
  }, [sorted, search, members, schedule, coverage]);
  const countOf = (filter: MachineFilter): number =>
    found.filter((status) => passes(status, filter, doubles)).length;
  const rows = found.filter(
    (status) => filters.length === 0 || filters.some((filter) => passes(status, filter, doubles)),
  );
  const chosen = rows.find(({ machine }) => machine === chosenMachine) ?? rows[0];
  const schedules = members.flatMap((member, value) =>
    member.systems.length > 0
      ? [{ value, label: `${member.schedule.name} (${coverage.reachOf(member).count})` }]
      : [],
  );
  return (
    <>
      <div className="row wrap">
        <SearchBox label="Search machines" value={search} onChange={setSearch} />
        <Dropdown
          label="Schedule"
          choices={[{ value: allSchedules, label: 'All schedules' }, ...schedules]}
          value={schedule}
          onChange={setSchedule}
        />
        <Chips
          choices={machineFilters.map((value) => ({
            value,
            label: `${filterLabels[value]} (${countOf(value)})`,
          }))}
          chosen={filters}
          onToggle={(filter) => setFilters(toggled(filters, filter))}
        />
        <span className="spacer" />
        <span role="status" className="muted small">
          {rows.length < statuses.length && `${rows.length} of `}
          {counted(statuses.length, 'machine')}
        </span>
      </div>
      {chosen ? (
        <div className="machines">
          <MachineTable rows={rows} chosen={chosen} onChoose={({ machine }) => choose(machine)} />
          <MachineDetails status={chosen} />
        </div>
      ) : (
        <EmptyState title="No machine matches">Change the search or the filters.</EmptyState>
      )}
    </>
  );
}

export function MachinesView(): ReactElement {
  const coverage = useCoverage();
  const [programme, now] = [useProgramme(), useUi((state) => state.now)];
  const problem = useInventory((state) => state.problem);
  const pastLimit = coverage.whyPastLimit();
  if (pastLimit)
    return (
      <Page title="Machines" tools={<ListTools />}>
        <EmptyState title="There are too many machines to show">{pastLimit}</EmptyState>
      </Page>
    );
  const statuses = statusesOf(programme, coverage, now);
  return (
    <Page title="Machines" tools={<ListTools />}>
      {problem && <Note severity="error">{problem}</Note>}
      <ListNotes />
      {statuses.length > 0 && !coverage.hasList && !problem && (
        <Note severity="info">
          These are only the machines that the code creates or a schedule names. Load a machine list to find
          those that no schedule patches.
        </Note>
      )}
      {statuses.length > 0 ? (
        <Machines statuses={statuses} />
      ) : (
        <div className="machine-guide stack">
          <h3>Load a machine list to see which machines each window patches, and which have no schedule</h3>
          <QueryGuide />
        </div>
      )}
    </Page>
  );
}
