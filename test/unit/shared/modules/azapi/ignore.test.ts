import { expect, it } from 'vitest';
import { bodyPathsOf, ignoredPathsOf, setIgnoredPaths } from '../../../../../shared/modules/azapi/ignore';
import { azapiLineOf } from '../../../../../shared/modules/azapi/resource';
import { perform } from '../../../../../shared/modules/tree/editor';
import { textsOf, treeOf } from '../lint/linting';
import { encodedBody, job, lifecycle, plainBody, requiring } from './jobs';

const ask = (question, code) => {
  const module = treeOf(code).at('.');
  return question(module, module.resources[0]);
};
const set = (code, paths, line) =>
  textsOf(perform(treeOf(code), setIgnoredPaths('.', 'azapi_resource.job', paths, line, [])))['main.tf'];

it.each([
  ['1.10.0', plainBody, '1.x'],
  ['~> 1.13', plainBody, '1.x'],
  ['>= 1.9, < 2', plainBody, '1.x'],
  ['~>2.0.1', encodedBody, '2.x'],
  ['2.0.0-beta', encodedBody, '2.x'],
  ['>= 2.1, != 2.2.0', encodedBody, '2.x'],
  ['>= 1.9', encodedBody, '1.x'],
  ['>= 1.9', plainBody, '2.x'],
  ['nonsense', 'file("job.json")', '1.x'],
])('azapi %s with %s is %s', (version, body, line) =>
  expect(ask(azapiLineOf, requiring(version) + job(body)).line).toBe(line),
);

it('offers list items on 2.x alone, and whatever is ignored already', () => {
  const body = '{ a-b = 1, a = { list = [{ x = 1 }], made = [for n in var.n : { x = n }], (var.key) = 1 } }';
  const code = job(body, lifecycle('[tags, body.a["gone"]]'));
  expect(ask(bodyPathsOf, code)).toEqual([
    'a',
    'a.gone',
    'a.list',
    'a.list.0',
    'a.list.0.x',
    'a.made',
    'a-b',
  ]);
  expect(ask(bodyPathsOf, requiring('1.15.0') + code)).toEqual(['a', 'a.gone', 'a.list', 'a.made', 'a-b']);
});

const containers = 'properties.template.containers';

it.each([
  [
    'names the list under a path',
    job(encodedBody),
    ['properties.template'],
    '1.x',
    job(encodedBody, '').replace(
      /\n}\n$/,
      `\n  ignore_body_changes = ["properties.template", "${containers}"]\n}\n`,
    ),
  ],
  [
    'stops at a list',
    job(encodedBody, 'ignore_body_changes = []'),
    [`${containers}.0.name`],
    '1.x',
    job(encodedBody, `ignore_body_changes = ["${containers}"]`),
  ],
  [
    'drops all',
    job(encodedBody, `ignore_body_changes = ["a"]\n\n${lifecycle('all')}`),
    ['b'],
    '1.x',
    job(encodedBody, 'ignore_body_changes = ["b"]'),
  ],
  [
    'keeps comments and other ignores',
    job(plainBody, `ignore_body_changes = [\n"a", # Policy\n"b",\n]\n\n${lifecycle('[body.c, tags]')}`),
    ['a', 'c'],
    '1.x',
    job(plainBody, `ignore_body_changes = [\n"a", # Policy\n"c",\n]\n\n${lifecycle('[tags]')}`),
  ],
  [
    'makes the body an object',
    job(encodedBody, 'ignore_body_changes = ["a"]'),
    [`${containers}.0.name`],
    '2.x',
    job(plainBody, lifecycle(`[body.${containers}[0].name]`)),
  ],
  [
    'keeps a comment in jsonencode',
    job('jsonencode( # Why\n{ a = 1 })'),
    ['a'],
    '2.x',
    job('( # Why\n{ a = 1 })', lifecycle('[body.a]')),
  ],
  [
    'decodes other text',
    job('file("a.json")'),
    ['a'],
    '2.x',
    job('jsondecode(file("a.json"))', lifecycle('[body.a]')),
  ],
  [
    'decodes a heredoc',
    job('<<J\n{}\nJ'),
    ['a'],
    '2.x',
    job('jsondecode(<<J\n{}\nJ\n)', lifecycle('[body.a]')),
  ],
  [
    'replaces all',
    job(plainBody, lifecycle('all')),
    ['a', 'b'],
    '2.x',
    job(plainBody, lifecycle('[body.a, body.b]')),
  ],
  [
    'keeps other ignores',
    job(plainBody, lifecycle('[tags, body.a]')),
    ['b'],
    '2.x',
    job(plainBody, lifecycle('[tags, body.b]')),
  ],
  ['leaves no empty block', job(plainBody, lifecycle('[body.a]')), [], '2.x', job(plainBody)],
  [
    'leaves computed paths',
    job(plainBody, 'ignore_body_changes = var.paths'),
    [],
    '2.x',
    job(plainBody, 'ignore_body_changes = var.paths'),
  ],
])('setting ignored paths %s', (_, before, paths, line, after) => {
  const squeezed = (text) => text.replace(/ +/g, ' ');
  const result = set(before, paths, line);
  expect(squeezed(result)).toBe(squeezed(after));
  expect(set(result, ignoredPathsOf(treeOf(result).at('.').resources[0]), line)).toBe(result);
});

it('does not overwrite computed paths on 1.x', () =>
  expect(() => set(job(encodedBody, 'ignore_body_changes = var.paths'), ['a'], '1.x')).toThrow(
    'is computed',
  ));

it('refuses a key for which Terraform would ignore the whole parent', () => {
  const code = job('{ a = { "odata.type" = 1 } }');
  expect(ask(bodyPathsOf, code)).toEqual(['a']);
  expect(() => set(code, ['a.odata.type'], '2.x')).toThrow('cannot name "a.odata.type"');
});
