import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { combineTables, isBuiltIn } from '../../build/built-in-types';
import builtIn from '../../shared/modules/azapi/built-in-types.json';
import { setIgnoredPaths } from '../../shared/modules/azapi/ignore';
import { readTypeTable } from '../../shared/modules/azapi/type-table';
import { lintTree } from '../../shared/modules/lint/lint';
import { perform } from '../../shared/modules/tree/editor';
import { filesOf } from '../support/core';
import { lacks, tools } from '../support/needs';
import { everything } from '../support/projects';
import { rigForTest } from '../support/rig';
import { scratch } from '../support/scratch';
import { allRules, textsOf, treeOf } from '../unit/shared/modules/lint/linting';

it.each(['azapi', 'terraform'])('the %s export gives no azapi finding', (format) => {
  const tree = treeOf(Object.fromEntries(filesOf(everything({ arc: true }), format)), 'patching');
  expect(lintTree(tree, allRules).filter(({ code }) => code.startsWith('azapi'))).toEqual([]);
});

const types = 'the built-in azapi types';
describe.skipIf(lacks(types, 'azureData'))(types, () => {
  it("agree with Microsoft's files", () => {
    const folder = join(tools.azureData, 'type-flags');
    const tables = readdirSync(folder).map((name) =>
      readTypeTable(readFileSync(join(folder, name), 'utf8'), name),
    );
    const expected = combineTables(tables, isBuiltIn);
    expect(Object.keys(expected.resources)).toContain('microsoft.app/jobs@2023-05-01');
    expect(combineTables([builtIn], (type) => type in expected.resources)).toEqual(expected);
  });
});

const ignoring = 'the 2.x form of ignored paths';
describe.skipIf(lacks(ignoring, 'terraform'))(ignoring, () => {
  it('makes Terraform ignore those paths and no others', async () => {
    const { run } = await rigForTest();
    const code = `variable "n" {}
resource "azapi_resource" "job" {
  body = jsonencode({ list = [{ a = var.n, b = var.n }], "x-y" = var.n, z = var.n })
}
`;
    const change = setIgnoredPaths('.', 'azapi_resource.job', ['list.0.a', 'x-y'], '2.x', []);
    const written = textsOf(perform(treeOf(code), change))['main.tf'];
    const folder = scratch({
      'main.tf': written.replace('azapi_resource', 'terraform_data').replaceAll('body', 'input'),
    });
    await run(folder, 'terraform', 'apply', '-auto-approve', '-var=n=old');
    await run(folder, 'terraform', 'plan', '-out=plan', '-var=n=new');
    const plan = JSON.parse(await run(folder, 'terraform', 'show', '-json', 'plan'));
    expect(plan.resource_changes[0].change.after.input).toEqual({
      list: [{ a: 'old', b: 'new' }],
      'x-y': 'old',
      z: 'new',
    });
  });
});
