import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { loadSource } from '../../main/cli/source';
import { maintenanceBlock } from '../support/code';
import { lacks } from '../support/needs';
import { rigForTest } from '../support/rig';
import { scratch } from '../support/scratch';

const suite = 'files that code reads, beside terraform console';

const patterns = [
  '*',
  '*.yaml',
  '**',
  '**/*.yaml',
  '*/*.y{a,}ml',
  '{eu,us}/*',
  '{eu,us/east}/*',
  '?.yaml',
  '[a-b].*',
  '[^a]*',
  'eu/a.yaml',
  'none/*',
  '../*.tf',
  'us/**',
  '[',
  'x\\\\+y*',
];
const codes = [
  ...patterns.map((pattern) => `fileset("\${path.module}/data", "${pattern}")`),
  'fileset("missing", "*")',
  '[for name in ["a.yaml", "z.yaml", "none/a.yaml"] : fileexists("data/${name}")]',
  'file("data/z.yaml")',
  'filebase64("data/a.yaml")',
  '{ for path in fileset(path.module, "data/**/*.yaml") : basename(path) => yamldecode(file(path))... }',
];
const all = `jsonencode([${codes.map((code) => `try(${code}, "fails")`).join(', ')}])`;

describe.skipIf(lacks(suite, 'terraform'))(suite, () => {
  it('are the same', async () => {
    const names = ['a.yaml', 'b.yml', '.c.yaml', 'x+y.txt', 'eu/a.yaml', 'eu/b.yml', 'us/east/c.yaml'];
    const folder = scratch({
      ...Object.fromEntries(names.map((name) => [`data/${name}`, `née: ${name}\n`])),
      'main.tf': `locals {\n  all = ${all}\n}\noutput "all" { value = local.all }\n`,
      'other.tf': '',
    });
    symlinkSync('eu', join(folder, 'data/linked'), 'dir');
    const { run } = await rigForTest();
    await run(folder, 'terraform', 'apply', '-auto-approve');
    const theirs = JSON.parse(await run(folder, 'terraform', 'output', '-raw', 'all'));

    writeFileSync(join(folder, 'other.tf'), maintenanceBlock({}, { tags: '{ all = local.all }' }));
    const [{ resource }] = (await loadSource(folder, {})).inCode.schedules;
    const ours = JSON.parse(resource.body.tags.all);
    for (const [index, code] of codes.entries()) expect.soft(ours[index], code).toEqual(theirs[index]);
  });
});
