import { expect } from '@playwright/test';
import { readFiles } from '../support/folders';
import { bicepEnvironment, lacks } from '../support/needs';
import { test } from './designer';

test('Bicep is built, edited in the form, undone, and built again at the save', async ({
  open,
  folderWith,
}) => {
  test.skip(lacks('Bicep in the window', 'bicep'), 'needs Bicep');
  const example = readFiles('test/fixtures/reading/bicepparam');
  const files = {
    'main.bicep': `param length '02:30' | '03:00'\n${example['main.bicep'].replace("duration: '03:00'", 'duration: length')}`,
    'main.bicepparam': `${example['main.bicepparam']}param length = '03:00'\n`,
  };
  const folder = folderWith(files);
  const { page, button, field, sentence } = await open(folder, { ...process.env, ...bicepEnvironment() });
  const save = async () => {
    await page.keyboard.press('ControlOrMeta+s');
    await button('Write 1 file').click();
  };
  await button('Run bicep build').click();
  await button('Trust and run').click();
  await expect(sentence).toContainText('third Thursday, at 22:00 UTC, for 3 h.', { timeout: 30_000 });

  await field('Length in minutes').fill('120');
  await expect(sentence).toContainText('for 2 h.');
  await save();
  await expect(page.getByText(/main\.bicepparam:5.*BCP033/).first()).toBeVisible({ timeout: 30_000 });
  expect(readFiles(folder)).toEqual(files);
  await page.getByRole('alertdialog').getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByRole('alertdialog')).toBeHidden();

  await page.keyboard.press('ControlOrMeta+z');
  await expect(sentence).toContainText('for 3 h.');
  await field('Length in minutes').fill('150');
  await save();
  await expect
    .poll(() => readFiles(folder), { timeout: 30_000 })
    .toEqual({ ...files, 'main.bicepparam': files['main.bicepparam'].replace('03:00', '02:30') });
  await expect(sentence).toContainText('for 2 h 30 min.');
});
