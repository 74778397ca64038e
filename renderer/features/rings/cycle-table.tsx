import { useMemo, useState, type ReactElement } from 'react';
import type { Programme } from '../../../shared/programme/programme';
import { examplePlan } from '../../../shared/programme/rings/plan';
import { cycleRows, type CycleCell } from '../../../shared/programme/rings/summary';
import { describeAssumptions, describeSoak, labelOfBreach } from '../../../shared/programme/rings/wording';
import type { OperatingSystem } from '../../../shared/schedule/services';
import { unique } from '../../../shared/support/collections';
import { counted } from '../../../shared/support/words';
import { patchTuesday, wallTimeOf, type Instant } from '../../../shared/time/calendar';
import { formatInZone, formatMonth, formatWallTime } from '../../../shared/time/format';
import { Chips, choicesOf, Dropdown } from '../../components/choices';
import { EmptyState } from '../../components/empty-state';
import { RingMark } from '../../components/ring-mark';
import { SeverityIcon } from '../../components/severity-icon';
import { useUi } from '../../store/ui';

const lengths = [12, 24, 36].map((value) => ({ value, label: `Next ${value} cycles` }));

function TurnCell({ cell, now }: { readonly cell: CycleCell; readonly now: Instant }): ReactElement {
  const {
    starts: [first],
    lead,
    breach,
    isOmitted,
  } = cell;
  if (!first) return <td className="muted">{isOmitted ? 'Skipped or frozen' : 'No run'}</td>;
  const details = [first.at < now && 'has started', lead && describeSoak(first, lead)].filter(Boolean);
  return (
    <td className={breach ? 'ring-breach' : undefined} title={(breach ?? first).member.schedule.name}>
      <div>{formatInZone(first.at, first.zone, 'ccc d LLL HH:mm')}</div>
      <div className="small ring-soak">{details.join(', ')}</div>
      <div className="small ring-soak wrapping">{describeAssumptions(cell.assumptions)}</div>
      {breach && (
        <strong className="row small">
          <SeverityIcon severity="warning" />
          <span className="ring-breach-label">{labelOfBreach(breach)}</span>
        </strong>
      )}
    </td>
  );
}

export function CycleTable({ programme }: { readonly programme: Programme }): ReactElement {
  const now = useUi((state) => state.now);
  const [count, setCount] = useState(12);
  const [wanted, setWanted] = useState<OperatingSystem | null>(null);
  const all = useMemo(() => cycleRows(programme, now, count), [programme, now, count]);
  const systems = unique(all.map((row) => row.os));
  const os = systems.find((each) => each === wanted) ?? systems[0];
  const rows = all.filter((row) => row.os === os);
  if (!rows[0])
    return (
      <EmptyState title="No ring has a coming window">
        Choose “Build rings…” to make schedules from “{examplePlan}”, or add rings and put your schedules in
        them.
      </EmptyState>
    );
  const labelOf = (system: OperatingSystem): string => {
    const broken = all.filter((row) => row.os === system && row.cells.some(({ breach }) => breach)).length;
    return broken > 0 ? `${system} (${counted(broken, 'cycle')} to fix)` : system;
  };
  return (
    <div className="stack tight">
      <div className="row">
        <h3 title="A patch cycle runs from one Patch Tuesday to the next. The table shows each ring’s first window in it.">
          Patch cycles
        </h3>
        <Chips choices={choicesOf(systems, labelOf)} chosen={[os]} onToggle={setWanted} />
        <span className="spacer" />
        <Dropdown label="Cycles shown" choices={lengths} value={count} onChange={setCount} />
      </div>
      <table className="data-table ring-cycles" aria-label={`Each ring’s first start, on ${os}`}>
        <thead>
          <tr>
            <th scope="col">Cycle</th>
            {rows[0].cells.map(({ ring, index }) => (
              <th key={ring} scope="col">
                <RingMark index={index} /> {ring}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ month, cells }) => (
            <tr key={month}>
              <th scope="row">
                {formatMonth(month, 'LLL yyyy')}
                <div className="hint">from {formatWallTime(wallTimeOf(patchTuesday(month)), 'ccc d')}</div>
              </th>
              {cells.map((cell) => (
                <TurnCell key={cell.ring} cell={cell} now={now} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
