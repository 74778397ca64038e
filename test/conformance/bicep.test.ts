import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { buildBicep, locateBicep } from '../../main/bicep/build';
import { buildFrom } from '../../shared/code/read/bicep/outcome';
import { foundIn, plain, template, window, windowType } from '../support/arm';
import { estate, resourcesInBicep } from '../support/bicep';
import { patchwindow } from '../support/cli';
import { codeIn, sourceOf } from '../support/code';
import { filesOf, findingsOf } from '../support/core';
import { readFiles } from '../support/folders';
import { bicepEnvironment, lacks } from '../support/needs';
import { anySchedule, expectedStart, instantIn } from '../support/oracle';
import { automation, project, schedule, vmId } from '../support/projects';
import { scratch } from '../support/scratch';

// Bicep's spelling. It evaluates them in a parameter file, and turns them into ARM's spelling in a template.
const expressions = String.raw`
dateTimeAdd('2020-04-07 14:53:14Z', 'P3Y')
dateTimeAdd('20200407T145314Z', '-P1DT2H')
dateTimeAdd('2020-01-31', 'P1M')
dateTimeAdd('2020-01-31', 'P13M')
dateTimeAdd('2020-04-07T14:53:14+10:00', 'P1D')
dateTimeAdd('2020-04-07T14:53:14+10:00', 'P1D', 'u')
dateTimeAdd('2020-04-07T14:53:14+10:00', 'PT90M', 'yyyy-MM-ddTHH:mm:sszzz')
dateTimeAdd('2020-04-07 14:53', 'P1D', 'o')
dateTimeAdd('2020-04-07 14:53', 'P1D', 's')
dateTimeAdd('04/07/2020', 'P1D', 'd')
dateTimeAdd('2020-04-07T14:53:14Z', 'P1D', 'yy-M-dT19:40Z dddd MMM h tt K \'at\' \\d')
dateTimeFromEpoch(1683040573)
dateTimeToEpoch('2023-05-02T15:16:13+02:00')
format('{0:D2} {1} {2,3}|{2,-3}|{0:000} {{x}}', n, true, s)
'#{s}-#{n}'
[string(n > 1), string(list), string(map1)]
[toUpper(s), toLower(s), trim(' #{s} '), padLeft(n, 3, '0'), substring(s, 1), substring(s, 0, 1), replace(s, 'b', '$&')]
[split('#{s}.c,d', ['.', ',']), split(s, 'x'), join(list, s), first(s), last(s), take(s, 1), skip(s, -1)]
[startsWith(s, 'a'), endsWith(s, 'B'), indexOf(s, 'B'), lastIndexOf(s, 'x'), contains(s, 'a'), contains(map1, 'B')]
[s == 'ab', s =~ 'ab', s < 'b', n >= 3, n != 3, list == ['b', 'a', 'b'], !(n > 1 && n < 2), n > 5 || n > 1]
[n + 1, n - 5, n * 2, -n / 2, -n % 2, min(n, 1), max([n, 9]), int('0#{n}'), bool(n), range(n, 2)]
[concat(list, [s]), union(list, [s]), intersection(list, ['b']), flatten([list, [s]]), array(s), take(list, 9), skip(list, 1)]
[length(list), length(map1), empty(list), indexOf(list, 'b'), lastIndexOf(list, 'b'), contains(list, 'A'), first(skip(list, 9))]
[union(map1, { C: { e: 2 } }), shallowMerge([map1, { C: { e: 2 } }]), intersection(map1, { b: 1 }), items(map1), objectKeys(map1)]
[map(list, (x, i) => '#{x}#{i}'), filter(list, x => x != 'a'), reduce(list, '', (a, b) => '#{b}#{a}'), toObject(['p'], x => x, x => n)]
[map1.?x ?? s, map1.?C.d, json('{"a":[#{n}]}'), json('{\'a\':#{n}}'), n > 1 ? s : 'x']
['it\'s \\ \#{s} $ \u{41}\n', -n, -3, n - -1, (n + 1) * 2, n + 1 * 2, 9 - n - 1, s !~ 'AB', [...list, s], { ...map1, b: 2, '#{s}': 1 }]
[map1.?x.y ?? 'z', map1[?'b'], list[?1], list[n - 2], map1!.b, sys.length(s), map(list, x => map([1], y => '#{x}#{y}')), n > 5 ? 1 : n > 1 ? 2 : 3]
[uri('https://example.com/a/b', s), uri('https://example.com/a/', s), uri('https://example.com', s)]
`
  .trim()
  .replaceAll('#{', '${')
  .split('\n');
const variables =
  "var n = 3\nvar s = 'Ab'\nvar list = ['b', 'a', 'b']\nvar map1 = { b: 1, C: { d: 1 }, a: null }";
const all = `[\n${expressions.join('\n')}\n]`;

/** What Bicep works out for the parameter `values` of oracle.bicepparam. */
async function valuesIn(folder) {
  const command = ['build-params', '--no-restore', '--stdout', 'oracle.bicepparam'];
  const output = execFileSync(await locateBicep(), command, { cwd: folder, encoding: 'utf8', stdio: 'pipe' });
  return JSON.parse(JSON.parse(output).parametersJson).parameters.values.value;
}

describe.skipIf(lacks('Bicep', 'bicep'))('Bicep', () => {
  beforeEach(() => {
    for (const [name, value] of Object.entries(bicepEnvironment())) vi.stubEnv(name, value);
  });
  afterEach(() => vi.unstubAllEnvs());

  test('what it builds is read, with the values that it works out itself', async () => {
    const files = {
      'main.bicep': `${variables}
module rings 'window.bicep' = [for ring in ['dev', 'prod']: { name: ring, params: { name: 'mc-\${ring}', values: ${all} } }]`,
      'window.bicep': `param name string
param values array
resource window '${windowType}@2023-04-01' = { name: name, location: resourceGroup().location, properties: any({ values: values }) }`,
    };
    const folder = scratch({
      ...files,
      'oracle.bicepparam': `using 'window.bicep'\n${variables}\nparam name = ''\nparam values = ${all}`,
    });
    const built = await buildBicep(folder, 'main.bicep');
    const labelled = (values) => Object.fromEntries(expressions.map((code, index) => [code, values[index]]));
    const expected = labelled(await valuesIn(folder));

    for (const resources of [foundIn({ 'main.json': built.template }), resourcesInBicep(files)]) {
      expect(resources.map(({ body }) => body.name)).toEqual(['mc-dev', 'mc-prod']);
      expect(labelled(plain(resources[0].body.properties.values))).toEqual(expected);
    }
  });

  test('an estate reads from its code as from the template and the parameters that Bicep builds', async () => {
    const { errors, template: main, parameters } = await buildBicep(scratch(estate), 'prod.bicepparam');
    expect(errors).toEqual([]);
    const seen = (resources) =>
      resources
        .map(({ address, body: { name, properties }, doubt }) => plain({ address, name, properties, doubt }))
        .toSorted((a, b) => a.address.localeCompare(b.address));
    const theirs = seen(codeIn({ 'main.json': main, 'main.parameters.json': parameters }).roots[0].resources);
    expect(theirs).toHaveLength(6);
    expect(seen(resourcesInBicep(estate, { varFiles: ['prod.bicepparam'] }))).toEqual(theirs);
  });

  test('a template that says otherwise than the code is an error', async () => {
    const files = readFiles('test/fixtures/reading/bicep-set-refused');
    const outcome = await buildBicep(scratch(files), 'main.bicep');
    const errorsWith = (text) =>
      buildFrom(sourceOf(files), 'main.bicep', { ...outcome, template: text }).errors;
    expect(errorsWith(outcome.template)).toEqual([]);
    expect(errorsWith(outcome.template.replace('Saturday', 'Sunday'))).toMatchObject([
      { message: expect.stringContaining('Bicep builds other schedules'), place: { line: 1 } },
    ]);
  });

  test('a restored module is read from what Bicep builds, beside local ones', () => {
    const module = template(
      [
        window(
          { maintenanceScope: 'InGuestPatch' },
          { name: "[parameters('name')]", apiVersion: '2023-04-01' },
        ),
      ],
      {
        contentVersion: '1.0.0.0',
        parameters: { name: { type: 'string' } },
      },
    );
    const cached = 'cache/br/example.invalid/plans$weekly/1.0.0$';
    const folder = scratch({
      'code/main.bicep': `module a 'br:example.invalid/plans/weekly:1.0.0' = { name: 'a', params: { name: 'mc-private' } }
resource plain 'Microsoft.Network/networkSecurityGroups@2023-04-01' = { name: 'nsg', location: 'uksouth' }`,
      [`${cached}/main.json`]: JSON.stringify(module),
      [`${cached}/manifest`]: JSON.stringify({
        schemaVersion: 2,
        artifactType: 'application/vnd.ms.bicep.module.artifact',
        config: { mediaType: 'application/vnd.ms.bicep.module.config.v1+json', digest: 'sha256:0', size: 0 },
        layers: [{ mediaType: 'application/vnd.ms.bicep.module.layer.v1+json', digest: 'sha256:1', size: 1 }],
      }),
      [`${cached}/metadata`]: '{"manifestDigest":"sha256:2"}',
    });
    writeFileSync(
      join(folder, 'code/bicepconfig.json'),
      JSON.stringify({ cacheRootDirectory: join(folder, 'cache') }),
    );
    const { schedules, problems } = JSON.parse(
      patchwindow(folder, ['next', 'code', '--bicep', '--json']).stdout,
    );
    expect(problems).toBeUndefined();
    expect(schedules).toMatchObject([{ name: 'mc-private', line: 1 }]);
  });

  test('set changes one line beside a module that is not restored, unless Bicep refuses the value', () => {
    const code = readFiles('test/fixtures/reading/bicep-set-refused')['main.bicep'].replace(
      "'03:00'",
      'length',
    );
    const files = {
      'main.bicep': `${code}param length '02:30' | '03:00' = '03:00'
module logs 'br/public:avm/res/operational-insights/workspace:0.9.0' = { name: 'logs', params: { name: 'logs' } }
output logs string = logs.outputs.resourceId
import { lockType } from 'br/public:avm/utl/types/avm-common-types:0.5.1'
param lock lockType?
`,
    };
    const folder = scratch(files);
    const set = (minutes) =>
      patchwindow(folder, ['set', '.', 'mc-app', `durationMinutes=${minutes}`, '--bicep']);
    expect(set(120)).toMatchObject({ status: 1, stderr: expect.stringMatching(/main\.bicep:11.*BCP033/) });
    expect(readFiles(folder)).toEqual(files);
    expect(set(150)).toMatchObject({ status: 0, stderr: '' });
    expect(readFiles(folder)).toEqual({
      'main.bicep': files['main.bicep'].replace("= '03:00'", "= '02:30'"),
    });
  });

  test("the functions of an exported template give the right starts in Microsoft's own evaluator", async () => {
    const cases = fc
      .sample(fc.tuple(anySchedule({ offsets: false }), fc.noBias(instantIn(2026, 2034))), 40)
      .map(([entry, time], index) => ({ entry: automation({ ...entry, name: `j${index}` }), time }))
      .filter(({ entry }) => findingsOf(project([entry])).every(({ severity }) => severity !== 'error'));
    const paused = schedule({
      skipRuns: ['2027-01-16', '2027-03-13'],
      extraRuns: ['2027-06-01T12:00'],
      machines: [vmId('a')],
    });
    const file = project([paused, ...cases.map(({ entry }) => entry)]);
    const exported = JSON.parse(filesOf(file, 'arm').get('azuredeploy.json'));
    const [{ members }] = exported.functions;
    // Bicep imports only what is in its own namespace, and marked so.
    const marked = Object.entries<object>(members).map(([name, member]) => [
      name,
      { ...member, metadata: { '__bicep_export!': true } },
    ]);
    const library = {
      ...exported,
      languageVersion: '2.0',
      parameters: {},
      resources: {},
      functions: [{ namespace: '__bicep', members: Object.fromEntries(marked) }],
    };
    const calls = [
      ...cases.map(
        ({ entry: { name }, time }) =>
          `nextRun('${exported.parameters[`start_${name}`].defaultValue}', data.rule_${name}, data.offsets, '${new Date(time).toISOString()}')`,
      ),
      "startInForce('x', data.pauses_prod, '2027-02-14T00:54:59Z')",
      "startInForce('x', data.pauses_prod, '2027-02-14T00:55:00Z')",
      "isBefore('2040-06-01T12:00:00+02:00', '2040-06-01T09:59:59Z')",
      "isBefore('2040-06-01T12:00:00+02:00', '2040-06-01T10:00:00Z')",
    ];
    const folder = scratch({
      'library.json': JSON.stringify(library),
      'main.bicep': 'param values array\noutput values array = values',
      'oracle.bicepparam': `using 'main.bicep'
import { nextRun, startInForce, isBefore } from 'library.json'
var data = loadJsonContent('library.json', '$.variables')
param values = [\n${calls.join('\n')}\n]`,
    });
    expect(cases.length).toBeGreaterThan(30);
    expect(await valuesIn(folder)).toEqual([
      ...cases.map(({ entry, time }) => expectedStart(entry, time + 600_000)),
      '2027-02-09 22:00',
      '2027-04-13 22:00',
      true,
      false,
    ]);
  });

  test('with --bicep, a module is listed once and a broken file hides nothing', () => {
    const folder = scratch({
      'main.bicep': "module a 'window.bicep' = { name: 'a' }",
      'window.bicep': `resource window '${windowType}@2023-04-01' = { name: 'mc', location: 'uksouth' }`,
      'broken.bicep': `resource broken '${windowType}@2023-04-01' = {\n  name: b`,
      'unrelated.bicep': 'var a = b',
    });
    const { schedules, problems } = JSON.parse(
      patchwindow(folder, ['next', '.', '--bicep', '--json']).stdout,
    );
    expect(schedules).toMatchObject([{ name: 'mc', file: 'window.bicep' }]);
    expect(new Set(problems.map(({ file }) => file))).toEqual(new Set(['broken.bicep']));
  });

  test('a failed build gives the error and its line', async () => {
    const folder = scratch({ '-a.bicep': '\nvar a = b' });
    expect((await buildBicep(folder, '-a.bicep')).errors).toEqual([
      { message: expect.stringContaining('BCP057'), place: { file: '-a.bicep', line: 2, column: 9 } },
    ]);
  });
});
