import { expect } from '@playwright/test';
import { readFiles } from '../support/folders';
import { test } from './designer';

const example = (name) => readFiles(`test/fixtures/reading/${name}`);

test('the migrate dialog names a lost task with what to do, and makes no copy', async ({
  open,
  folderWith,
}) => {
  const { page, button } = await open(folderWith(example('legacy-written-time')));
  await button('Migrate…').click();
  await expect(page.getByRole('region', { name: 'What is lost or assumed' })).toContainText('Stop-Services');
  await expect(page.getByRole('region', { name: 'What you must do' })).toContainText(
    'Stop-Services a webhook',
  );
  await expect(page.getByRole('table', { name: 'Old and new runs' })).toContainText('Sat 9 Jan 2027 22:00');
  await button('Add it to the project').click();
  await page.getByRole('region', { name: 'Schedules' }).getByRole('button', { name: /^old/ }).last().click();
  await button('Migrate…').click();
  await expect(page.getByRole('alertdialog')).toContainText('old was migrated already');
});

test('the form shows and edits the types of machine of a scope in code', async ({ open, folderWith }) => {
  const folder = folderWith(example('scope-resource-type'));
  const { page, field, tab } = await open(folder);
  await field('Length in minutes').waitFor();
  await tab('Machines');
  await expect(field('Resource types')).toHaveValue('vm');
  await field('Resource types').selectOption('Arc machines only');
  await expect(field('Resource types')).toHaveValue('arc');
  await page.keyboard.press('ControlOrMeta+s');
  await expect(page.getByRole('region', { name: 'What the save changes' })).toContainText(
    'Arc machines only',
  );
});
