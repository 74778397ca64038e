import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { patchwindow } from '../support/cli';
import { readFiles, writeFiles } from '../support/folders';
import { project, schedule, vmId } from '../support/projects';
import { test } from './designer';
import { moduleControls } from './modules';

const estate = readFiles('test/fixtures/estate');
const faults = readFiles('test/fixtures/faults');

test('changing a duration in the estate is a one-line diff, in the var-file', async ({
  open,
  folderWith,
}) => {
  const folder = folderWith(estate);
  const designer = await open(folder);
  const { page, field, select, runs } = designer;
  await select('mc-prod');
  await expect(runs.first()).toContainText(/Sat 23 Jan 2027.*22:00 – Sun 01:30/);
  await field('Length in minutes').clear();
  await page.keyboard.type('18');
  await expect(page.getByRole('alert')).toContainText('Not applied');
  await page.keyboard.type('0');
  await expect(runs.first()).toContainText('22:00 – Sun 01:00');
  // A slip on a later visit to the field goes back to the last good value, and so does Undo.
  await field('Name').focus();
  await field('Length in minutes').fill('1');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(field('Length in minutes')).toHaveValue('180');
  await moduleControls(designer).save();
  expect(readFiles(folder)).toEqual({
    ...estate,
    'terraform.tfvars': estate['terraform.tfvars'].replace('03:30', '03:00'),
  });
});

test('a shared value names the schedules that would move, before it changes', async ({
  open,
  folderWith,
}) => {
  const folder = folderWith(estate);
  const designer = await open(folder);
  const { page, button, field, select, sentence } = designer;
  await select('mc-prod');
  await field('Time zone').fill('berl');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText('mc-test would change too');
  await expect(button('Save')).toBeDisabled();
  await button('Change 2 schedules').click();
  await select('mc-test');
  await expect(sentence).toContainText('Berlin');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(sentence).toContainText('London');
  await expect(button('Save')).toBeDisabled();

  await field('Length in minutes').fill('1');
  writeFiles(folder, { 'terraform.tfvars': estate['terraform.tfvars'].replace('03:30', '02:30') });
  await expect(page.getByText('your unfinished edit of it was discarded')).toBeVisible();
  await expect(field('Length in minutes')).toHaveValue('150');
});

test('list items and whole schedules are added and removed', async ({ open, folderWith }) => {
  const folder = folderWith(estate);
  const designer = await open(folder);
  const { button, field, select, tab } = designer;
  await select('mc-test');
  await button('Delete').click();
  await tab('Updates');
  await field('Windows updates to exclude').pressSequentially('KB5034439');
  await button('Duplicate').click();
  await expect(field('Name')).toHaveValue('mc-prod-copy');
  await moduleControls(designer).save();
  const { schedules } = JSON.parse(patchwindow(folder, ['next', '.', '--json']).stdout);
  expect(schedules.map(({ name }) => name)).toEqual(['mc-prod', 'mc-prod-copy']);
  expect(readFiles(folder)['modules/window/main.tf']).toMatch(/kb_numbers_to_exclude += \["5034439"\]/);
});

test('beside a project, Undo takes back the latest edit, be it of the code or the project', async ({
  open,
  folderWith,
}) => {
  const folder = folderWith({ ...estate, 'patchwindow.json': JSON.stringify(project([schedule()])) });
  const { page, button, field, select, tab } = await open(folder);
  await select('mc-test');
  await field('Length in minutes').fill('150');
  await tab('Details');
  await field('Ring').pressSequentially('dev');
  await expect(field('Ring')).toHaveValue('dev');
  await button('Delete').click();
  await expect(field('Name')).toHaveValue('prod');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(field('Name')).toHaveValue('mc-test');
  await tab('Details');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(field('Ring')).not.toHaveValue('dev');
  await expect(page.locator('.sentence')).toContainText('2 h 30 min');
});

test('what is known shows beside what is not, and a finding’s fix edits the code', async ({
  open,
  folderWith,
}) => {
  const folder = folderWith(faults);
  const designer = await open(folder);
  const { page, field, select, runs, problems } = designer;
  await select('stored-tomorrow');
  await expect(page.getByText('On an unknown date, at')).toBeVisible();
  await expect(runs.first()).toContainText(/Tue 5 Jan 2027.*18:00/);
  await field('Start time').fill('19:40');
  await expect(page.getByRole('alert')).toContainText(/Not applied.*azurerm drops the days/);
  await designer.button('Discard this edit').click();
  await problems.click();
  const drift = page
    .getByRole('list', { name: 'Problems' })
    .getByRole('listitem')
    .filter({ hasText: 'start-drifts' });
  await drift.getByRole('button').first().click();
  await page.locator('[data-code=start-drifts] .place-link').click();
  await expect(page.locator('.cm-marked')).toContainText('timestamp()');
  await drift.getByRole('button').last().click();
  await expect(drift).toHaveCount(0);
  await select('second-saturday');
  await designer.tab('Machines');
  await designer.button('By ID').click();
  await page.keyboard.insertText(vmId('db-'));
  await page.keyboard.type('12');
  await moduleControls(designer).save();
  expect(readFiles(folder)['main.tf']).toMatch(/\/db-12"[^]*ignore_changes = \[start_time\]/);
});

test('a root’s var-file is read, and a missing input is supplied, remembered, and followed by the command line', async ({
  open,
  folderWith,
}) => {
  const { 'terraform.tfvars': values, ...code } = estate;
  const main = `${code['main.tf'].replace('"GMT Standard Time"', 'var.zone').replace('./modules', '../../modules')}\nvariable "zone" {}\n`;
  const folder = folderWith({
    'modules/window/main.tf': code['modules/window/main.tf'],
    'envs/prod/main.tf': main,
    'envs/prod/prod.tfvars': values,
  });
  const { page, button, field, runs } = await open(folder);
  await button('Supply the input…').first().click();
  await expect(field('envs/prod/prod.tfvars')).toBeChecked();
  await field('Value of zone').pressSequentially('UTC');
  await expect(page.getByText('2 schedules with these inputs.')).toBeVisible();
  await button('Done').click();
  await expect(runs.first()).toContainText('Sat 23 Jan 2027');
  await button('Save').click();
  await expect(button('Save')).toBeDisabled();
  expect(JSON.parse(readFileSync(join(folder, 'patchwindow.json'), 'utf8')).roots).toEqual({
    'envs/prod': { values: { zone: 'UTC' } },
  });
  expect(patchwindow(folder, ['next', '.']).stdout).toContain('mc-test');
});

test('a template that Terraform reads from a file is edited in that file', async ({ open, folderWith }) => {
  const window = {
    startDateTime: '2027-01-01 22:00',
    duration: '02:00',
    timeZone: 'UTC',
    recurEvery: 'Week Sunday',
  };
  const properties = {
    maintenanceScope: 'InGuestPatch',
    extensionProperties: { InGuestPatchMode: 'User' },
    maintenanceWindow: window,
  };
  const resource = {
    type: 'Microsoft.Maintenance/maintenanceConfigurations',
    apiVersion: '2023-04-01',
    name: '${name}',
    properties,
  };
  const files = {
    'window.tftpl': JSON.stringify({ resources: [resource] }, null, 2),
    'main.tf':
      'resource "azurerm_resource_group_template_deployment" "this" {\n  name             = "window"\n  template_content = templatefile("${path.module}/window.tftpl", { name = "weekly" })\n}\n',
  };
  const folder = folderWith(files);
  const designer = await open(folder);
  await expect(designer.field('Name')).toHaveValue('weekly');
  await designer.field('Name').press('End');
  await designer.page.keyboard.type('-eu');
  await expect(designer.field('Name')).toHaveValue('weekly-eu');
  await designer.field('Name').blur();
  for (const mode of ['once', 'weekly']) await designer.field('Repeat').selectOption(mode);
  await designer.button('Saturday').click();
  await moduleControls(designer).save();
  expect(readFiles(folder)).toEqual({
    'main.tf': files['main.tf'].replace('weekly', 'weekly-eu'),
    'window.tftpl': files['window.tftpl'].replace('Week Sunday', 'Week Sunday,Saturday'),
  });
});

test('a legacy schedule is migrated with its old and new runs side by side', async ({ open, folderWith }) => {
  const legacy = schedule({
    name: 'old',
    kind: 'automation-update',
    durationMinutes: 300,
  });
  const folder = folderWith({ 'patchwindow.json': JSON.stringify(project([legacy])) });
  const { page, button, field } = await open(folder);
  await button('Migrate…').click();
  await expect(page.getByText('Every run keeps its start time.')).toBeVisible();
  await expect(page.getByRole('alertdialog')).toContainText(/3 h 55 min|235 minutes/);
  await expect(page.getByRole('table', { name: 'Old and new runs' }).getByRole('row')).toHaveCount(13);
  await button('Migrate').click();
  await expect(field('Length in minutes')).toHaveValue('235');
  await expect(button('Migrate…')).toBeHidden();
});
