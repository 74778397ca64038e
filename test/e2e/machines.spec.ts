import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { machineRow } from '../support/machines';
import { otherSubscription, project, schedule, subscription } from '../support/projects';
import { workbook } from '../support/workbook';
import { test } from './designer';

test('a machine list is loaded, checked and kept', async ({ open, folderWith }) => {
  const rows = [machineRow('web-1'), machineRow('db-1', { patchMode: '' }), machineRow('lost', { tags: {} })];
  const folder = folderWith({
    'patchwindow.json': JSON.stringify(project([schedule({ scopes: [{ tags: { ring: ['prod'] } }] })])),
    'vms.json': JSON.stringify(rows),
    'machines.csv': 'my own notes',
  });
  const kept = () => readFileSync(join(folder, 'machines.csv'), 'utf8');
  const { page, button, field } = await open(folder);
  const view = page.getByRole('navigation').getByRole('tab', { name: 'Machines' });
  const names = page.getByRole('rowheader');

  await view.click();
  await page.locator('input[type=file]').setInputFiles(join(folder, 'vms.json'));
  await expect(names).toHaveText(['lost', 'db-1', 'web-1']);
  await expect(page.getByRole('row', { name: 'web-1' })).toContainText('Sat 16 Jan 2027 22:00 CET');
  await page.getByRole('grid').press('ArrowDown');
  await button('Copy the settings').click();
  await field('Search machines').press('ControlOrMeta+v');
  await expect(field('Search machines')).toHaveValue(/^patch_mode = "AutomaticByPlatform"/);
  await field('Search machines').clear();
  await field('Schedule').selectOption('prod (2)');
  await button('Covered (1)').click();
  await expect(names).toHaveText(['web-1']);
  await button('Save with the project').click();
  await expect(button('Replace')).toBeVisible();
  expect(kept()).toBe('my own notes');
  await button('Replace').click();
  await expect(page.getByRole('region', { name: 'Details' })).toContainText('machines.csv:2');
  await button('Save').click();
  await expect(button('Save')).toBeDisabled();

  await page.reload();
  await view.click();
  await expect(names).toHaveCount(3);
});

test('a large workbook is read, and its subscription is asked for once', async ({ open, folderWith }) => {
  // Past half a megabyte, a sheet would be unpacked in a worker that the page may not start.
  const rows = Array.from({ length: 4000 }, (_, index) => [
    `vm-${index}`,
    'Production',
    'Arc',
    'Linux',
    'prod',
  ]);
  const folder = folderWith({
    'patchwindow.json': JSON.stringify(project([schedule({ scopes: [{ tags: { ring: ['prod'] } }] })])),
    'vms.xlsx': await workbook({
      VMs: [['Name', 'Subscription', 'Type', 'OS', 'Ring'], ...rows, ['Total', 4000]],
    }),
  });
  const { page, button, field } = await open(folder);
  await page.getByRole('navigation').getByRole('tab', { name: 'Machines' }).click();
  await page.locator('input[type=file]').setInputFiles(join(folder, 'vms.xlsx'));
  await expect(button('Covered (4000)')).toBeVisible();
  await expect(page.getByText('We assume that the subscription "Production"')).toBeVisible();
  await button('Enter subscription IDs…').click();
  await field('ID of Production').fill(otherSubscription);
  await button('Close').click();
  await expect(button('Covered (0)')).toBeVisible();
  await expect(button('Enter subscription IDs…')).toBeHidden();
  await button('Subscriptions…').click();
  await field('ID of Production').clear();
  await button('Close').click();
  await button('Confirm').click();
  await button('Save').click();
  await expect(button('Save')).toBeDisabled();
  expect(JSON.parse(readFileSync(join(folder, 'patchwindow.json'), 'utf8')).subscriptionNames).toEqual({
    Production: subscription,
  });
});
