import { deepStrictEqual, ok } from 'node:assert';
import { readFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import { parseHcl } from '../../shared/syntax/hcl/parse';
import { hcl2json, jsonChecks } from '../support/hcl-agreement';
import { byTurns, type Line } from './measure';

const given = process.env.PATCHWINDOW_BENCH_MODULES;
const folders = given ? [given] : ['shared/export/terraform/bricks', 'test/fixtures'];
/** Less is over before either side has warmed up, so a small set is gone through several times. */
const leastBytes = 2e6;

export default async function hcl(): Promise<Line[]> {
  const paths = folders.flatMap((cwd) => globSync('**/*.tf', { cwd, absolute: true }));
  ok(paths.length > 0, `There is no .tf file in ${folders.join(' or ')}.`);
  const files = paths.map((path) => readFileSync(path, 'utf8'));
  const bytes = Buffer.byteLength(files.join(''));
  const repeats = Math.ceil(leastBytes / bytes);
  const texts = Array.from({ length: repeats }, () => files).flat();

  // Only the last round's answers are kept, as a program that reads a tree would keep them.
  let parsed, converted;
  const [ours, theirs] = await byTurns(
    3,
    () => void (parsed = texts.map((text) => parseHcl(text))),
    async () => {
      converted = [];
      for (const text of texts) converted.push(await hcl2json(text));
    },
  );
  for (const [index, path] of paths.entries())
    for (const [check, found, expected] of jsonChecks(parsed[index], converted[index]))
      deepStrictEqual(found, expected, `${path}: ${check}`);

  const speedOf = ({ ms }) => `${((bytes * repeats) / 1000 / ms).toFixed(2)} MB/s`;
  const ratio = theirs.ms / ours.ms;
  return [
    {
      work: `HCL parsing, ${paths.length} files of ${given ? 'PATCHWINDOW_BENCH_MODULES' : 'our own Bricks and fixtures'}`,
      ours: speedOf(ours),
      peer: `@cdktn/hcl2json ${speedOf(theirs)}`,
      ratio,
      target: 'at least 10',
      holds: ratio >= 10,
    },
  ];
}
