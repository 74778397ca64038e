import { describe, expect, test } from 'vitest';
import { looksLikeArm } from '../../../../../shared/code/read/arm/roots';
import {
  deployment,
  foundIn,
  passing,
  plain,
  rootsOf,
  template,
  window,
  windowType,
} from '../../../../support/arm';
import { filesOf } from '../../../../support/core';
import { awkwardText, everything } from '../../../../support/projects';

const namesIn = (files, inputs = {}) => foundIn(files, inputs).map(({ body }) => plain(body.name));
const named = (name, more = {}) => window({}, { name, ...more });
const withDefault = (value) =>
  template([named("[parameters('p')]")], { parameters: { p: { type: 'string', defaultValue: value } } });

describe('resources', () => {
  test.each([
    ['a loop', [named("[concat('mc', copyIndex(1))]", { copy: { name: 'c', count: 2 } })], ['mc1', 'mc2']],
    ['an empty loop', [named('a', { copy: { name: 'c', count: 0 } })], []],
    ['a condition', [named('a', { condition: '[false()]' }), named('b', { Condition: true })], ['b']],
    ['symbolic names', { a: named('a'), b: named('b', { existing: true }) }, ['a']],
    ['any letter case', [{ TYPE: windowType.toUpperCase(), Name: 'a' }], ['a']],
  ])('%s', (_, resources, names) => expect(namesIn({ 't.json': template(resources) })).toEqual(names));

  test('a child has its full type and name, and not the condition of its parent', () => {
    const account = {
      type: 'Microsoft.Automation/automationAccounts',
      name: 'aa',
      condition: false,
      resources: [{ type: 'schedules', name: 's', dependsOn: ['aa'] }],
    };
    expect(foundIn({ 't.json': template([account]) }).map(({ body }) => body)).toEqual([
      { type: 'Microsoft.Automation/automationAccounts/schedules', name: 'aa/s' },
    ]);
  });

  test('an extension in the old spelling gets a scope', () => {
    const old = {
      type: 'Microsoft.Compute/virtualMachines/providers/configurationAssignments',
      name: 'vm/Microsoft.Maintenance/a',
    };
    expect(foundIn({ 't.json': template([old]) })[0].body).toEqual({
      type: 'Microsoft.Maintenance/configurationAssignments',
      name: 'a',
      scope: 'Microsoft.Compute/virtualMachines/vm',
    });
  });

  test.each([
    [{ condition: "[parameters('p')]" }, 'no value'],
    [{ copy: { name: 'c', count: "[parameters('p')]" } }, 'no value'],
    [{ copy: { name: 'c', count: 801 } }, 'from 0 to 800'],
  ])('%j leaves one instance, in doubt', (more, reason) => {
    const resources = [named('a', more), deployment({ template: template([named('b')]) }, more)];
    const found = foundIn({ 't.json': template(resources, { parameters: { p: {} } }) });
    expect(found.map(({ doubt }) => doubt.reason)).toEqual([
      expect.stringContaining(reason),
      expect.stringContaining(reason),
    ]);
  });

  test('addresses are unique', () => {
    expect(
      new Set(foundIn({ 't.json': template([named('a'), named('a')]) }).map(({ address }) => address)).size,
    ).toBe(2);
  });

  test("the product's own export reads back whole", () => {
    const [root] = rootsOf({ 'azuredeploy.json': filesOf(everything(), 'arm').get('azuredeploy.json') });
    expect(root.problems).toEqual([]);
    const { body: tagged } = root.resources.find(({ body }) => body.tags?.note);
    expect(tagged.tags.note).toBe(awkwardText);
    const assignments = root.resources.filter(({ type }) => type.endsWith('Assignments'));
    expect(
      assignments.map(({ body }) => plain(body.properties.maintenanceConfigurationId).split('/').at(-1)),
    ).toEqual(Array(5).fill(tagged.name));
    expect(root.resources).toHaveLength(everything().schedules.length + 5);
  });
});

describe('deployments', () => {
  const outer = (properties, more = {}, top = {}) =>
    template([deployment(properties, more)], { parameters: { p: { defaultValue: 'outer' } }, ...top });
  const inner = { expressionEvaluationOptions: { scope: 'Inner' }, template: withDefault('default') };
  const link = { templateLink: { relativePath: 'parts/a.json' }, ...passing({ p: 'linked' }) };

  test.each([
    ['outer scope by default', outer({ template: withDefault('default') }), ['outer']],
    ['inner scope', outer(inner), ['default']],
    [
      'inner scope by default in version 2',
      outer({ template: withDefault('default') }, {}, { languageVersion: '2.0' }),
      ['default'],
    ],
    [
      'a loop',
      outer(
        { ...inner, ...passing({ p: "[concat(parameters('p'), copyIndex())]" }) },
        { copy: { name: 'c', count: 2 } },
      ),
      ['outer0', 'outer1'],
    ],
    ['linked parameters', outer({ ...inner, parametersLink: { uri: 'x' } }), ['<other>']],
  ])('%s', (_, file, names) => expect(namesIn({ 't.json': file })).toEqual(names));

  test.each([
    ['by path', outer(link), ['linked']],
    [
      'by its own address',
      outer({
        ...link,
        templateLink: { uri: "[uri(deployment().properties.templateLink.uri, 'parts/a.json')]" },
      }),
      ['linked'],
    ],
    ['switched off', outer(link, { condition: false }), []],
  ])('a linked template is read only through its link: %s', (_, file, names) => {
    expect(namesIn({ 'parts/a.json': withDefault('own'), 'z.json': file })).toEqual(names);
  });

  test.each([
    [{ uri: 'https://example.com/a.json' }, 'It is not a template in this folder'],
    [{ relativePath: '../a.json' }, '../a.json is not a template in this folder'],
    [{ relativePath: 't.json' }, 'links back to itself'],
  ])('a link that is not followed is a problem: %j', (templateLink, words) => {
    expect(rootsOf({ 't.json': outer({ templateLink }) })[0].problems[0].message).toContain(words);
  });
});

describe('parameters', () => {
  const file = withDefault('default');

  test.each([
    't.parameters.json',
    't.parameters.dev.json',
    't-params.json',
    'parameters.json',
    'parameters/dev.json',
  ])('%s is used', (path) => {
    expect(namesIn({ 't.json': file, [path]: passing({ P: '[text]' }) })).toEqual(['[text]']);
  });

  test('each of several is an environment, unless one is chosen', () => {
    const files = {
      't.json': file,
      't.dev.json': passing({ p: 'dev' }),
      't.prod.json': passing({ p: 'prod' }),
    };
    expect(rootsOf(files).map(({ environment }) => environment)).toEqual(['t.dev.json', 't.prod.json']);
    expect(namesIn(files)).toEqual(['dev', 'prod']);
    expect(namesIn(files, { varFiles: ['a.tfvars', 't.prod.json'] })).toEqual(['prod']);
    expect(namesIn(files, { varFiles: ['t.prod.json'], values: { p: '007' } })).toEqual(['007']);
  });

  test("another template's file is left alone", () => {
    expect(namesIn({ 'a.json': file, 'a-b.json': file, 'a-b.parameters.json': passing({ p: 'b' }) })).toEqual(
      ['b', 'default'],
    );
    expect(namesIn({ 'a.json': file, 'b.parameters.json': passing({ p: 'b', q: 1 }) })).toEqual(['default']);
  });

  test('a chosen file that does not fit a template leaves it its own', () => {
    const files = {
      'a.json': file,
      'a.parameters.json': passing({ p: 'own' }),
      'b.json': template([]),
      'b.dev.json': passing({ p: 'b', q: 1 }),
    };
    expect(namesIn(files, { varFiles: ['b.dev.json'] })).toEqual(['own']);
  });

  test('a broken file or a secret does not fall back to the default', () => {
    expect(namesIn({ 't.json': file, 't.parameters.json': '{ "parameters": { "p": { "value": ' })).toEqual([
      '<other>',
    ]);
    expect(
      namesIn({ 't.json': file, 't.parameters.json': { parameters: { p: { reference: {} } } } }),
    ).toEqual(['<secret>']);
  });

  test('nor does a .bicepparam file that has not been built', () => {
    const files = { 'main.json': file, 'main.bicepparam': "using './main.json'" };
    expect(namesIn(files)).toEqual(['<other>']);
    expect(rootsOf(files)[0].problems).toMatchObject([{ place: { file: 'main.bicepparam' } }]);
  });

  test('inputs take the declared type', () => {
    const parameters = {
      n: { type: 'int' },
      b: { type: 'Bool' },
      l: { type: 'array' },
      bad: { type: 'int' },
    };
    const all = Object.keys(parameters).map((name) => `[parameters('${name}')]`);
    const [found] = foundIn(
      { 't.json': template([window({ all })], { parameters }) },
      { values: { n: '3', b: 'True', l: '["a"]', bad: 'x' } },
    );
    expect(plain(found.body.properties.all)).toEqual([3, true, ['a'], '<input>']);
  });
});

describe('text', () => {
  const untidy = `\ufeff{ // it's "x
  "contentVersion": "1", /* " */
  "resources": [{ "type": "${windowType}",
    "name": "[concat('a//',
\t'\\u0062')]", },],
}`;

  test.each([untidy, untidy.replaceAll('\n', '\r\n')])(
    'comments, commas, a BOM and a string over two lines',
    (text) => {
      const [found] = foundIn({ 't.json': text });
      expect(found.body.name).toBe('a//b');
      expect(found.placeOf(['NAME'])).toEqual({ file: 't.json', line: 4, column: 13 });
    },
  );

  test.each([
    ['{ "contentVersion": "1",\n  "resources": [{} {}] }', 2, 20, 'a comma is missing'],
    ['{ "contentVersion": "1,\n "resources": [],\n "a": "b" }', 1, 21, 'no closing quote'],
    [`{ "contentVersion": "1", "resources": ${'['.repeat(100_000)}`, 1, 1, '400 levels'],
  ])('a broken template is a problem, and hides no other: %#', (text, line, column, words) => {
    const [broken, other] = rootsOf({ 'a.json': text, 'b.json': template([window()]) });
    expect(broken.problems).toEqual([
      { message: expect.stringContaining(words), place: { file: 'a.json', line, column } },
    ]);
    expect(other.resources).toHaveLength(1);
  });

  test.each([
    [template([]), true],
    [passing({ a: 1 }), true],
    [[{ id: `/subscriptions/s/providers/${windowType}/a` }], true],
    [{ name: 'package', resources: ['a'] }, false],
  ])('looksLikeArm(%j)', (json, expected) => expect(looksLikeArm(JSON.stringify(json))).toBe(expected));

  test.each([
    [`\nresource a '${windowType}@2023-04-01' = {}`, 2],
    [
      "resource a 'Microsoft.Automation/automationAccounts@2023-11-01' = {\n  name: 'a'\n  resource s 'schedules' = {}\n}",
      3,
    ],
    ["module a 'br/public:avm/res/maintenance/maintenance-configuration:0.3.0' = {}", 1],
    ["resource a 'Microsoft.Storage/storageAccounts@2023-01-01' = {}", undefined],
  ])('Bicep that is not built is named if it may hold a schedule: %#', (text, line) => {
    const problems = rootsOf({ 'main.bicep': text }).flatMap((root) => root.problems);
    expect(problems).toMatchObject(
      line ? [{ message: expect.stringContaining('--bicep'), place: { line } }] : [],
    );
  });
});

describe('saved from Azure', () => {
  const id = `/subscriptions/s/resourcegroups/g/providers/${windowType}/mc`;
  const properties = {
    maintenanceScope: 'InGuestPatch',
    maintenanceWindow: { duration: '03:00', recurEvery: 'Day' },
  };
  const rest = { id, name: 'mc', properties };
  const flat = {
    duration: '03:00',
    id,
    maintenanceScope: 'InGuestPatch',
    name: 'mc',
    recurEvery: 'Day',
    type: windowType,
  };

  test.each([[rest], [[flat]], [{ value: [rest] }], [{ count: 1, data: [rest] }]])('%j', (file) => {
    expect(foundIn({ 'a.json': file }).map(({ body }) => body)).toEqual([{ ...rest, type: windowType }]);
  });

  test('a flattened value keeps its line, and is not edited', () => {
    const [found] = foundIn({ 'a.json': flat });
    const path = ['properties', 'maintenanceWindow', 'recurEvery'];
    expect(found.placeOf(path).line).toBe(6);
    for (const operation of [found.assign(path, 'Week'), found.remove(), found.duplicate('b')])
      expect(operation).toThrow('snapshot');
  });

  test("az's update configuration has an ISO duration, and no schedule if it comes from a list", () => {
    const update = {
      id: '/subscriptions/s/providers/Microsoft.Automation/automationAccounts/aa/softwareUpdateConfigurations/u',
      name: 'u',
      updateConfiguration: { duration: '2:05:00' },
    };
    expect(plain(foundIn({ 'a.json': { value: [update] } })[0].body)).toMatchObject({
      name: 'aa/u',
      properties: { updateConfiguration: { duration: 'PT2H5M' }, scheduleInfo: '<other>' },
    });
  });
});
