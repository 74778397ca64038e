import { spawnSync } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { limits } from '../../../shared/support/limits';
import { cliPath } from '../../support/cli';
import { codeIn, maintenanceBlock } from '../../support/code';
import { scratch } from '../../support/scratch';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const nested = `${'['.repeat(100_000)}${']'.repeat(100_000)}`;
const withLocals = (...lines) => ({
  'main.tf': `${maintenanceBlock({ time_zone: 'local.a0' })}locals {\n${lines.join('\n')}\n}\n`,
});
const calling = (...sources) => sources.map((each, n) => `module "m${n}" { source = "${each}" }\n`).join('');
const doubling = times(60, (n) => `a${n} = "\${local.a${n + 1}}\${local.a${n + 1}}"`);
const endless = maintenanceBlock({
  time_zone: '[for a in range(999) : [for b in range(999) : length(range(999))]]',
});

it.each([
  ['deep nesting', withLocals(`a0 = ${nested}`), {}, 'more than 400 levels deep, which is the limit'],
  [
    'a deep template',
    { 'a.json': `{ "contentVersion": "1", "resources": ${nested} }` },
    {},
    'limit of 400 levels',
  ],
  ['a string that doubles', withLocals(...doubling, 'a60 = "ab"'), {}, 'limit of 10,000,000 characters'],
  ['circular locals', withLocals('a0 = local.a1', 'a1 = local.a0'), {}, 'local.a0 depends on itself'],
  ['a module that calls itself', { 'main.tf': maintenanceBlock() + calling('./', './') }, {}, 'calls itself'],
  [
    'a long chain of modules, with a long chain of locals at the last that is read',
    {
      ...Object.fromEntries(times(60, (n) => [`m${n}/main.tf`, calling(`../m${n + 1}`)])),
      'm50/locals.tf': withLocals(...times(500, (n) => `a${n} = local.a${n + 1}`))['main.tf'],
      'm60/main.tf': maintenanceBlock(),
    },
    {},
    'limit of 50 modules inside each other',
  ],
  ['a link loop', { 'main.tf': maintenanceBlock() + calling('./a', './b') }, { a: '.', b: '.' }, 'is a loop'],
  ['a huge count', { 'main.tf': maintenanceBlock({}, { count: '1e12' }) }, {}, 'limit of 100,000 instances'],
  [
    'a huge count beside much code',
    { 'main.tf': maintenanceBlock({}, { count: '900000' }), 'long.tf': `#${'x'.repeat(10e6)}` },
    {},
    'limit of 100,000 instances',
  ],
  [
    'too many schedules',
    { 'main.tf': maintenanceBlock({}, { count: '20001' }) },
    {},
    'limit of 20,000 schedules',
  ],
  [
    'many dense files',
    Object.fromEntries(times(6, (n) => [`${n}.tfvars.json`, `{"a":[${'1,'.repeat(9e5)}1]}`])),
    {},
    'limit of 10,000,000 tokens',
  ],
  [
    'a string that is split into millions',
    withLocals('a0 = split("", local.a38)', ...doubling.slice(38), 'a60 = "ab"'),
    {},
    'limit of 5,000,000 items',
  ],
  [
    'endless work in many roots',
    Object.fromEntries(times(1000, (n) => [`${n}/main.tf`, endless])),
    {},
    'limit of 5,000,000 steps',
  ],
])('names %s, under a cap on memory and time', (_, files, links, message) => {
  const cwd = scratch(files);
  for (const [path, target] of Object.entries(links)) symlinkSync(target, join(cwd, path), 'dir');
  const args = ['--max-old-space-size=256', cliPath, 'check', '.'];
  const { signal, stdout, stderr } = spawnSync(process.execPath, args, {
    cwd,
    encoding: 'utf8',
    timeout: 120_000,
  });
  expect(signal).toBeNull();
  expect(stdout + stderr).toContain(message);
});

it('looks up each of 2,500 schedules in a map of 30,000 machines', () => {
  const machines = (n) => times(12, (m) => `/subscriptions/${'0'.repeat(100)}/vm-${n}-${m}`);
  const all = Object.fromEntries(times(2500, (n) => [`s${n}`, { zone: 'UTC', machines: machines(n) }]));
  const block = maintenanceBlock({ time_zone: 'lookup(var.all, each.key).zone' }, { for_each: 'var.all' });
  const { roots, schedules } = codeIn({
    'main.tf': `variable "all" {}${block}`,
    'terraform.tfvars.json': JSON.stringify({ all }),
  });
  expect(roots.flatMap(({ problems }) => problems)).toEqual([]);
  expect(schedules).toHaveLength(2500);
});

it('is documented with the figures that the code has', () => {
  const rows = readFileSync('docs/reference/limits.md', 'utf8').matchAll(/^\| .+ \| ([\d,]+) \|/gm);
  const inCode = Object.entries(limits).map(([name, limit]) =>
    name.endsWith('Bytes') ? limit / 2 ** 20 : limit,
  );
  expect(Array.from(rows, ([, figure]) => Number(figure.replaceAll(',', '')))).toEqual(inCode);
});
