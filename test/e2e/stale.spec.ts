import { expect } from '@playwright/test';
import { readFiles, writeFiles } from '../support/folders';
import { project, schedule } from '../support/projects';
import { test } from './designer';

const projectOf = (names, changes = {}) => ({
  'patchwindow.json': JSON.stringify(
    project(
      names.map((name) => schedule({ name })),
      changes,
    ),
  ),
});
const faults = readFiles('test/fixtures/faults')['main.tf'];

test('a schedule is removed only when it is the one meant', async ({ open, folderWith }) => {
  const ended = faults.replace(
    '"2027-01-01 21:00"',
    '"2025-01-01 21:00"\n    expiration_date_time = "2026-01-01 00:00"',
  );
  const folder = folderWith({ ...projectOf(['one', 'two']), 'main.tf': ended });
  const { page, button, field, select, command, problems } = await open(folder);
  const listed = (name) => page.locator('.schedule-name').getByText(name, { exact: true });
  await expect(listed('drifting')).toBeVisible();

  await command('calendar');
  await command('delete the schedule');
  await expect(field('Name')).toHaveValue('one');
  await expect(button('Save')).toBeDisabled();

  await page.keyboard.press('ControlOrMeta+k');
  await field('Command').fill('delete the schedule');
  writeFiles(folder, projectOf(['two']));
  await expect(listed('one')).toBeHidden();
  await page.keyboard.press('Enter');
  await expect(page.getByText('nothing was done')).toBeVisible();
  await expect(listed('two')).toBeVisible();

  await problems.click();
  await button('Remove the schedule').click();
  await expect(listed('second-saturday')).toBeHidden();
  await select('drifting');
  await command('delete the schedule');
  await expect(listed('drifting')).toBeHidden();
  await expect(listed('two')).toBeVisible();

  await page.keyboard.press('ControlOrMeta+s');
  await expect(page.getByRole('group', { name: 'Changes' })).toBeFocused();
});

test('no verdict is given on work that has not finished', async ({ open, folderWith }) => {
  const freezes = [{ name: 'Audit', from: '2027-02-13', to: '2027-02-14', enforce: true }];
  const folder = folderWith({ ...projectOf(['one'], { freezes }), 'main.tf': faults });
  const { page, button, field, command } = await open(folder);
  const holdBack = async (operation) => {
    let letGo;
    const held = new Promise((resolve) => (letGo = resolve));
    await page.route('**/api?*', async (route) => {
      if (route.request().postDataJSON().operation === operation) await held;
      await route.fallback();
    });
    return letGo;
  };

  const letRead = await holdBack('modules.read');
  await page.reload();
  await page.getByRole('tab', { name: 'Freezes' }).click();
  await button('Cancel').click();
  await expect(page.getByText('The code has not been read')).toBeVisible();
  letRead();
  await button('Resume').click();
  await expect(page.locator('.freeze-state strong')).toHaveText('Only partly enforced');

  await command('export');
  await button(/^Write/).click();
  await expect(button('Up to date')).toBeVisible();
  const letPreview = await holdBack('export.preview');
  await field('Format').selectOption('ARM template');
  await expect(button('Preparing…')).toBeDisabled();
  await expect(page.getByText('Nothing changes')).toBeHidden();
  letPreview();
  await expect(button(/^Save and write/)).toBeEnabled();
});
