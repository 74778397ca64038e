// One edit of every schedule in the user's own code, against a check of the same code.
import { equal } from 'node:assert';
import { makeFolder, readFiles, removeFolder, writeFiles } from '../support/folders';
import { now } from './estates';
import { asBlocks, asMap } from './in-code';
import { byTurns, median, runWithPeak, type Line } from './measure';

const mostTimes = 3;
const mostMegabytes = 500;

async function compare(shape, count, files): Promise<Line> {
  const folder = makeFolder(files);
  const wanted = Object.values<string>(files).map((text) => text.replaceAll('"IfRequired"', '"Never"'));
  try {
    const [, check, set] = await byTurns(
      3,
      () => writeFiles(folder, files),
      () => runWithPeak(folder, 'check', '.', '--now', now),
      () => runWithPeak(folder, 'set', '.', '*', 'reboot=Never', '--now', now),
    );
    const written = readFiles(folder);
    equal(
      Object.keys(files)
        .map((path) => written[path])
        .join(),
      wanted.join(),
    );
    const megabytes = median(set.results.map((result) => result.megabytes));
    return {
      work: `set '*' reboot=Never, ${count} schedules as ${shape}`,
      ours: `${Math.round(set.ms)} ms, ${Math.round(megabytes)} MB`,
      peer: `check ${Math.round(check.ms)} ms`,
      ratio: set.ms / check.ms,
      target: `at most ${mostTimes} times as long, under ${mostMegabytes} MB`,
      holds: set.ms <= mostTimes * check.ms && megabytes < mostMegabytes,
    };
  } finally {
    removeFolder(folder);
  }
}

export default async function measure(): Promise<Line[]> {
  const lines = [];
  for (const count of [250, 2500])
    lines.push(await compare('blocks', count, asBlocks(count)), await compare('a map', count, asMap(count)));
  return lines;
}
