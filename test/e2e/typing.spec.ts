import { expect } from '@playwright/test';
import { readFiles, writeFiles } from '../support/folders';
import { project, schedule } from '../support/projects';
import { exampleText, test } from './designer';

const projectOf = (schedules, changes) => ({
  'patchwindow.json': JSON.stringify(project(schedules, changes)),
});
const named = (...names) => names.map((name) => schedule({ name, assignedElsewhere: true }));

test('what is typed is taken as it is meant, or the field says why not', async ({ example }) => {
  const { page, field, button, tab, select, saved } = example;
  const type = async (name, text) => {
    await field(name).selectText();
    await page.keyboard.type(text);
    await page.keyboard.press('Tab');
  };
  await select('prod-windows');
  for (const [text, minutes] of Object.entries({ '2h': '120', '3:00': '180' })) {
    await type('Length in minutes', text);
    await expect(field('Length in minutes')).toHaveValue(minutes);
  }
  await type('Length in minutes', '2 nights');
  await expect(page.getByText(/"2 nights" is not a length.*so it stays 180/)).toBeVisible();
  await field('Length in minutes').press('ArrowUp');
  await tab('Updates');
  await type('Windows updates to include', '5034441 KB 5034442');
  await tab('Machines');
  await type('Regions', 'uksouth North Europe');
  await button('Add tag').click();
  await page.keyboard.type('env ');
  await type('Tag 3 value', 'prod, test, "Sales, EMEA"');
  expect(JSON.parse(await saved()).schedules[2]).toMatchObject({
    durationMinutes: 185,
    windows: { include: ['5034441', 'KB 5034442'] },
    scopes: [{ locations: ['uksouth', 'North Europe'], tags: { env: ['prod', 'test', 'Sales, EMEA'] } }],
  });
});

test('a dialog does not go on with a zone that was not taken', async ({ example }) => {
  const { page, field, button, command } = example;
  await command('build rings');
  await field('Time zone').fill('australia');
  await page.keyboard.press('Tab');
  await button('Build').click();
  await expect(field('Time zone')).toBeFocused();
  await expect(page).not.toHaveTitle(/●/);
});

test('what a switch turns off comes back, also after a look elsewhere', async ({ example }) => {
  const { field, tab, select, saved } = example;
  for (const [name, form, switches] of [
    ['start-stopped-vms', 'Runbook', ['Start a runbook']],
    ['prod-windows', 'Updates', ['Patch Linux', 'Patch Windows']],
  ]) {
    for (const turn of [switches, switches.toReversed()]) {
      await select('test-windows');
      await select(name);
      await tab(form);
      for (const label of turn) await field(label).click();
    }
  }
  expect(JSON.parse(await saved())).toEqual(JSON.parse(exampleText));
});

test('a double click or a second Enter acts once, but Undo repeats', async ({ open, folderWith }) => {
  const { page, button, tab } = await open(folderWith(projectOf(named('a', 'b', 'c', 'd'))));
  const names = page.locator('.schedule-name');
  await button('Delete').dblclick();
  await expect(names).toHaveText(['b', 'c', 'd']);
  await button('Delete').press('Enter');
  await page.keyboard.press('Enter');
  await expect(names).toHaveText(['c', 'd']);
  await button(/^Undo/).dblclick();
  await expect(names).toHaveCount(4);

  await tab('Events');
  await button('Add event').dblclick();
  await expect(page.locator('.item-card')).toHaveCount(1);
  // The held key would go on to submit the dialog that it has opened.
  await button('Edit several…').focus();
  await page.keyboard.down('Enter');
  await expect(page.getByRole('alertdialog')).toBeVisible();
  await page.getByRole('searchbox', { name: 'Search', exact: true }).focus();
  await page.keyboard.down('Enter');
  await page.keyboard.up('Enter');
  await expect(page.getByRole('alert')).toBeHidden();
});

test('an export writes once, and deletes or overwrites only when asked', async ({ open, folderWith }) => {
  const folder = folderWith(projectOf(named('a'), { export: { out: 'infra' } }));
  const { page, button, field, tab } = await open(folder);
  await tab('Export');
  await button(/^Write/).dblclick();
  await expect(button('Up to date')).toBeVisible();
  await expect(page.locator('.messages')).toContainText(/^Changed \d+ files/);

  await field('Format').selectOption('ARM template');
  await expect(button(/^Save and write \d files?$/)).toBeEnabled();
  await field('Format').selectOption('Terraform (azurerm)');
  await expect(field('Export folder')).toHaveValue('infra');

  writeFiles(folder, { 'infra/schedules.tf': '# mine\n' });
  await field('Format').selectOption('ARM template');
  await field('Export folder').fill('infra');
  await button(/^Save, write \d files? and delete \d+ files$/).press('Enter');
  const question = page.getByRole('alertdialog', { name: 'Delete the earlier export?' });
  await expect(question.locator(':focus')).toContainText('This deletes the Terraform code');
  await page.keyboard.press('Space');
  expect(readFiles(folder)['infra/schedules.tf']).toBe('# mine\n');
  await button(/^Delete \d+ files and overwrite$/).click();
  await expect.poll(() => readFiles(folder)['infra/schedules.tf']).toBeUndefined();
});

test('a name in use is blamed on the schedule that was given it', async ({ open, folderWith }) => {
  const { page, field, button, problems } = await open(folderWith(projectOf(named('a', 'b'))));
  await field('Name').fill('b');
  await expect(problems).toHaveText('Problems (1)');
  await button('Rename this one to b-2').click();
  await expect(page.locator('.schedule-name')).toHaveText(['b-2', 'b']);
});
