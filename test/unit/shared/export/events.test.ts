import { describe, expect, it } from 'vitest';
import { checkCodeSchedules } from '../../../../shared/checks/check';
import { exportProject } from '../../../../shared/export/export';
import { importProject } from '../../../../shared/migrate/import';
import { migrateEntry } from '../../../../shared/migrate/migrate';
import { applyEdits } from '../../../../shared/project/edit';
import { codeIn, maintenanceBlock, runsIn } from '../../../support/code';
import { filesOf, findingsOf, read } from '../../../support/core';
import { expectedEvents, webhookUrl } from '../../../support/events';
import { updateConfiguration } from '../../../support/old-code';
import { automation, events, functionId, now, project, schedule } from '../../../support/projects';

const one = (changes) => project([schedule(changes)]);
const templateOf = (file) => JSON.parse(filesOf(file, 'arm').get('azuredeploy.json'));
const topicsOf = (file) => templateOf(file).resources.filter(({ type }) => type.endsWith('/systemTopics'));
const targets = [
  ['terraform', 'root', 'TF_VAR_webhook_prod__start_vms'],
  ['terraform', 'embed', 'TF_VAR_patchwindow_webhook_prod__start_vms'],
  ['azapi', 'root', 'TF_VAR_webhook_prod__start_vms'],
  ['azapi', 'embed', 'TF_VAR_patchwindow_webhook_prod__start_vms'],
  ['arm', 'root', 'parameter webhook_prod__start_vms'],
];

describe('checks', () => {
  it.each([
    ['an unknown key', schedule, { name: 'hook', url: webhookUrl }],
    ['a nested key', schedule, { name: 'hook', to: [{ address: webhookUrl }] }],
    ['a key itself', schedule, { name: 'hook', [webhookUrl]: true }],
    ['the name', schedule, { name: webhookUrl }],
    ['the name, without a scheme', schedule, { name: webhookUrl.slice(8) }],
    ['the time', schedule, { name: 'hook', when: webhookUrl }],
    ['the function and another key', schedule, { name: 'hook', functionId: webhookUrl, Uri: 's3cr3t' }],
    ['a kind without events', automation, { name: 'hook', url: webhookUrl }],
  ])('refuse a URL in %s, do not repeat it, and remove it', (_, make, event) => {
    const file = project([make({ events: [event] })]);
    const findings = findingsOf(file);
    const errors = findings.filter(({ severity }) => severity === 'error');
    expect(errors).toMatchObject([{ code: 'event-invalid', fixes: [{ label: 'Remove the URL' }] }]);
    expect(JSON.stringify(findings.map(({ message, origin }) => [message, origin]))).not.toContain('s3cr3t');
    const mended = applyEdits(file, errors[0].fixes[0].edits);
    expect(JSON.stringify(mended)).not.toContain('s3cr3t');
    expect(findingsOf(mended).filter(({ severity }) => severity === 'error')).toEqual([]);
  });

  it.each([
    [[{ name: 'ab' }], 'Use event-1'],
    [[{ name: 'a'.repeat(65) }], 'Use event-1'],
    [[{ name: 'a--b' }], 'Use a-b'],
    [[{ name: 'hook' }, { name: 'Hook' }], 'Use Hook-2'],
    [[{ name: 'hook', when: 'posts' }], 'Use post'],
    [[{ name: 'hook', functionId: '' }], 'Use a webhook'],
    [[{ name: 'hook', functionId: functionId.replace(/\/functions.*/, '') }], 'Use a webhook'],
    [Array.from({ length: 501 }, (_, index) => ({ name: `hook-${index}` })), undefined],
  ])('refuse malformed events (%#)', (written, fix) => {
    const findings = findingsOf(one({ events: written }));
    expect(findings.map(({ code, fixes }) => [code, fixes[0]?.label])).toEqual([['event-invalid', fix]]);
  });

  it('say that another kind has no events, and export leaves them out', () => {
    const file = project([automation({ events })]);
    expect(findingsOf(file).map(({ code }) => code)).toEqual(['setting-unused']);
    expect(filesOf(file)).toEqual(filesOf(project([automation()])));
  });
});

describe('export', () => {
  it('writes a topic, its subscriptions and a secure parameter in ARM', () => {
    const { parameters, resources } = templateOf(one({ events }));
    const source = "[resourceId('Microsoft.Maintenance/maintenanceConfigurations', 'prod')]";
    const bodies = expectedEvents(source, "[parameters('webhook_prod__start_vms')]");
    const child = (name) => ({
      type: 'Microsoft.EventGrid/systemTopics/eventSubscriptions',
      apiVersion: '2022-06-15',
      name: `egst-prod/${name}`,
      dependsOn: ["[resourceId('Microsoft.EventGrid/systemTopics', 'egst-prod')]"],
      properties: bodies[name],
    });
    expect(resources.slice(1)).toEqual([
      {
        type: 'Microsoft.EventGrid/systemTopics',
        apiVersion: '2022-06-15',
        name: 'egst-prod',
        location: 'westeurope',
        tags: {},
        dependsOn: [source],
        properties: bodies['egst-prod'],
      },
      child('report'),
      child('start-vms'),
    ]);
    expect(parameters).toEqual({
      webhook_prod__start_vms: { type: 'securestring', metadata: expect.anything() },
    });
  });

  it('asks for the URL as a sensitive variable, and for the provider that events need', () => {
    const files = filesOf(one({ events }));
    expect(files.get('variables.tf')).toMatch(
      /variable "webhook_prod__start_vms" \{\n.*\n +type += string\n +sensitive += true\n\}\n$/,
    );
    expect(files.get('terraform.tf')).toMatch(/">= 4\.40\.0, < 6\.0\.0"[^]*"Microsoft\.EventGrid"/);
    expect(files.get('README.md')).toMatch(/state[^]*`TF_VAR_webhook_prod__start_vms`/);
  });

  it.each(targets)('as %s in the %s layout says to set %s', (format, layout, setting) => {
    const { notices } = exportProject(read(one({ events })), { format, layout }, now);
    expect(notices.filter((notice) => notice.includes(setting))).toHaveLength(1);
    expect(notices.some((notice) => notice.includes("Terraform's state"))).toBe(format !== 'arm');
  });

  it('gives the same files for another order and spelling', () => {
    const retyped = [
      {
        name: 'report',
        when: 'Both',
        functionId: ` ${functionId.replace('resourceGroups', 'resourcegroups').replace('Microsoft.Web', 'microsoft.web')}/`,
      },
      { name: 'start-vms', when: 'PRE' },
    ];
    expect(filesOf(one({ events: retyped }))).toEqual(filesOf(one({ events })));
  });

  it('gives each schedule a topic and a variable of its own, whatever the names', () => {
    const long = 'x'.repeat(110);
    const pairs = [
      ['app-web', 'start'],
      ['app', 'web-start'],
      ['app.web', 'start'],
      ['app-', 'start'],
      [`${long}.long1`, 'start'],
      [`${long}.long2`, 'start'],
    ];
    const file = project(pairs.map(([name, event]) => schedule({ name, events: [{ name: event }] })));
    const topics = topicsOf(file).map(({ name }) => name);
    expect(Object.keys(templateOf(file).parameters)).toHaveLength(pairs.length);
    expect(new Set(topics).size).toBe(pairs.length);
    for (const name of topics) expect(name).toMatch(/^[a-z0-9-]{3,128}$/);
  });

  it('gives an extra run a topic of its own, and the variable of its schedule', () => {
    const file = one({
      events,
      extraRuns: ['2027-03-27T22:00'],
      scopes: [{ name: 's', osTypes: ['Linux'] }],
    });
    const topics = ['egst-prod', 'egst-prod-on-2027-03-27-2200'];
    expect(topicsOf(file).map(({ name }) => name)).toEqual(topics);
    expect(Object.keys(templateOf(file).parameters).filter((name) => name.startsWith('webhook'))).toEqual([
      'webhook_prod__start_vms',
    ]);
    const files = filesOf(file);
    expect(files.get('schedules.tf').match(/egst-[\w-]+/g)).toEqual(topics);
    expect(files.get('variables.tf').match(/^variable /gm)).toHaveLength(1);
  });
});

describe('code with events', () => {
  const imported = (files) => importProject('test', codeIn(files).schedules, { adopt: null }, now);
  const topic = (type, source) =>
    `${maintenanceBlock()}\nvariable "id" {}\nresource "azurerm_eventgrid_system_topic" "t" {\ntopic_type = "${type}"\nsource_arm_resource_id = ${source}\n}\n`;

  it.each(targets)(
    'as %s in the %s layout reads as without them, and import names them',
    (format, layout) => {
      const [withEvents, without] = [one({ events }), one({})].map((file) => filesOf(file, format, layout));
      const seen = (files) => {
        const inCode = codeIn(files);
        return [
          inCode.schedules.map((code) => runsIn(code, 3)),
          checkCodeSchedules(inCode, now).map(({ code }) => code),
        ];
      };
      expect(seen(withEvents)).toEqual(seen(without));
      expect(
        imported(withEvents).notCarried.filter(({ message }) => message.includes('"events"')),
      ).toMatchObject([{ schedule: 'prod', isLeftOut: false }]);
    },
  );

  it.each([
    ['Microsoft.Maintenance.MaintenanceConfigurations', 'azurerm_maintenance_configuration.this.id', 1, 0],
    ['Microsoft.Maintenance.MaintenanceConfigurations', 'var.id', 0, 1],
    ['Microsoft.Storage.StorageAccounts', 'var.id', 0, 0],
  ])(
    'import of a topic of %s from %s has %i lines on the schedule and %i apart',
    (type, source, own, apart) => {
      const { notCarried, notes } = imported(topic(type, source));
      const lines = (count) =>
        Array(count).fill(expect.stringContaining('azurerm_eventgrid_system_topic.t (main.tf:'));
      expect([notCarried.map(({ message }) => message), notes]).toEqual([lines(own), lines(apart)]);
    },
  );

  it.each([
    ['pre_task { source = "Drain" }', true],
    ['', false],
  ])('migrate with %j points to events: %s', (more, points) => {
    const { file, notCarried } = importProject(
      'test',
      codeIn(updateConfiguration({ more })).schedules,
      { adopt: null },
      now,
    );
    expect(migrateEntry(file.schedules[0], notCarried, now).todo.join().includes('"events"')).toBe(points);
  });
});
