import { match, strictEqual } from 'node:assert';
import { patchwindow } from '../support/cli';
import { makeFolder, removeFolder } from '../support/folders';
import { crowdedEstateOf, estateOf, now } from './estates';
import { byTurns, runWithPeak, type Line } from './measure';

const size = [2500, 30_000] as const;
const work = '2,500 scopes that each take 30,000 machines';
const answering = [
  ['coverage'],
  ['check', '--json'],
  ...['ics', 'csv', 'html'].map((format) => ['calendar', '--format', format, '--to', '2027-04-05']),
];

/** Each is set beside the same command on an estate of that size whose scopes take a few machines each. */
export default async function crowded(): Promise<Line[]> {
  const folders = [estateOf(...size), crowdedEstateOf(...size), crowdedEstateOf(...size, true)].map((files) =>
    makeFolder(files),
  );
  const [usual, alike, varied] = folders;
  const run = (folder, args) => () => runWithPeak(folder, ...args, '.', '--now', now);
  const lines: Line[] = [];
  const add = (what, ours, peer, target, holds) =>
    lines.push({
      work: `${what}, ${work}`,
      ours: `${Math.round(ours.ms)} ms`,
      peer: `${Math.round(peer.ms)} ms with narrow scopes`,
      ratio: ours.ms / peer.ms,
      target,
      holds,
    });
  try {
    for (const [folder, args] of [
      [alike, ['coverage', '--json']],
      [varied, ['check', '--json']],
    ] as const) {
      const [ours, peer] = await byTurns(
        3,
        () => patchwindow(folder, [...args, '.', '--now', now]),
        run(usual, args),
      );
      for (const { status, stderr } of ours.results) {
        strictEqual(status, 2);
        match(stderr, /past the limit of [\d,]+/);
      }
      add(`${args.join(' ')} refuses`, ours, peer, 'within 2 s', ours.ms <= 2000);
    }
    for (const args of answering) {
      const [ours, peer] = await byTurns(1, run(alike, args), run(usual, args));
      add(
        args.slice(0, 3).join(' '),
        ours,
        peer,
        'at most 3, under 1000 MB',
        ours.ms <= 3 * peer.ms && ours.results[0].megabytes < 1000,
      );
    }
    return lines;
  } finally {
    folders.forEach(removeFolder);
  }
}
