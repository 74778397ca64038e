import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { evaluate } from '../../shared/evaluate/terraform/evaluate';
import { builtIns } from '../../shared/evaluate/terraform/functions/all';
import { encodeJson } from '../../shared/evaluate/terraform/functions/json';
import { gapIn } from '../../shared/evaluate/terraform/value';
import { lacks } from '../support/needs';
import { rigForTest } from '../support/rig';
import { scratch } from '../support/scratch';
import { expressionOf } from '../unit/shared/evaluate/support';

const suite = 'the evaluator beside real Terraform';

const casesIn = (name) =>
  readFileSync(new URL(`evaluate-cases/${name}.txt`, import.meta.url), 'utf8')
    .split(/\r?\n| ¦ /)
    .filter((line) => line !== '' && !line.startsWith('#'));

/** As `terraform output -json` writes a type. */
function typeAsJson(type) {
  if (type.kind === 'tuple') return ['tuple', type.items.map(typeAsJson)];
  if (type.kind === 'object')
    return [
      'object',
      Object.fromEntries([...type.attributes].map(([name, each]) => [name, typeAsJson(each.type)])),
    ];
  if (type.element) return [type.kind, typeAsJson(type.element)];
  return type.kind === 'any' ? 'dynamic' : type.kind;
}

function ours(code) {
  const { value, failure } = evaluate(expressionOf(code));
  if (failure) return 'fails';
  return gapIn(value)?.reason ?? { json: encodeJson(value), type: typeAsJson(value.type) };
}

async function terraforms(codes) {
  const { run } = await rigForTest();
  const results = codes.map((code) => `try([for v in [${code}] : [jsonencode(v), v]][0], "fails"),\n`);
  const folder = scratch({
    'main.tf': `output "all" {\nsensitive = true\nvalue = [\n${results.join('')}]\n}\n`,
  });
  await run(folder, 'terraform', 'apply', '-auto-approve');
  const { type, value } = JSON.parse(await run(folder, 'terraform', 'output', '-json')).all;
  return value.map((result, index) =>
    result === 'fails' ? result : { json: result[0], type: type[1][index][1][1] },
  );
}

describe.skipIf(lacks(suite, 'terraform'))(suite, () => {
  it.each(['language', 'functions'])(
    'gives the same value, type or failure for each case in %s',
    async (name) => {
      const codes = casesIn(name);
      const theirs = await terraforms(codes);
      for (const [index, code] of codes.entries()) expect.soft(ours(code), code).toEqual(theirs[index]);
    },
  );

  it('has a case for every function', () => {
    const called = new Set(
      casesIn('functions')
        .join(' ')
        .match(/\w+(?=\()/g),
    );
    expect([...builtIns.keys()].filter((name) => !called.has(name))).toEqual([]);
  });
});
