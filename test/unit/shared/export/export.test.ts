import { describe, expect, it } from 'vitest';
import { exportProject } from '../../../../shared/export/export';
import { filesOf, read } from '../../../support/core';
import {
  arcId,
  automation,
  awkwardText,
  everything,
  monthDays,
  monthWeekday,
  now,
  otherSubscription,
  project,
  schedule,
  subscription,
  vmId,
  weekly,
} from '../../../support/projects';

const armOf = (file) => JSON.parse(filesOf(file, 'arm').get('azuredeploy.json'));
const noticesOf = (file, format, at = now) =>
  exportProject(read(file), { format, layout: 'root' }, at).notices;

it.each([
  [{ kind: 'hourly', interval: 6 }, '6Hours', '2027-01-01 22:00'],
  [{ kind: 'daily' }, 'Day', '2027-01-01 22:00'],
  [{ kind: 'daily', interval: 3 }, '3Days', '2027-01-01 22:00'],
  [weekly(2, 'Wednesday', 'Monday'), '2Weeks Monday,Wednesday', '2027-01-11 22:00'],
  [monthDays(1, -1, 23), 'Month day23,day-1', '2027-01-23 22:00'],
  [monthWeekday(2, 'Tuesday', 4), 'Month Second Tuesday Offset4', '2027-01-16 22:00'],
  [monthWeekday(2, 'Tuesday', 7), 'Month Third Tuesday', '2027-01-19 22:00'],
  [monthWeekday(2, 'Tuesday', 20), 'Month Fourth Tuesday Offset6', '2027-02-01 22:00'],
  [monthWeekday(-1, 'Sunday', -3, 3), '3Months Last Sunday Offset-3', '2027-01-28 22:00'],
  // The first run is on 3 February. Starting there would count February, April… instead of January, March….
  [monthWeekday(-1, 'Sunday', 3, 2), '2Months Last Sunday Offset3', '2027-01-01 22:00'],
])('writes %j as %s from %s', (recurrence, recurEvery, startDateTime) => {
  const [configuration] = armOf(project([schedule({ recurrence })])).resources;
  expect(configuration.properties.maintenanceWindow).toMatchObject({ recurEvery, startDateTime });
});

it.each(['terraform', 'azapi', 'arm'])(
  '%s depends on neither the clock nor the order of schedules',
  (format) => {
    const file = everything({ arc: true });
    const later = filesOf(
      { ...file, schedules: file.schedules.toReversed() },
      format,
      'root',
      Date.UTC(2095, 0),
    );
    expect(later).toEqual(filesOf(file, format));
  },
);

it('leaves out a system with nothing to install, which the provider would plan for ever', () => {
  const code = filesOf(project([schedule({ windows: {}, linux: { classifications: [] } })])).get(
    'schedules.tf',
  );
  expect(code.match(/(windows|linux)(?= +=)/g)).toEqual(['windows']);
});

it('says when an Automation schedule will begin after its next run', () => {
  const file = project([automation({ start: '2027-03-01T02:30', recurrence: monthWeekday(-1, 'Sunday') })]);
  expect(noticesOf(file, 'terraform')).toEqual([expect.stringContaining('Sun 28 Mar 2027')]);
  expect(armOf(file).parameters.start_job.defaultValue).toBe('2027-04-25T02:30:00+02:00');
});

it('needs azapi only for Arc machines', () => {
  const mentionsAzapi = (machine) =>
    [...filesOf(project([schedule({ machines: [machine] })])).values()].some((text) =>
      text.includes('azapi'),
    );
  expect([mentionsAzapi(vmId('a')), mentionsAzapi(arcId('a'))]).toEqual([false, true]);
});

it('embeds as one file and the modules, with no provider, backend or unprefixed name', () => {
  const files = filesOf({ ...everything({ arc: true }), azure: undefined }, 'terraform', 'embed');
  expect([...files.keys()].filter((path) => !path.startsWith('modules/'))).toEqual(['patching.tf']);
  const blocks = files.get('patching.tf').match(/^\w.*\{$/gm);
  expect(
    blocks.filter((head) => !/^((module|variable|output|data "\w+") "patchwindow|locals)/.test(head)),
  ).toEqual([]);
  const locals = [...files.get('patching.tf').matchAll(/^locals \{\n([^]*?)^\}/gm)].flatMap(([, body]) =>
    body.match(/^ {2}\w+(?= +=)/gm),
  );
  expect(locals.length).toBeGreaterThan(9);
  expect(locals.filter((name) => !name.startsWith('  patchwindow_'))).toEqual([]);
});

it('refuses a machine by expression in a root module of its own, and offers the embed layout', () => {
  const file = read(project([schedule({ machines: [{ key: 'k', expression: 'module.vm.id' }] })]));
  expect(exportProject(file, { format: 'terraform', layout: 'root' }, now)).toMatchObject({
    files: null,
    findings: [{ code: 'layout-needs-embed', fixes: [{ label: 'Use the embed layout' }] }],
  });
});

it("keeps a user's text out of the README's Markdown", () => {
  const readme = filesOf(project([schedule({ ring: 'a|b\n# <img>' })])).get('README.md');
  expect(readme).toContain('| prod | a\\|b \\# \\<img\\> | Update Manager |');
});

describe.each(['terraform', 'azapi'])('the modules of %s follow the principles', (format) => {
  const files = [...filesOf(everything({ arc: true }), format)];
  const names = [...new Set(files.flatMap(([path]) => /^modules\/([^/]+)/.exec(path)?.[1] ?? []))];

  it.each(names)('%s', (name) => {
    const own = Object.fromEntries(
      files.filter(([path]) => path.includes(`/${name}/`)).map(([path, text]) => [path.split('/')[2], text]),
    );
    const code = Object.entries(own)
      .flatMap(([file, text]) => (file.endsWith('.tf') ? text : []))
      .join('\n');
    const isWrapper = name.includes('-wrapper-');
    for (const [file, text] of Object.entries(own)) {
      const purpose = new RegExp(`^variable${isWrapper ? '_' : 's-'}(\\w+)\\.tf$`).exec(file)?.[1];
      const allowed =
        file === 'variables-common.tf'
          ? /^(subscription_id|resource_group_object|tags)$/
          : new RegExp(`^${purpose}_[a-z_]+$`);
      for (const [, variable, next] of text.matchAll(/^variable "(.*)" \{\n(.*)/gm)) {
        expect(variable).toMatch(allowed);
        expect(next).toMatch(/^ {2}description/);
        expect(own['README.md']).toContain(`\`${variable}\``);
      }
    }
    expect(code).not.toMatch(isWrapper ? /^(provider|resource|data|terraform) /m : /^(provider|module) /m);
    expect(/required_version =/.test(own['terraform.tf'] ?? '')).toBe(!isWrapper);
    expect(new RegExp(`${name} += "true"`).test(code)).toBe(code.includes('variable "tags"'));
    expect(code).not.toMatch(/tags += var\.tags/);
  });
});

describe('ARM', () => {
  const template = armOf(everything({ arc: true }));
  const named = (name) => template.resources.find((resource) => resource.name === name);
  const nested = template.resources.filter(({ properties }) => properties.template);

  it('doubles a leading bracket only where Azure would evaluate the text', () => {
    expect(named('prod').tags.note).toBe(`[${awkwardText}`);
    expect(named('aa-patching/old').properties.updateConfiguration.linux.excludedPackageNameMasks).toEqual([
      '[[a]',
      '[b] c',
    ]);
    expect(armOf(project([schedule({ tags: { '[k]': 'v' } })])).resources[0].tags).toEqual({ '[[k]': 'v' });
  });

  it('quotes a name inside an expression', () => {
    const { resources } = armOf(project([automation({ name: "it's" })], { azure: undefined }));
    expect(resources[0].name).toBe("[concat(parameters('automationAccountName'), '/it''s')]");
  });

  it("deploys each assignment in its machine's group and region, or in its subscription", () => {
    const places = nested.map(({ subscriptionId, resourceGroup, properties }) => [
      subscriptionId,
      resourceGroup,
      properties.template.resources.map(({ scope, location, name }) =>
        scope ? `${scope} ${location}` : name,
      ),
    ]);
    expect(places).toEqual([
      [subscription, 'rg-app', ['Microsoft.Compute/virtualMachines/db-1 westeurope']],
      [subscription, 'rg-arc', ['Microsoft.HybridCompute/machines/edge-1 westeurope']],
      [subscription, 'rg-dr', ['Microsoft.Compute/virtualMachines/db-1 northeurope']],
      ['[subscription().subscriptionId]', undefined, ['prod-tagged', 'prod-wide']],
      [otherSubscription, undefined, ['prod-wide']],
    ]);
    expect(new Set(nested.map(({ name }) => name)).size).toBe(nested.length);
  });
});
