import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { deploymentOf } from '../../shared/export/deployment';
import { emitTerraform } from '../../shared/export/terraform/root';
import { read } from '../support/core';
import { webhookUrl } from '../support/events';
import { writeFiles } from '../support/folders';
import { lacks } from '../support/needs';
import { expectedStart } from '../support/oracle';
import {
  automation,
  awkwardText,
  azure,
  everything,
  functionId,
  legacy,
  monthWeekday,
  otherSubscription,
  project,
  schedule,
  subscription,
  vmId,
} from '../support/projects';
import { rigForTest } from '../support/rig';
import { scratch } from '../support/scratch';

const minuteMs = 60_000;
const suite = 'the real provider against the mock';

async function deploy(tool, files = {}, layout = 'root') {
  const rig = await rigForTest();
  const folder = scratch(files);
  let written = new Map();
  const write = async (file, setting) => {
    for (const path of written.keys()) rmSync(join(folder, path));
    written = emitTerraform(deploymentOf(read(file), setting), { format: 'terraform', layout });
    writeFiles(folder, written);
    await rig.run(folder, tool, 'init');
  };
  return {
    ...rig,
    folder,
    write,
    apply: async (...args) => {
      rig.writes.length = 0;
      await rig.run(folder, tool, 'apply', '-auto-approve', ...args);
    },
    plan: (...args) => rig.attempt(folder, tool, 'plan', '-detailed-exitcode', ...args),
    expectEmptyPlan: () =>
      expect(rig.run(folder, tool, 'plan', '-detailed-exitcode')).resolves.toContain('No changes'),
    sent: (ending) => rig.writes.find(({ method, id }) => method === 'PUT' && id.includes(ending))?.body,
  };
}

/** As if the last apply were 27 weeks ago: every start that was sent moves back, in the state and in Azure. */
function age({ folder, store }) {
  const earlier = (time) =>
    `${new Date(Date.parse(`${time.slice(0, 19)}Z`) - 27 * 7 * 1440 * minuteMs).toISOString().slice(0, 19)}${time.slice(19)}`;
  const moved = (text) =>
    text.replace(
      /((?:"start_time"|"startTime\\?"|"value\\?"): ?\\?")(2\d{3}-[\d-]+T[^"\\]+)/g,
      (_, key, time) => key + earlier(time),
    );
  const stateFile = join(folder, 'terraform.tfstate');
  const state = readFileSync(stateFile, 'utf8');
  expect(moved(state)).not.toBe(state);
  writeFileSync(stateFile, moved(state));
  for (const [key, resource] of store) store.set(key, JSON.parse(moved(JSON.stringify(resource))));
}

/** The Brick leaves a margin of 10 to 15 minutes, and the apply itself takes time. */
function expectNextRun(sentStart, entry, appliedAt) {
  expect([
    expectedStart(entry, appliedAt + 10 * minuteMs),
    expectedStart(entry, Date.now() + 15 * minuteMs),
  ]).toContain(sentStart);
}

describe.skipIf(lacks(suite, 'terraform')).each(['terraform', 'tofu'])(`${suite}: %s`, (tool) => {
  it('sends the right values, and plans empty at once, months later and after a rename', async () => {
    const file = everything();
    const entry = (name) => file.schedules.find((each) => each.name === name);
    const rig = await deploy(tool);
    const { sent } = rig;
    await rig.write(file);
    let appliedAt = Date.now();
    await rig.apply();

    expect(sent('/maintenanceConfigurations/prod')).toMatchObject({
      location: 'westeurope',
      tags: {
        cost_center: '42',
        note: awkwardText,
        'with space': 'x',
        creation_mode: 'terraform',
        'terraform-azurerm-patchwindow-maintenance-configuration': 'true',
      },
      properties: {
        maintenanceScope: 'InGuestPatch',
        extensionProperties: { InGuestPatchMode: 'User' },
        maintenanceWindow: {
          startDateTime: '2027-01-23 22:00',
          expirationDateTime: '2090-01-01 00:00',
          duration: '03:55',
          timeZone: 'W. Europe Standard Time',
          recurEvery: 'Month Third Tuesday Offset4',
        },
        installPatches: {
          rebootSetting: 'Always',
          windowsParameters: {
            classificationsToInclude: ['Critical', 'Security'],
            kbNumbersToInclude: ['123'],
            kbNumbersToExclude: ['5034439'],
          },
          linuxParameters: {
            classificationsToInclude: ['Other'],
            packageNameMasksToExclude: ['kernel*', awkwardText],
          },
        },
      },
    });
    expect(sent('/One.Off').properties.maintenanceWindow).toMatchObject({
      recurEvery: '6Hours',
      startDateTime: '2089-05-06 23:30',
      expirationDateTime: '2089-05-07 02:30',
    });
    expect(sent(vmId('db-1')).location).toBe('westeurope');
    expect(sent(vmId('db-1', 'rg-dr')).location).toBe('northeurope');
    expect(sent('/prod-tagged').properties.filter).toMatchObject({
      osTypes: ['Windows'],
      tagSettings: {
        filterOperator: 'Any',
        tags: { ring: ['prod', 'dmz'], team: ['erp'], zone: [awkwardText] },
      },
    });
    for (const id of [subscription, otherSubscription]) {
      const assignment = sent(
        `/subscriptions/${id}/providers/Microsoft.Maintenance/configurationAssignments/prod-wide`,
      );
      expect(assignment.properties.filter).toMatchObject({
        resourceGroups: ['rg-app'],
        locations: ['eastus2'],
      });
    }
    expect(sent('/schedules/fortnightly').properties).toMatchObject({
      frequency: 'Week',
      interval: 2,
      timeZone: 'Europe/Berlin',
      description: awkwardText,
    });
    expect(sent('/schedules/fortnightly').properties.advancedSchedule.weekDays.toSorted()).toEqual([
      'Saturday',
      'Tuesday',
    ]);
    expect(sent('/jobSchedules/').properties).toEqual({
      schedule: { name: 'fortnightly' },
      runbook: { name: 'Start-VMs' },
      parameters: { ring: awkwardText },
      runOn: 'workers',
    });
    expect(sent('/schedules/hourly').properties).toMatchObject({
      frequency: 'Hour',
      interval: 7,
      timeZone: 'Australia/Sydney',
    });
    expect(sent('/schedules/quarterly').properties.expiryTime).toBe('2049-07-01T00:00:00+02:00');
    expect(sent('/schedules/single').properties).toMatchObject({
      frequency: 'OneTime',
      startTime: '2049-07-01T09:00:00+02:00',
    });
    expect(sent('/deployments/old').properties.template.resources[0]).toMatchObject({
      name: 'aa-patching/old',
      properties: {
        scheduleInfo: {
          description: `[${awkwardText}`,
          advancedSchedule: { monthlyOccurrences: [{ occurrence: 3, day: 'Tuesday' }] },
        },
        updateConfiguration: {
          duration: 'PT3H55M',
          linux: {
            includedPackageClassifications: 'Critical, Security',
            excludedPackageNameMasks: ['[[a]', '[b] c'],
          },
          targets: {
            azureQueries: [
              {
                scope: [`/subscriptions/${subscription}/resourceGroups/rg-app`],
                tagSettings: { tags: { ring: ['[[prod]'] } },
              },
            ],
          },
        },
      },
    });
    const expectFreshStarts = (suffix) => {
      for (const name of ['fortnightly', 'hourly', 'quarterly']) {
        expectNextRun(sent(`/schedules/${name}${suffix}`).properties.startTime, entry(name), appliedAt);
      }
      expectNextRun(
        sent(`/deployments/old${suffix}`).properties.parameters.startTime.value,
        entry('old'),
        appliedAt,
      );
    };
    expectFreshStarts('');
    await rig.expectEmptyPlan();

    age(rig);
    await rig.expectEmptyPlan();

    await rig.write({
      ...file,
      schedules: file.schedules.map((each) => ({ ...each, name: `${each.name}-2` })),
    });
    appliedAt = Date.now();
    await rig.apply();
    expectFreshStarts('-2');
    expect(sent('/jobSchedules/').properties.schedule.name).toBe('fortnightly-2');
    expect([...rig.store.keys()].filter((key) => /\/(prod|hourly|prod-wide)$/.test(key))).toEqual([]);
    await rig.expectEmptyPlan();
  });

  it('gives an extra run all that its schedule has, and destroys only that once it has finished', async () => {
    const extraRuns = ['2020-05-06T22:00', '2049-05-06T22:00'];
    const file = project(
      [
        schedule({
          extraRuns,
          reboot: 'Always',
          tags: { owner: 'erp' },
          machines: [vmId('db-1')],
          scopes: [
            { name: 'web', subscriptions: [subscription, otherSubscription], tags: { role: ['web'] } },
          ],
          events: [{ name: 'report', functionId }, { name: 'hook' }],
        }),
        automation({ extraRuns, runbook: { name: 'Patch' } }),
      ],
      { azure: { ...azure, tags: { OWNER: 'ops', team: 'it' } } },
    );
    const rig = await deploy(tool);
    rig.env.TF_VAR_webhook_prod__hook = webhookUrl;
    await rig.write(file);
    await rig.apply();
    const copies = () =>
      [...rig.store].filter((each) => JSON.stringify(each).includes('-on-')).map(([id]) => id);
    const made = copies();
    // The configuration, a machine, two scopes, a topic with two subscriptions; the schedule and its link.
    expect(made).toHaveLength(9);
    expect(made.filter((id) => id.includes('2020'))).toEqual([]);
    const copy = rig.sent('/maintenanceConfigurations/prod-on-2049-05-06-2200');
    expect(copy.tags).toMatchObject({ owner: 'erp', team: 'it' });
    expect(copy.tags).not.toHaveProperty('OWNER');
    expect(copy.properties).toMatchObject({
      installPatches: { rebootSetting: 'Always' },
      maintenanceWindow: { startDateTime: '2049-05-06 22:00', expirationDateTime: '2049-05-07 02:55' },
    });
    expect(rig.sent('/schedules/job-on-2049-05-06-2200').properties.frequency).toBe('OneTime');

    const data = join(rig.folder, 'schedules.tf');
    writeFileSync(data, readFileSync(data, 'utf8').replace(/(finished += ")2049/g, '$12021'));
    await rig.apply();
    expect(copies()).toEqual([]);
    expect(
      rig.writes.filter(({ method, id }) => method !== 'DELETE' || !made.includes(id.toLowerCase())),
    ).toEqual([]);
    await rig.expectEmptyPlan();
  });
});

describe.skipIf(lacks(suite, 'terraform'))(suite, () => {
  it('sends the next run again after an edit or an outside deletion, and leaves other schedules alone', async () => {
    const job = automation({
      start: '2015-03-04T22:00',
      recurrence: monthWeekday(-1, 'Sunday', 0, 6),
      runbook: { name: 'Patch' },
    });
    const other = automation({ name: 'other', start: '2015-03-04T22:00' });
    const rig = await deploy('terraform');
    await rig.write(project([job, other]));
    await rig.apply();
    age(rig);

    await rig.write(project([other, { ...job, description: 'Edited' }], { horizonYear: 2060 }));
    let appliedAt = Date.now();
    await rig.apply();
    const { properties } = rig.sent('/schedules/job');
    expectNextRun(properties.startTime, job, appliedAt);
    expect(properties.advancedSchedule.monthlyOccurrences).toEqual([{ day: 'Sunday', occurrence: -1 }]);
    expect(rig.sent('/jobSchedules/')).toBeDefined();
    expect(rig.writes.filter(({ id }) => id.endsWith('/other'))).toEqual([]);

    rig.store.delete([...rig.store.keys()].find((key) => key.endsWith('/schedules/other')));
    appliedAt = Date.now();
    await rig.apply();
    expectNextRun(rig.sent('/schedules/other').properties.startTime, other, appliedAt);
    await rig.expectEmptyPlan();
  });

  it('plans empty once no run is left, and stops a replacement at plan, before anything is deleted', async () => {
    const rig = await deploy('terraform');
    const schedules = [automation({ start: '2015-03-04T22:00' }), legacy({ start: '2015-03-04T22:00' })];
    const writeExhausted = async (changes) => {
      await rig.write(project(schedules.map((each) => ({ ...each, ...changes }))));
      const zones = join(rig.folder, 'zones.tf');
      const table = readFileSync(zones, 'utf8');
      writeFileSync(zones, table.replace('2051-01-01', '2026-01-02'));
      return () => writeFileSync(zones, table);
    };
    await rig.write(project(schedules));
    await rig.apply();

    const restore = await writeExhausted({});
    await rig.expectEmptyPlan();
    restore();

    await writeExhausted({ description: 'Edited' });
    const { status, output } = await rig.plan();
    expect(status).toBe(1);
    expect(output.match(/has no coming run/g)).toHaveLength(2);
  });

  it('ignores the order in which tags come back, yet applies a change to them', async () => {
    const withTags = (tags) => project([schedule({ scopes: [{ name: 's', tags }] })]);
    const tags = Object.fromEntries(Array.from({ length: 12 }, (_, index) => [`tag${index}`, ['x']]));
    const rig = await deploy('terraform');
    await rig.write(withTags(tags));
    await rig.apply();
    // Go walks a map of twelve in a different order nearly every time, so one plan is enough to show drift.
    await rig.expectEmptyPlan();

    await rig.write(withTags({ ...tags, tag3: ['changed'] }));
    await rig.apply();
    expect(rig.sent('/prod-s').properties.filter.tagSettings.tags.tag3).toEqual(['changed']);
  });

  it('destroys the last scope of another subscription through the provider that is kept for it', async () => {
    const rig = await deploy('terraform');
    const scopes = [{ name: 's', subscriptions: [otherSubscription], osTypes: ['Linux'] }];
    await rig.write(project([schedule({ scopes })]));
    await rig.apply();
    await rig.write(project([schedule()]), { keptSubscriptions: [otherSubscription] });
    await rig.apply();
    expect(rig.writes).toEqual([
      expect.objectContaining({ method: 'DELETE', id: expect.stringContaining(otherSubscription) }),
    ]);
    await rig.run(rig.folder, 'tflint', '--recursive');
  });

  it('keeps every scope that changes schedule, or whose schedule is renamed, even if a machine fails', async () => {
    const scopes = ['db', 'web', 'app'].map((name) => ({
      name,
      assignmentName: `${name}-servers`,
      subscriptions: [subscription, otherSubscription],
      tags: { role: [name] },
    }));
    const rig = await deploy('terraform');
    const owners = () =>
      [...rig.store]
        .filter(([id]) => id.endsWith('-servers'))
        .map(([, { properties }]) => properties.maintenanceConfigurationId.split('/').at(-1).toLowerCase());
    const ids = async () =>
      JSON.parse(await rig.run(rig.folder, 'terraform', 'output', '-json', 'schedule_ids'));
    await rig.write(project([schedule({ scopes }), schedule({ name: 'late' })]));
    await rig.apply();
    expect(owners()).toEqual(Array(6).fill('prod'));

    await rig.write(project([schedule({ name: 'Prod' }), schedule({ name: 'late', scopes })]));
    await rig.apply();
    expect(owners()).toEqual(Array(6).fill('late'));
    const home = `/subscriptions/${subscription}/resourceGroups/rg-patching/providers/Microsoft.Maintenance/maintenanceConfigurations`;
    expect(await ids()).toEqual({ Prod: `${home}/Prod`, late: `${home}/late` });
    expect(rig.store.has(`${home}/prod`.toLowerCase())).toBe(true);

    // The provider refuses to make an assignment that exists.
    const taken = `${vmId('db-1')}/providers/Microsoft.Maintenance/configurationAssignments/later`;
    rig.store.set(taken.toLowerCase(), { id: taken, name: 'later', properties: {} });
    await rig.write(project([schedule({ name: 'later', scopes, machines: [vmId('db-1')] })]));
    await expect(rig.apply()).rejects.toThrow('already exists');
    expect(owners()).toEqual(Array(6).fill('later'));
  });

  it('embeds in a root module whose own apply creates the group and the VM, in another region', async () => {
    const own = `
      terraform {
        required_providers {
          azurerm = { source = "hashicorp/azurerm" }
        }
      }
      provider "azurerm" {
        features {}
      }
      variable "resource_group_name" { default = "mine" }
      data "azurerm_resource_group" "this" { name = "rg-patching" }
      locals {
        tags      = {}
        schedules = {}
        group     = merge(data.azurerm_resource_group.this, { id = terraform_data.group.output })
      }
      resource "terraform_data" "group" { input = data.azurerm_resource_group.this.id }
      output "schedule_ids" { value = 1 }
      module "server_1" {
        source   = "./server"
        schedule = module.patchwindow_update_manager["prod"].configuration.id
      }`;
    // As with a real VM, the ID is unknown until apply.
    const server = `
      variable "schedule" {}
      resource "terraform_data" "vm" {
        input            = "${vmId('new')}"
        triggers_replace = var.schedule
      }
      output "id" { value = terraform_data.vm.output }`;
    const rig = await deploy('terraform', { 'main.tf': own, 'server/main.tf': server }, 'embed');
    const machines = [{ key: 'server-1', expression: 'module.server_1.id', location: 'eastus2' }];
    const prod = schedule({
      machines,
      scopes: [{ name: 's', osTypes: ['Linux'] }],
      extraRuns: ['2089-05-06T22:00'],
    });
    const beside = schedule({ name: 'beside', azure: { resourceGroup: 'RG-patching' } });
    await rig.write(
      project([prod, beside, legacy({ machines })], {
        azure: { ...azure, resourceGroupExpression: 'local.group' },
      }),
    );
    await rig.apply();
    expect(
      rig.sent(`${vmId('new')}/providers/Microsoft.Maintenance/configurationAssignments/prod`).location,
    ).toBe('eastus2');
    expect(
      rig.sent('/deployments/old').properties.template.resources[0].properties.updateConfiguration
        .azureVirtualMachines,
    ).toEqual([vmId('new')]);
    for (const name of ['prod-s', 'prod-on-2089-05-06-2200', 'prod-on-2089-05-06-2200-s'])
      expect(rig.sent(`/configurationAssignments/${name}`)).toBeDefined();
    await rig.expectEmptyPlan();
  });
});
