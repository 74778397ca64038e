import { useRef, type ReactElement } from 'react';
import { nameSchedules } from '../../../shared/programme/coverage/words';
import { formatInZone } from '../../../shared/time/format';
import { useVirtualRows } from '../../components/virtual-rows';
import { StateMark, type MachineRow } from './state-mark';

const rowHeight = 30;
const headings = ['Machine', 'State', 'Next window', 'Schedules', 'OS', 'Resource group'];

interface Props {
  readonly rows: readonly MachineRow[];
  readonly chosen: MachineRow | undefined;
  readonly onChoose: (status: MachineRow) => void;
}

function Cells({ status }: { readonly status: MachineRow }): ReactElement {
  const { machine, next, members } = status;
  const texts = [
    next ? formatInZone(next.start, next.zone) : '–',
    nameSchedules(members) || '–',
    machine.os ?? '?',
    machine.resourceGroup ?? '?',
  ];
  return (
    <>
      <span role="rowheader" title={machine.name}>
        {machine.name}
        {machine.source === 'code' && <span className="muted small"> in code</span>}
      </span>
      <span role="gridcell">
        <StateMark status={status} />
      </span>
      {texts.map((text, column) => (
        <span key={column} role="gridcell" title={text}>
          {text}
        </span>
      ))}
    </>
  );
}

export function MachineTable({ rows, chosen, onChoose }: Props): ReactElement {
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualRows(scroller, { count: rows.length, rowHeight, headingHeight: rowHeight });
  const items = virtualizer.getVirtualItems();
  const at = chosen ? rows.indexOf(chosen) : -1;
  const moves: Readonly<Record<string, number>> = {
    ArrowDown: at + 1,
    ArrowUp: at - 1,
    PageDown: at + 20,
    PageUp: at - 20,
    Home: 0,
    End: rows.length,
  };
  return (
    <div
      ref={scroller}
      className="machine-table"
      role="grid"
      aria-label="Machines"
      aria-rowcount={rows.length + 1}
      aria-activedescendant={items.some(({ index }) => index === at) ? `machine-${at}` : undefined}
      tabIndex={0}
      onKeyDown={(event) => {
        const index = Math.max(0, Math.min(rows.length - 1, moves[event.key] ?? NaN));
        const status = rows[index];
        if (!status) return;
        event.preventDefault();
        onChoose(status);
        virtualizer.scrollToIndex(index);
      }}
    >
      <div role="row" aria-rowindex={1} className="machine-row machine-headings">
        {headings.map((heading) => (
          <span key={heading} role="columnheader">
            {heading}
          </span>
        ))}
      </div>
      <div role="rowgroup" style={{ height: virtualizer.getTotalSize() }}>
        {items.map(({ index, start }) => {
          const status = rows[index];
          return (
            status && (
              <div
                key={index}
                id={`machine-${index}`}
                role="row"
                aria-rowindex={index + 2}
                aria-selected={index === at}
                className="machine-row"
                style={{ top: start }}
                onClick={() => onChoose(status)}
              >
                <Cells status={status} />
              </div>
            )
          );
        })}
      </div>
    </div>
  );
}
