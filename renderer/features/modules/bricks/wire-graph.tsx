import type { ReactElement } from 'react';
import { namesOf } from '../../../../shared/modules/design/code';
import { rowsOf, wiresOf, type Wire } from '../../../../shared/modules/design/wires';
import { named, type Module } from '../../../../shared/modules/tree/module';
import { groupBy } from '../../../../shared/support/collections';
import { openCard } from '../../../store/views/module-view';

const box = { width: 132, height: 28, across: 148, down: 72 };
const longestLabel = 17;
const mostListed = 12;

const describe = ({ from, output, to, input }: Wire): string => `${from}.${output} → ${to}.${input}`;

/** Each Brick sits below those that feed it. The same wires are listed in words beneath. */
export function WireGraph({ module }: { readonly module: Module }): ReactElement {
  const wires = wiresOf(module);
  const rows = rowsOf(namesOf(module.calls), wires);
  const width = Math.max(...rows.map(({ length }) => length)) * box.across + box.across / 2;
  const height = (rows.length - 1) * box.down + box.height + 2;
  const places = new Map(
    rows.flatMap((row, depth) =>
      row.map(
        (name, index) =>
          [
            name,
            { x: width / 2 + (index - (row.length - 1) / 2) * box.across, y: depth * box.down + 1 },
          ] as const,
      ),
    ),
  );
  const curveOf = ({ from, to }: Wire): string => {
    const [a, b] = [places.get(from), places.get(to)];
    if (!a || !b) return '';
    const [top, bottom] = [a.y + box.height, b.y - 2];
    // A wire that passes a row swings out, so that it does not seem to touch the Bricks there.
    const swing = b.y - a.y === box.down ? 0 : box.across * 0.75;
    return `M${a.x} ${top} C${a.x + swing} ${top + 24} ${b.x + swing} ${bottom - 24} ${b.x} ${bottom}`;
  };
  return (
    <figure className="wire-graph" tabIndex={0} aria-label="How the Bricks are wired">
      <svg width={width} height={height} aria-hidden>
        <marker
          id="wire-arrow"
          viewBox="0 0 8 8"
          refX="7"
          refY="4"
          markerWidth="6"
          markerHeight="6"
          orient="auto"
        >
          <path d="M0 0 8 4 0 8z" />
        </marker>
        {Array.from(
          groupBy(wires, ({ from, to }) => `${from} ${to}`),
          ([key, bundle]) => (
            <path key={key} className="wire" d={curveOf(bundle[0])} markerEnd="url(#wire-arrow)">
              <title>{bundle.map(describe).join('\n')}</title>
            </path>
          ),
        )}
        {Array.from(places, ([name, { x, y }]) => (
          <g key={name} onClick={() => openCard(named(module.calls, name))}>
            <title>{name}</title>
            <rect x={x - box.width / 2} y={y} width={box.width} height={box.height} rx={5} />
            <text x={x} y={y + 18}>
              {name.length > longestLabel ? `${name.slice(0, longestLabel - 1)}…` : name}
            </text>
          </g>
        ))}
      </svg>
      <figcaption className="hint wrapping">
        {wires.slice(0, mostListed).map(describe).join('\n') ||
          'No Brick uses another’s output yet. Open one below, and choose an output for one of its inputs.'}
        {wires.length > mostListed && `\nand ${wires.length - mostListed} more`}
      </figcaption>
    </figure>
  );
}
