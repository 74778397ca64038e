import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { readFiles } from '../support/folders';
import { lacks } from '../support/needs';
import { subscription, vmId } from '../support/projects';
import { startRig } from '../support/terraform';
import { crashDrafts, test } from './designer';

test('design, preview, save, reopen, export, validate and plan', async ({ open, folderWith }) => {
  test.skip(lacks('the whole journey', 'terraform'), 'needs Terraform');
  const rig = await startRig(folderWith());
  const folder = folderWith();

  await test.step('design, preview and save', async () => {
    const { page, button, field, tab, runs, sentence, close, home } = await open(folder, rig.env);
    await button(/^Monthly after Patch Tuesday/).click();
    await expect(field('Name')).toBeFocused();
    await page.keyboard.type('prod-windows');
    await field('Time zone').fill('berl');
    await page.keyboard.press('Enter');
    await field('Days after Patch Tuesday').fill('11');
    await field('Start time').fill('21:30');
    await expect(sentence).toHaveText(
      'Every month, 11 days after Patch Tuesday, at 21:30 Berlin time, for 3 h 55 min.',
    );
    await expect(runs.first()).toHaveText(
      /Sat 23 Jan 2027.*21:30 – Sun 01:25 CET.*Sat 20:30 UTC.*Sat 14:30 your time.*in 22 days/,
    );
    await tab('Year');
    await expect(page.getByRole('img', { name: 'Tue 14 Dec 2027: Patch Tuesday' })).toBeVisible();
    await expect(page.getByRole('img', { name: 'Sat 25 Dec 2027: 1 run from 21:30 CET' })).toBeVisible();

    await tab('Updates');
    await field('Windows updates to exclude').pressSequentially('KB5034439');
    await tab('Machines');
    await button('Add scope').click();
    await button('Add tag').click();
    await page.keyboard.type('ring');
    await field('Tag 1 value').fill('prod');
    await button('By ID').click();
    await page.keyboard.insertText(vmId('db-1'));
    await field('Region').fill('northeurope');
    await tab('HCL');
    await expect(page.getByRole('textbox', { name: 'Terraform code' })).toContainText(
      '"Month Third Tuesday Offset4"',
    );
    await tab('Project');
    await field('Subscription ID').fill(subscription);
    await field('Resource group').fill('rg-patching');
    await expect(page).toHaveTitle(/^● /);
    await page.keyboard.press('ControlOrMeta+s');
    await expect(page).not.toHaveTitle(/●/);
    // Closing here is as abrupt as a crash, and would leave the draft to be offered.
    await expect.poll(() => crashDrafts({ home })).toEqual([]);
    await close();
  });

  expect(JSON.parse(readFileSync(join(folder, 'patchwindow.json'), 'utf8')).schedules).toEqual([
    {
      name: 'prod-windows',
      timeZone: 'Europe/Berlin',
      start: '2027-01-01T21:30',
      durationMinutes: 235,
      recurrence: { kind: 'monthWeekday', interval: 1, week: 2, weekday: 'Tuesday', offsetDays: 11 },
      windows: { classifications: ['Critical', 'Security'], exclude: ['KB5034439'] },
      scopes: [{ name: 'scope', tags: { ring: ['prod'] } }],
      machines: [{ id: vmId('db-1'), location: 'northeurope' }],
    },
  ]);

  const { page, button, runs, problems } = await open(folder, rig.env);
  await test.step('reopen and export', async () => {
    await expect(runs.first()).toContainText('Sat 23 Jan 2027');
    await button('Export…').click();
    await button(/^Write \d+ files/).click();
    await expect(button('Up to date')).toBeDisabled();
    expect(readFiles(folder)['terraform/schedules.tf']).toMatch(/start += "2027-01-23 21:30"/);
  });

  const slowly = { timeout: 60_000 };
  await test.step('validate and plan', async () => {
    await button('Terraform').click();
    const before = readFiles(folder);
    await button('Validate').click();
    await button('Trust and run').click();
    await expect(page.getByText('Validate succeeded')).toBeVisible(slowly);
    expect(readFiles(folder)).toEqual(before);

    await button('Init').click();
    await expect(page.getByText('Init succeeded')).toBeVisible(slowly);
    await button('Plan…').click();
    await expect(page.getByRole('alertdialog')).toContainText(
      /terraform plan -input=false -json.*needs Azure credentials/,
    );
    await button('Run plan').click();
    await expect(page.getByText('Plan: 4 to add, 0 to change, 0 to destroy', { exact: true })).toBeVisible(
      slowly,
    );
    expect(rig.writes).toEqual([]);

    writeFileSync(join(folder, 'terraform/extra.tf'), '\noutput "x" {\n  value = var.missing\n}\n');
    await button('Validate').click();
    await expect(problems).toHaveText('Problems (1)', slowly);
    await problems.click();
    await expect(page.getByRole('list', { name: 'Problems' })).toContainText('terraform/extra.tf:3');

    await button('Terraform').click();
    await button('Stop trusting this folder').click();
    await expect(button('Stop trusting this folder')).toBeHidden();
    await button('Validate').click();
    await expect(button('Trust and run')).toBeVisible();
    await button('Cancel').click();
  });
  rig.close();
});
