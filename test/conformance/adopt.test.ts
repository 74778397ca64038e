import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { patchwindow } from '../support/cli';
import { filesOf } from '../support/core';
import { writeFiles } from '../support/folders';
import { subscriptionNumbered, twoRoots } from '../support/landing-zone';
import { lacks } from '../support/needs';
import { configuration } from '../support/old-code';
import { project, schedule, subscription, vmId } from '../support/projects';
import { rigForTest } from '../support/rig';
import { scratch } from '../support/scratch';

const suite = 'adoption with the real provider against the mock';

const settings = `terraform {
  required_version = ">= 1.5.0"

  required_providers {
    azurerm = {
      source  = "hashicorp/azurerm"
      version = ">= 4.0.0"
    }
  }
}

provider "azurerm" {
  features {}
}
`;

const window = `
variable "ring" { type = string }
variable "machines" { type = map(string) }

resource "azurerm_maintenance_configuration" "this" {
  name                     = "MC-\${var.ring}"
  resource_group_name      = "rg-patching"
  location                 = var.ring == "test" ? "uksouth" : "West Europe"
  scope                    = "InGuestPatch"
  in_guest_user_patch_mode = "User"

  window {
    start_date_time = "2026-06-01 22:00"
    duration        = "03:00"
    time_zone       = "W. Europe Standard Time"
    recur_every     = "Month Second Tuesday Offset4"
  }
  install_patches {
    reboot = "IfRequired"
    windows { classifications_to_include = ["Critical", "Security"] }
  }
}

resource "azurerm_maintenance_assignment_virtual_machine" "this" {
  for_each = var.machines

  maintenance_configuration_id = azurerm_maintenance_configuration.this.id
  virtual_machine_id           = each.key
  location                     = each.value
}
`;

const handWritten = `
module "window" {
  source = "./window"
  for_each = {
    test = {}
    prod = { "${vmId('DB-1')}" = "northeurope" }
  }

  ring     = each.key
  machines = each.value
}

resource "azurerm_maintenance_assignment_dynamic_scope" "web" {
  name                         = "Web_servers"
  maintenance_configuration_id = module.window["prod"].id

  filter {
    os_types = ["Windows"]
    tags {
      tag    = "role"
      values = ["web"]
    }
  }
}

resource "azurerm_automation_schedule" "wake" {
  name                    = "wake"
  resource_group_name     = "rg-Automation"
  automation_account_name = "aa-patching"
  frequency               = "Week"
  week_days               = ["Friday"]
  timezone                = "Europe/Berlin"
  start_time              = "2049-01-08T18:00:00+01:00"
}

resource "azurerm_automation_job_schedule" "wake" {
  resource_group_name     = "rg-Automation"
  automation_account_name = "aa-patching"
  schedule_name           = azurerm_automation_schedule.wake.name
  runbook_name            = "Start-VMs"
  parameters              = { ring = "prod" }
}
`;

describe.skipIf(lacks(suite, 'terraform'))(suite, () => {
  it.each([
    ['terraform', 'moved'],
    ['terraform', 'import'],
    ['tofu', 'import'],
  ])('%s takes over hand-written code by %s, and destroys nothing', async (tool, way) => {
    const { run, attempt, store, writes } = await rigForTest();
    const folder = scratch({
      'terraform.tf': settings,
      'old.tf': handWritten,
      'window/main.tf': window,
      'window/outputs.tf': 'output "id" {\n  value = azurerm_maintenance_configuration.this.id\n}\n',
    });
    const group = `/subscriptions/${subscription}/resourceGroups/rg-Automation`;
    store.set(group.toLowerCase(), {
      id: group,
      name: 'rg-Automation',
      location: 'westeurope',
      properties: {},
    });
    await run(folder, tool, 'init');
    await run(folder, tool, 'apply', '-auto-approve');
    const existing = [...store.keys()];

    const imported = patchwindow(folder, [
      'import',
      '.',
      '--out',
      'patchwindow.json',
      '--adopt',
      way,
      '--json',
    ]);
    expect(JSON.parse(imported.stdout)).toMatchObject({
      notCarried: [{ schedule: 'wake' }, { schedule: 'MC-test' }],
      problems: [],
      findings: [],
    });
    expect(patchwindow(folder, ['export', '.'])).toMatchObject({ status: 0 });
    expect(readFileSync(join(folder, 'patchwindow_adopt.tf'), 'utf8')).toContain(`\n${way} {`);
    for (const path of ['old.tf', 'window']) rmSync(join(folder, path), { recursive: true });

    await run(folder, tool, 'init');
    await run(folder, tool, 'plan', '-out=adopt.plan');
    const plan = JSON.parse(await run(folder, tool, 'show', '-json', 'adopt.plan'));
    const actions = plan.resource_changes
      .filter(({ type, change }) => type !== 'terraform_data' && !change.actions.includes('forget'))
      .map(({ type, change }) => `${type.replace('azurerm_', '')} ${change.actions}`);
    expect(actions.toSorted()).toEqual([
      'automation_job_schedule no-op',
      'automation_schedule no-op',
      'maintenance_assignment_dynamic_scope update',
      'maintenance_assignment_virtual_machine no-op',
      'maintenance_configuration update',
      'maintenance_configuration update',
    ]);
    await run(folder, tool, 'apply', 'adopt.plan');
    expect(writes.filter(({ method }) => method === 'DELETE')).toEqual([]);
    expect([...store.keys()]).toEqual(existing);
    expect(await run(folder, tool, 'plan', '-detailed-exitcode')).toContain('No changes');

    await run(folder, tool, 'fmt', '-check', '-diff');
    expect(await attempt(folder, 'tflint')).toMatchObject({ status: 0, output: '' });
    expect(JSON.parse(patchwindow(folder, ['lint', '.', '--json']).stdout).findings).toEqual([]);
  });

  it('takes over two roots in four subscriptions, and moves nothing between them', async () => {
    const { run, store, writes } = await rigForTest();
    const folder = scratch(twoRoots);
    const roots = ['dev', 'prod'].map((name) => join(folder, 'envs', name));
    for (const id of [1, 4].map(
      (number) => `/subscriptions/${subscriptionNumbered(number)}/resourceGroups/rg-patching`,
    ))
      store.set(id.toLowerCase(), { id, name: 'rg-patching', location: 'westeurope', properties: {} });
    for (const root of roots) {
      await run(root, 'terraform', 'init');
      await run(root, 'terraform', 'apply', '-auto-approve');
    }
    const filtersNow = () =>
      [...store].map(([id, { properties }]) => [
        id,
        properties?.filter?.resourceTypes,
        properties?.filter?.tagSettings?.tags,
      ]);
    const before = filtersNow();
    expect(before.filter(([id]) => id.endsWith('/ds-patching'))).toHaveLength(4);

    expect(patchwindow(folder, ['import', '.', '--out', 'patchwindow.json', '--adopt', 'moved']).status).toBe(
      0,
    );
    expect(patchwindow(folder, ['export', '.']).status).toBe(0);
    for (const root of roots) {
      rmSync(join(root, 'old.tf'));
      await run(root, 'terraform', 'init');
      await run(root, 'terraform', 'apply', '-auto-approve');
      expect(await run(root, 'terraform', 'plan', '-detailed-exitcode')).toContain('No changes');
    }
    expect([writes.filter(({ method }) => method === 'DELETE'), filtersNow()]).toEqual([[], before]);
  });

  it('keeps an assignment that a template made under another name, for a machine named by an expression', async () => {
    const { run, store, writes } = await rigForTest();
    const folder = scratch({
      'terraform.tf': settings,
      'old.tf': `locals { db = "${vmId('db')}" }\n${configuration()}`,
    });
    await run(folder, 'terraform', 'init');
    await run(folder, 'terraform', 'apply', '-auto-approve');
    const id = `${vmId('db')}/providers/Microsoft.Maintenance/configurationAssignments/by-portal`;
    const properties = {
      maintenanceConfigurationId: writes.at(-1).id.toLowerCase(),
      resourceId: vmId('db').toLowerCase(),
    };
    store.set(id.toLowerCase(), { id, name: 'by-portal', properties });

    const entry = schedule({
      name: 'mc',
      adopt: { by: 'moved', from: 'azurerm_maintenance_configuration.this' },
      machines: [{ key: 'db', expression: 'local.db', adopt: { by: 'import', name: 'by-portal' } }],
    });
    writeFiles(folder, filesOf(project([entry]), 'terraform', 'embed'));
    writeFiles(folder, { 'old.tf': `locals { db = "${vmId('db')}" }\n` });
    await run(folder, 'terraform', 'init');
    expect(await run(folder, 'terraform', 'plan')).toContain(
      '1 to import, 0 to add, 1 to change, 0 to destroy',
    );
  });
});
