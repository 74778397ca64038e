import { deepStrictEqual } from 'node:assert/strict';
import { parseArgs } from 'node:util';
import fc from 'fast-check';
import { compareWithHashiCorp } from '../support/hcl-agreement';
import { mutatedFile, validFile } from '../support/hcl-generate';
import { properties } from '../support/hcl-properties';

const { values } = parseArgs({
  options: { minutes: { type: 'string', default: '3' }, seed: { type: 'string', default: '1' } },
});
const [minutes, firstSeed] = [Number(values.minutes), Number(values.seed)];
if (!(minutes > 0) || !Number.isInteger(firstSeed)) {
  console.error('Usage: npm run hcl:fuzz -- --minutes N --seed S');
  process.exit(2);
}

const numRuns = 500;
const anyFile = fc.oneof(validFile, mutatedFile, mutatedFile);
const disagreementsIn = async (texts) => (await compareWithHashiCorp(texts)).filter(({ agrees }) => !agrees);

/** Terraform is slow to start, so it gets a whole batch, and single files only to shrink one. */
async function checkAgreement(seed) {
  const [first] = await disagreementsIn(fc.sample(anyFile, { seed, numRuns }));
  if (!first) return;
  const agrees = fc.asyncProperty(anyFile, async (text) =>
    deepStrictEqual(await disagreementsIn([text]), []),
  );
  await fc.assert(agrees, { seed, numRuns, path: String(first.index), includeErrorInReport: true });
  throw new Error(`A disagreement shows only in a batch: ${JSON.stringify(first)}`);
}

const deadline = Date.now() + minutes * 60_000;
let seed = firstSeed;
try {
  for (; Date.now() < deadline; seed++) {
    for (const property of Object.values(properties))
      await fc.assert(property, { seed, numRuns, includeErrorInReport: true });
    await checkAgreement(seed);
  }
  console.log(`No failure in ${(seed - firstSeed) * numRuns} cases of each property and of agreement.`);
} catch (error) {
  console.error(`${error.message}\nTo repeat it, use --seed ${seed}.`);
  process.exitCode = 1;
}
