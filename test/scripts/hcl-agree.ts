import { existsSync, readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { parse } from '@cdktn/hcl2json';
import { globSync } from 'tinyglobby';
import { groupBy } from '../../shared/support/collections';
import { parseHcl } from '../../shared/syntax/hcl/parse';
import { positionOf } from '../../shared/syntax/hcl/query';
import { compareWithHashiCorp } from '../support/hcl-agreement';

const paths = process.argv
  .slice(2)
  .flatMap((cwd) => globSync('**/*.{tf,tfvars,hcl,hcldec,t}', { cwd, absolute: true, dot: true }).sort());
if (paths.length === 0) {
  console.error('No HCL files were found. Usage: npm run hcl:agree -- FOLDER...');
  process.exit(2);
}
const texts = paths.map((path) => readFileSync(path, 'utf8'));

/** In HCL's conformance suite, `x.t` lists the errors in `x.hcl`. Those of a file that parses are not of syntax. */
async function positionChecks(path, index) {
  const expectations = path.replace(/\.hcl$/, '.t');
  const file = parseHcl(texts[index]);
  if (expectations === path || !existsSync(expectations) || file.problems.length === 0) return [];
  const { diagnostics } = await parse(expectations, readFileSync(expectations, 'utf8'));
  const theirs = (diagnostics?.[0].error ?? []).map(({ from, to }) =>
    [...from, ...to].map(({ line, column }) => ({ line, column })),
  );
  const ours = file.problems.map(({ start, end }) => [positionOf(file, start), positionOf(file, end)]);
  return [{ index, check: 'positions of errors', agrees: isDeepStrictEqual(ours, theirs), ours, theirs }];
}

const results = [
  ...(await compareWithHashiCorp(texts)),
  ...(await Promise.all(paths.map(positionChecks))).flat(),
];
for (const { index, check, ours, theirs } of results.filter(({ agrees }) => !agrees)) {
  console.log(
    `${paths[index]}: ${check}\n  ours:   ${JSON.stringify(ours)}\n  theirs: ${JSON.stringify(theirs)}`,
  );
  process.exitCode = 1;
}
console.log(`${paths.length} files`);
for (const [check, group] of groupBy(results, ({ check }) => check))
  console.log(`${group.filter(({ agrees }) => agrees).length} of ${group.length}: ${check}`);
