import { describe, expect, test } from 'vitest';
import { checkCodeSchedules } from '../../../../../shared/checks/check';
import { problemsOf } from '../../../../../shared/code/code-schedules';
import { withSecretsMasked } from '../../../../../shared/code/mask/mask';
import { filesToBuild } from '../../../../../shared/code/read/bicep/roots';
import { statusesOf } from '../../../../../shared/programme/coverage/status';
import { passing, plain, template, window, windowType } from '../../../../support/arm';
import { estate, resourcesInBicep, subscriptionId, workspaceOfBicep } from '../../../../support/bicep';
import { runsIn, sourceOf } from '../../../../support/code';
import { readFiles } from '../../../../support/folders';
import { now } from '../../../../support/projects';
import { workspaceIn } from '../../../../support/rewrite';

const example = (name) => readFiles(`test/fixtures/reading/${name}`);
const one = example('bicep-set-refused')['main.bicep'];
const verified = example('bicep-registry-module')['main.bicep'];
const schedulesIn = (files, inputs?) => workspaceOfBicep(files, inputs).inCode.schedules;
const problemsIn = (files) => problemsOf(workspaceOfBicep(files).inCode);
const firstRuns = (files, inputs?) =>
  Object.fromEntries(schedulesIn(files, inputs).map((code) => [code.schedule.name, runsIn(code, 1)[0]?.at]));

describe('schedules', () => {
  test.each([
    ['bicepparam', 'mc-finance', '2027-01-21T22:00', 180],
    ['bicep-registry-module', 'mc-bastion', '2027-01-06T04:00', 120],
  ])('%s', (name, schedule, start, minutes) => {
    expect(firstRuns(example(name))).toEqual({ [schedule]: expect.stringContaining(start) });
    expect(schedulesIn(example(name))[0].entry.durationMinutes).toBe(minutes);
    expect(problemsIn(example(name))).toEqual([]);
  });

  test('each parameter file is an environment, and a module is read through its caller', () => {
    expect(schedulesIn(estate).map(({ root, schedule }) => `${root.key} ${schedule.name}`)).toEqual([
      'main.bicep@dev.bicepparam mc-dev-all',
      'main.bicep@prod.bicepparam mc-prod-early',
      'main.bicep@prod.bicepparam mc-prod-late',
      'main.bicep@prod.bicepparam nightly',
      'main.bicep@prod.bicepparam weekly',
    ]);
    expect(firstRuns(estate, { varFiles: ['dev.bicepparam'] })).toEqual({
      'mc-dev-all': expect.stringContaining('2027-01-04T20:00'),
    });
    expect(problemsIn(estate)).toEqual([]);
  });

  test("an assignment finds its schedule by a module's output, and a runbook by a nested resource's name", () => {
    const [early, late, nightly] = schedulesIn(estate, { varFiles: ['prod.bicepparam'] });
    expect([early.entry.scopes, late.entry.scopes ?? []]).toMatchObject([[{ tags: { ring: ['prod'] } }], []]);
    expect(early.azure).toMatchObject({ subscriptionId, resourceGroup: 'rg-prod' });
    expect(nightly.entry.runbook).toMatchObject({ name: 'Start-VMs' });
  });

  test('a finding is at the line of its value', () => {
    const files = {
      ...estate,
      'prod.bicepparam': estate['prod.bicepparam'].replace('Third Sunday', 'Sixth Sunday'),
    };
    const errors = checkCodeSchedules(workspaceOfBicep(files).inCode, now).filter(
      ({ severity }) => severity === 'error',
    );
    expect(JSON.stringify(errors)).toMatch(/"file":"prod.bicepparam","line":9/);
  });

  test('a file as Windows saves it reads the same', () => {
    const saved = Object.entries(estate).map(([path, text]) => [
      path,
      `\ufeff${text.replaceAll('\n', '\r\n')}`,
    ]);
    expect(firstRuns(Object.fromEntries(saved))).toEqual(firstRuns(estate));
  });

  test('an environment variable is unknown even with a default, until the parameter is given', () => {
    const { 'main.bicepparam': text, ...rest } = example('bicepparam');
    const files = {
      ...rest,
      'main.bicepparam': text.replace(/'Month.*'/, "readEnvironmentVariable('RULE', $&)"),
    };
    expect(firstRuns(files)).toEqual({ 'mc-finance': undefined });
    expect(firstRuns(files, { values: { rule: 'Week Monday' } })['mc-finance']).toContain('2027-01-04');
  });

  test('a parameter file may extend another, or be for a template in JSON or a verified module', () => {
    const files = {
      'main.bicep': example('bicepparam')['main.bicep'],
      'base.bicepparam': "using none\nparam scheduleName = 'base'\nparam rule = 'Week Monday'",
      'a.bicepparam':
        "using 'main.bicep'\nextends 'base.bicepparam'\nparam scheduleName = '${base.scheduleName}-a'",
      'json/t.json': JSON.stringify(
        template([window({}, { name: "[parameters('name')]" })], { parameters: { name: {} } }),
      ),
      'json/t.bicepparam': "using 't.json'\nparam name = 'from-json'",
      'avm.bicepparam':
        "using 'br/public:avm/res/maintenance/maintenance-configuration:0.4.0'\nparam name = 'direct'\nparam maintenanceScope = 'InGuestPatch'",
    };
    expect(firstRuns(files)).toEqual({
      'base-a': expect.stringContaining('2027-01-04'),
      'from-json': undefined,
      direct: undefined,
    });
  });

  test('what has been built from a Bicep file is not listed beside it', () => {
    const built = template([window()], { metadata: { _generator: { name: 'bicep' } } });
    const files = {
      ...example('bicepparam'),
      'main.json': JSON.stringify(built),
      'main.parameters.json': '{"parameters":{"rule":{"value":"Day"}}}',
    };
    expect(schedulesIn(files).map(({ root }) => root.key)).toEqual(['main.bicep@main.bicepparam']);
  });

  test('nor is what has been built from a module, which is a root only with a parameter file of its own', () => {
    const built = JSON.stringify(template([window()], { metadata: { _generator: { name: 'bicep' } } }));
    const files = {
      'test.bicep': "module a 'm/main.bicep' = { name: 'a' }",
      'm/main.bicep': one,
      'm/main.json': built,
    };
    const rootsIn = (more) => schedulesIn({ ...files, ...more }).map(({ root }) => root.path);
    expect(rootsIn({})).toEqual(['test.bicep']);
    expect(rootsIn({ 'm/main.parameters.json': '{"$schema":"deploymentParameters.json"}' })).toEqual([
      'm/main.bicep',
      'test.bicep',
    ]);
  });

  test('what azd fills in is unknown', () => {
    const parameters = passing({ scheduleName: 'mc-${AZURE_ENV_NAME}', rule: '${RULE=Week Monday}' });
    const files = {
      'main.bicep': example('bicepparam')['main.bicep'],
      'main.parameters.json': JSON.stringify(parameters),
    };
    expect(plain(resourcesInBicep(files)[0].body)).toMatchObject({
      name: 'mc-<input>',
      properties: { maintenanceWindow: { recurEvery: '<input>' } },
    });
  });

  test('a template in JSON may be a module, with its outputs', () => {
    const outputs = { name: { value: "[concat('x-', parameters('name'))]" } };
    const files = {
      'main.bicep': `module a 'a.json' = { name: 'a', params: { name: 'one' } }\n${one.replace("'mc-app'", 'a.outputs.name')}`,
      'a.json': JSON.stringify(
        template([window({}, { name: "[parameters('name')]" })], { parameters: { name: {} }, outputs }),
      ),
    };
    expect(resourcesInBicep(files).map(({ body }) => body.name)).toEqual(['one', 'x-one']);
  });

  test('a secure parameter is never read, and is masked in a diff', () => {
    const files = {
      'main.bicep': `@secure()\n@description('x')\nparam door string = 'SECRET-1'\n${one.replace("'mc-app'", 'door')}`,
      'main.bicepparam':
        "using 'main.bicep'\nvar kept = 'SECRET-2'\nparam door = kept\nparam other = { adminPassword: 'SECRET-3', size: 'large' }",
    };
    expect(plain(resourcesInBicep(files)[0].body.name)).toBe('<secret>');
    const shown = Object.entries(files)
      .map(([path, text]) => withSecretsMasked(path, text, sourceOf(files)))
      .join();
    expect(shown).not.toContain('SECRET');
    expect(shown).toContain("size: 'large'");
  });
});

describe('Azure Verified Modules', () => {
  const machine = (name, more, version = '0.15.0') => `
module ${name} 'br/public:avm/res/compute/virtual-machine:${version}' = {
  params: { name: '${name}', osType: 'Linux', patchMode: 'AutomaticByPlatform', tags: { ring: '${name}' }${more} }
}`;
  const assignment = (name, more) => `
module ${name} 'br/public:avm/res/maintenance/configuration-assignment:0.2.1' = {
  params: { name: '${name}', maintenanceConfigurationResourceId: window.outputs.resourceId, ${more} }
}`;

  test('machines are assigned by their own input, by ID and by a filter', () => {
    const code = [
      verified,
      machine('own', ', maintenanceConfigurationResourceId: window.outputs.resourceId'),
      machine('named', ''),
      machine('tagged', ''),
      machine('left', ''),
      machine('old', '', '0.2.3'),
      assignment('byId', 'resourceId: named.outputs.resourceId'),
      assignment(
        'byTag',
        "filter: { tagSettings: { filterOperator: 'Any', tags: { ring: ['tagged', 'old'] } } }",
      ),
    ].join('');
    const { programme, coverage } = workspaceOfBicep({ 'main.bicep': code });
    const statuses = statusesOf(programme, coverage(), now);
    expect(Object.fromEntries(statuses.map(({ machine: { name }, state }) => [name, state]))).toEqual({
      own: 'covered',
      named: 'covered',
      tagged: 'covered',
      left: 'uncovered',
      old: 'misconfigured',
    });
  });

  test('in a module that is deployed twice, each machine has the schedule of its own deployment', () => {
    const files = {
      'main.bicep': "module sites 'site.bicep' = [for site in ['a', 'b']: { name: site }]",
      'site.bicep':
        verified.replace("'mc-bastion'", 'uniqueString(deployment().name)') +
        machine('vm', ', maintenanceConfigurationResourceId: window.outputs.resourceId'),
    };
    const sites = schedulesIn(files).map(({ attached }) =>
      attached.map(({ resource }) => resource.parent.parent.body.name),
    );
    expect(sites).toEqual([['a'], ['b']]);
  });

  test('without maintenanceScope, the configuration is for hosts', () => {
    const { inCode } = workspaceOfBicep({ 'main.bicep': verified.replace(/ *maintenanceScope.*\n/, '') });
    expect(inCode).toMatchObject({
      schedules: [],
      leftOut: [{ message: expect.stringContaining('scope Host') }],
    });
  });

  test('an alias counts only if it leads to the public registry', () => {
    const withAlias = (registry) => ({
      'infra/main.bicep': verified.replace('br/public:avm/res/', 'br/avm:'),
      'bicepconfig.json': JSON.stringify({
        moduleAliases: { br: { avm: { registry, modulePath: 'bicep/avm/res' } } },
      }),
    });
    expect(schedulesIn(withAlias('mcr.microsoft.com'))).toHaveLength(1);
    expect(problemsIn(withAlias('example.invalid'))).toMatchObject([
      { message: expect.stringContaining('bicep restore') },
    ]);
  });
});

describe('what is not read', () => {
  const call = (source, params = '') => `\nmodule a '${source}' = {\n  params: { ${params} }\n}\n`;

  test.each([
    [call('br/public:avm/res/storage/storage-account:0.9.0'), false],
    [call('br/public:avm/res/sql/server:0.9.0', "maintenanceConfigurationId: 'x'"), false],
    [call('br/public:avm/res/automation/automation-account:0.9.0'), false],
    [call('br/public:avm/res/automation/automation-account:0.9.0', 'schedules: [{}]'), true],
    [call('br:example.invalid/network/hub:1'), false],
    [call('br:example.invalid/patching:1'), true],
    [call('ts/specs:server:1', "maintenanceConfigurationId: 'x'"), true],
    [call('../elsewhere.bicep'), true],
    [call('gone.bicep'), false],
    [`\nresource a '${windowType}@2023-04-01' existing = { name: 'a' }`, false],
    [`\nresource a '${windowType}@2023-04-01' = { name: 'a' ]`, true],
    ['\nvar a = ]', false],
  ])('%s is a problem: %s', (code, isProblem) => {
    const files = { 'main.bicep': code };
    const expected = isProblem ? [{ place: { file: 'main.bicep', line: 2 } }] : [];
    expect(problemsOf(workspaceIn(files).inCode)).toMatchObject(expected);
    if (filesToBuild(sourceOf(files)).length > 0) expect(problemsIn(files)).toMatchObject(expected);
    else expect(isProblem).toBe(false);
  });

  test('a file that has not been built is named once for each environment, and its modules not at all', () => {
    const { inCode } = workspaceIn(estate);
    expect(inCode.schedules).toEqual([]);
    expect(new Set(problemsOf(inCode).map(({ place }) => `${place.file}:${place.line}`))).toEqual(
      new Set(['main.bicep:21']),
    );
    expect(filesToBuild(sourceOf(estate))).toEqual(['main.bicep', 'dev.bicepparam', 'prod.bicepparam']);
  });

  test('an output of a module that is not read is unknown, and the rest of the file is read', () => {
    const code = call('br:example.invalid/naming:1') + one.replace("'mc-app'", "'mc-${a.outputs.suffix}'");
    expect(plain(resourcesInBicep({ 'main.bicep': code })[0].body.name)).toBe('mc-<other>');
    expect(runsIn(schedulesIn({ 'main.bicep': code })[0], 1)[0].at).toContain('2027-01-02T22:00');
  });

  test.each([
    ['a module that calls itself', one + call('main.bicep'), /calls itself/],
    [
      'a variable that leads back to itself',
      `var a = b\nvar b = a\n${one.replace("'mc-app'", 'a')}`,
      /limit/,
    ],
    ['brackets without end', `${one}var a = ${'['.repeat(100_000)}`, /limit/],
    ['a sum without end', `${one}var a = 1${' + 1'.repeat(100_000)}`, /limit/],
    ['loops in loops', one.replace("'mc-app'", 'string(map(range(0, 9999), a => range(0, 9999)))'), /limit/],
  ])('%s is a problem', (_, code, message) => {
    expect(problemsIn({ 'main.bicep': code })).toMatchObject([{ message: expect.stringMatching(message) }]);
  });
});
