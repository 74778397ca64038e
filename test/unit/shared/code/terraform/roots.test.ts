import { describe, expect, it } from 'vitest';
import { foundIn, job, rootsOf, shown } from '../../../../support/terraform-code';

const call = (source, rest = '', name = 'm') => `module "${name}" {\nsource = "${source}"\n${rest}\n}\n`;
const problemsOf = (files) =>
  rootsOf(files).flatMap(({ problems }) =>
    problems.map(({ message, place }) => `${place.file}:${place.line} ${message}`),
  );
const bodiesOf = (files) => foundIn(files).map(({ body }) => shown(body));

describe('roots', () => {
  const files = {
    'envs/dev/main.tf': call('../../modules/job'),
    'envs/dev/terraform.tfvars': '',
    'envs/dev/large.tfvars': '',
    'envs/dev/vars/small.tfvars': '',
    'envs/common.tfvars': '',
    'envs/prod/main.tf': call('../../modules/job'),
    'envs/prod/prod.tfvars': '',
    'envs/prod/.terraform/modules/old/main.tf': job(''),
    'modules/job/main.tf': job(''),
  };

  it.each([
    [undefined, ['envs/dev', 'envs/prod']],
    ['envs/prod', ['envs/prod']],
    ['modules/job/main.tf', ['modules/job']],
    ['envs/dev/azuredeploy.json', []],
  ])('with only = %s are %j', (only, paths) => {
    expect(rootsOf(files, { only }).map(({ path }) => path)).toEqual(paths);
  });

  it('reads a chosen var-file after those that Terraform loads by itself', () => {
    const large = { 'envs/dev/large.tfvars': 'size = 2', 'envs/dev/variables.tf': 'variable "size" {}' };
    const [dev, prod] = rootsOf({ ...files, ...large }, { varFiles: ['envs/dev/large.tfvars'] });
    expect([dev.varFiles, prod.varFiles]).toEqual([
      ['envs/dev/terraform.tfvars', 'envs/dev/large.tfvars'],
      ['envs/prod/prod.tfvars'],
    ]);
  });

  it('works out nothing that no wanted resource needs', () => {
    const asked = [];
    const main = `${call('./m', 'used = 1\nspare = file("a.txt")')}resource "other" "b" { x = file("b.txt") }`;
    const inner = `variable "used" {}\nvariable "spare" {}\n${job('x = var.used')}`;
    expect(foundIn({ 'main.tf': main, 'm/main.tf': inner }, { asked })[0].body).toEqual({ x: 1 });
    expect(asked).toEqual(['main.tf', 'm/main.tf']);
  });

  it('reads a downloaded module, and finds its call with or without it', () => {
    const main = { 'main.tf': call('acme/job/azurerm', 'version = "1.0"\nat = "03:00"') };
    const downloads = {
      '.terraform/modules/modules.json':
        '{"Modules":[{"Key":"","Source":"","Dir":"."},{"Key":"m","Source":"host.example/acme/job/azurerm","Dir":".terraform/modules/m"}]}',
      '.terraform/modules/m/main.tf': `variable "at" {}\n${job('x = var.at')}`,
    };
    expect(foundIn(main)).toMatchObject([
      { kind: 'module', type: 'acme/job/azurerm', address: 'module.m', body: { at: '03:00' } },
    ]);
    const [outer, inner] = foundIn({ ...main, ...downloads });
    expect(inner).toMatchObject({ address: 'module.m.azurerm_job.a', body: { x: '03:00' } });
    expect(inner.parent).toBe(outer);
  });

  it.each([
    [
      'acme/other/azurerm',
      'version = "~> 1.2"',
      { Source: 'host.example/acme/other/azurerm', Version: '1.4.0' },
      1,
    ],
    [
      'acme/other/azurerm',
      'version = "~> 2.0"',
      { Source: 'host.example/acme/other/azurerm', Version: '1.4.0' },
      0,
    ],
    ['acme/newer/azurerm', '', { Source: 'host.example/acme/other/azurerm', Version: '1.4.0' }, 0],
    ['github.com/acme/jobs?ref=v1', '', { Source: 'git::https://github.com/acme/jobs.git?ref=v1' }, 1],
    ['github.com/acme/jobs?ref=v2', '', { Source: 'git::https://github.com/acme/jobs.git?ref=v1' }, 0],
  ])('reads the download for %s %s only if it is current', (source, version, download, count) => {
    const files = {
      'main.tf': call(source, version),
      '.terraform/modules/modules.json': JSON.stringify({
        Modules: [{ Key: 'm', Dir: '.terraform/modules/m', ...download }],
      }),
      '.terraform/modules/m/main.tf': job(''),
    };
    expect([foundIn(files).length, problemsOf(files).length]).toEqual([count, 1 - count]);
  });

  it('gives one instance with a doubt where their number is unknown', () => {
    const resources = foundIn({
      'main.tf': `variable "rings" {}\n${call('./m', 'for_each = var.rings\nname = "mc-${each.key}"')}`,
      'm/main.tf': `variable "name" {}\n${job('name = var.name\nat = "03:00"\ndynamic "b" {\nfor_each = split(",", var.name)\ncontent {}\n}')}`,
    });
    expect(resources.map(({ address, doubt, body }) => [address, shown(doubt), shown(body)])).toEqual([
      ['module.m.azurerm_job.a', '<rings>', { name: 'mc-<rings>', at: '03:00', b: '<rings>' }],
    ]);
  });

  it.each([
    ['[start, window[0].at, tags["a"]]', ['start', 'window.0.at', 'tags.a']],
    ['all', ['all']],
    ['["start", "*"]', ['start', 'all']],
  ])('reads ignore_changes = %s', (code, paths) => {
    const [resource] = foundIn({ 'main.tf': job(`lifecycle {\nignore_changes = ${code}\n}`) });
    expect([resource.ignoredChanges, resource.body]).toEqual([paths, {}]);
  });

  it('reads blocks in JSON, with their lines', () => {
    const body = {
      tags: { a: 'b' },
      window: { at: '${"0"}3:00' },
      dynamic: { day: { for_each: [1], content: { n: '${day.value}' } } },
    };
    const [resource] = foundIn({
      'main.tf.json': `\ufeff${JSON.stringify({ resource: { azurerm_job: { a: body } } }, null, 1)}`,
    });
    expect(resource.body).toEqual({ tags: { a: 'b' }, window: [{ at: '03:00' }], day: [{ n: 1 }] });
    expect([resource.placeOf([]).line, resource.placeOf(['window', 0, 'at']).line]).toEqual([4, 9]);
  });
});

describe('faults', () => {
  it('in one file hide nothing in another', () => {
    const files = {
      'a.tf': 'resource "x" {{',
      'b.tf': null,
      'c.tf.json': '{\n"a": }',
      'main.tf': job('x = 1'),
    };
    expect(bodiesOf(files)).toEqual([{ x: 1 }]);
    expect(problemsOf(files).map((each) => each.split(' ')[0])).toEqual(['a.tf:1', 'b.tf:1', 'c.tf.json:2']);
  });

  it.each([
    ['an argument', { 'main.tf': job('  x = 2 2\n  y = 1') }, { x: '<other>', y: 1 }],
    [
      'a var-file',
      { 'main.tf': `variable "x" { default = 1 }\n${job('x = var.x')}`, 'terraform.tfvars': 'x = 2 2\n' },
      { x: '<other>' },
    ],
    [
      'a JSON var-file',
      { 'main.tf': `variable "x" { default = 1 }\n${job('x = var.x')}`, 'terraform.tfvars.json': '{"x": 2' },
      { x: '<x>' },
    ],
  ])('in %s make it unknown rather than absent', (_, files, body) => {
    expect(bodiesOf(files)).toEqual([body]);
    expect(problemsOf(files)).toHaveLength(1);
  });

  const chain = (length, link) => Array.from({ length }, (_, index) => link(index)).join('\n');
  const fanOut = Object.fromEntries(
    Array.from({ length: 30 }, (_, n) => [
      `m${n}/main.tf`,
      call(`../m${n + 1}`) + call(`../m${n + 1}`, '', 'n'),
    ]),
  );

  it.each([
    [
      'a missing module',
      { 'main.tf': call('../elsewhere') },
      /main.tf:1 The code of "..\/elsewhere" is not in the open folder/,
    ],
    [
      'a cycle of locals',
      { 'main.tf': `locals {\na = local.b\nb = local.a\n}\n${job('x = local.a')}` },
      /local.a depends on itself/,
    ],
    [
      'a cycle of resources',
      { 'main.tf': job('x = azurerm_job.b.x') + job('x = azurerm_job.a.x', 'b') },
      /depends on itself/,
    ],
    ['a count of itself', { 'main.tf': job('count = length(azurerm_job.a)') }, /depends on itself/],
    ['a module that calls itself', { 'main.tf': call('./') + job('') }, /calls itself/],
    [
      'modules that call each other',
      { 'a/main.tf': call('../b') + job(''), 'b/main.tf': call('../a') },
      /calls itself/,
    ],
    [
      'a template that renders itself',
      { 'main.tf': job('x = templatefile("t", {})'), t: '${templatefile("t", {})}' },
      /limit of 400 levels/,
    ],
    ['a huge count', { 'main.tf': job('count = 1e12') }, /limit of 100,000 instances/],
    ['modules that double', { ...fanOut, 'm30/main.tf': job('') }, /limit of 100,000 instances/],
    [
      'a long chain',
      { 'main.tf': `locals {\n${chain(5000, (n) => `a${n} = local.a${n + 1}`)}\n}\n${job('x = local.a0')}` },
      /limit of 400 levels/,
    ],
    [
      'a long chain of resources',
      {
        'main.tf': `${job('x = other.r0.x')}${chain(2000, (n) => `resource "other" "r${n}" { x = other.r${n + 1}.x }`)}`,
      },
      /limit of 400 levels/,
    ],
    [
      'a string that doubles',
      {
        'main.tf': `variable "v" {}\nlocals {\na0 = var.v\n${chain(40, (n) => `a${n + 1} = "\${local.a${n}}\${local.a${n}}"`)}\n}\n${job('x = local.a40')}`,
      },
      /limit of 10,000,000 characters/,
    ],
    ['a repeated resource', { 'a.tf': job(''), 'b.tf': job('') }, /b.tf:1 azurerm_job.a is declared twice/],
  ])('such as %s are named', (_, files, message) => {
    expect(problemsOf(files).join('\n')).toMatch(message);
  });
});
