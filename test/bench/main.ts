// Runs the benchmarks that are named, or all, and prints one table. docs/contributing/benchmarks.md gives the methods.
import { cpus, loadavg, totalmem, type } from 'node:os';
import type { Line } from './measure';

const benchmarks = [
  'runs',
  'hcl',
  'lint',
  'check',
  'set',
  'keystroke',
  'keystroke-in-code',
  'start',
  'scale',
  'crowded',
  'files',
];

function tableOf(lines: readonly Line[]) {
  const rows = [
    ['Work', 'Ours', 'Peer', 'Ratio', 'Target', 'Holds'],
    ...lines.map(({ work, ours, peer, ratio, target, holds }) => [
      work,
      ours,
      peer,
      ratio.toFixed(2),
      target,
      holds ? 'yes' : 'NO',
    ]),
  ];
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return rows
    .toSpliced(
      1,
      0,
      widths.map((width) => '-'.repeat(width)),
    )
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`)
    .join('\n');
}

const named = process.argv.slice(2);
const stranger = named.find((name) => !benchmarks.includes(name));
if (stranger) {
  console.error(`There is no benchmark "${stranger}". Choose from ${benchmarks.join(', ')}.`);
  process.exit(2);
}

const machine = `${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GB, ${type()}, Node ${process.versions.node}, load ${loadavg()[0].toFixed(1)} at the start`;
const lines: Line[] = [];
for (const name of named.length > 0 ? named : benchmarks) {
  console.error(`Measuring ${name}`);
  try {
    const { default: measure } = await import(`./${name}.ts`);
    lines.push(...(await measure()));
  } catch (error) {
    // The other figures took minutes, and are still worth printing.
    console.error(error);
    process.exitCode = 1;
  }
}
console.log(`${tableOf(lines)}\n\n${machine}`);
