import { expect } from '@playwright/test';
import { readFiles } from '../support/folders';
import { scoped } from '../support/scoped';
import { test } from './designer';
import { moduleControls } from './modules';

const example = (name) => readFiles(`test/fixtures/changes/${name}`);

test('an edit for dev waits for consent before it changes prod, and the save says what it does', async ({
  open,
  folderWith,
}) => {
  const folder = folderWith(example('two-environments'));
  const designer = await open(folder);
  const { page, button, field, select, runs } = designer;
  await select('mc-dev');
  await expect(runs.first()).toContainText('Wed 6 Jan');
  await field('Length in minutes').fill('120');
  await expect(page.getByRole('alert')).toContainText(
    'With env/prod.tfvars, mc-prod would change: Maintenance window from 3 h to 2 h.',
  );
  await button('Change 2 schedules').click();
  await page.keyboard.press('ControlOrMeta+s');
  const effect = page.getByRole('region', { name: 'What the save changes' });
  await expect(effect.getByRole('heading')).toContainText('2 schedules change.');
  await effect.getByText('mc-prod').click();
  await expect(effect.getByRole('row', { name: 'Maintenance window 3 h 2 h' })).toBeVisible();
  await moduleControls(designer).write();
  expect(readFiles(folder)['main.tf']).toContain('"02:00"');
});

test('a window that the module designer moves is written only with consent', async ({ open, folderWith }) => {
  const files = {
    'main.tf': `variable "day" {\n  type    = string\n  default = "Monday"\n}\n${scoped('prod', { day: 'var.day' })}`,
  };
  const folder = folderWith(files);
  const designer = await open(folder);
  const { page, button, tab, field } = designer;
  const { card, write, box } = moduleControls(designer);
  await tab('Modules');
  await tab('Variables');
  await card('day').open();
  await box('Default').fill('Friday');
  await page.keyboard.press('ControlOrMeta+s');
  await expect(page.getByRole('alert')).toContainText(
    /mc-prod would change: Recurrence from .*Monday to .*Friday/,
  );
  await expect(button('Write 1 file')).toBeDisabled();
  await field('Write it anyway').check();
  await write();
  expect(readFiles(folder)['main.tf']).toContain('"Friday"');
});

test('a var-file that Terraform does not load by itself gives the dates', async ({ open, folderWith }) => {
  const { page, runs } = await open(folderWith(example('unread-var-file')));
  await expect(runs.first()).toContainText('Mon 4 Jan');
  await expect(page.getByText('as deployed with env/prod.tfvars')).toBeVisible();
});

test('a misspelt filter is an error, and stops the export', async ({ open, folderWith }) => {
  const { page, tab, problems } = await open(folderWith(example('misspelt-scope')));
  await problems.click();
  await expect(page.getByRole('button', { name: /tags/ }).first()).toBeVisible();
  await tab('Export');
  await expect(page.locator('.export-blocked')).toContainText('tag');
});

test('the forms and the save show no secret', async ({ open, folderWith }) => {
  const { page, select, tab, field } = await open(folderWith(example('secrets/tf')));
  await select('wake');
  await tab('Runbook');
  await expect(page.locator('input[value="${secret:admin_password}"]')).toBeVisible();
  expect(await page.content()).not.toContain('SECRET');
  await select('prod');
  await tab('When');
  await field('Length in minutes').fill('120');
  await page.keyboard.press('ControlOrMeta+s');
  await expect(page.getByRole('group', { name: 'Changes' })).toContainText('02:00');
  expect(await page.content()).not.toContain('SECRET');
});

test('a skip keeps the one resource that another root assigns a machine to', async ({ open, folderWith }) => {
  const files = example('assigned-elsewhere');
  const folder = folderWith(files);
  const designer = await open(folder);
  await designer.button('Skip 2 Jan 2027 22:00').click();
  await expect(designer.runs.first()).toContainText('Skipped');
  await designer.page.keyboard.press('ControlOrMeta+s');
  await moduleControls(designer).write();
  expect(readFiles(folder)).toMatchObject({
    ...files,
    'sched/main.tf': files['sched/main.tf'].replace('2026-06-01 22:00', '2027-01-09 22:00'),
  });
});

test('a file saved from Azure shows what was changed in the portal', async ({ open, folderWith }) => {
  const { page, button } = await open(folderWith(example('portal-edit')));
  await button('Compare…').click();
  const differences = page.getByRole('region', { name: 'Differences' });
  for (const name of [
    /^Reboot setting IfRequired Never$/,
    /classifications Critical and Security Critical$/i,
    /5034439$/,
  ])
    await expect(differences.getByRole('row', { name })).toBeVisible();
});

test('the forms of a template show no secure parameter', async ({ open, folderWith }) => {
  const { page, tab } = await open(folderWith(example('secrets/arm')));
  await tab('Runbook');
  await expect(page.locator('input[value^="${secret:"]').first()).toBeVisible();
  expect(await page.content()).not.toContain('SECRET');
});

test('an edit says which other resources its value feeds', async ({ open, folderWith }) => {
  const { page, field } = await open(
    folderWith({
      'main.tf': `locals {\n  length = "03:00"\n}\nresource "azurerm_resource_group" "ops" {\n  tags = { window = local.length }\n}\n${scoped('prod').replace('"02:00"', 'local.length')}`,
    }),
  );
  await field('Length in minutes').fill('120');
  await expect(page.getByText('The edited value also feeds azurerm_resource_group.ops.')).toBeVisible();
});
