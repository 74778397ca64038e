import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { readFiles } from '../support/folders';
import { exampleText, test } from './designer';

const withLength = (minutes) =>
  exampleText.replace('"durationMinutes": 180', `"durationMinutes": ${minutes}`);

test('an outside change is reloaded, or offered as a choice when both sides changed', async ({ example }) => {
  const { page, field, button, path, saved } = example;
  const length = field('Length in minutes');
  writeFileSync(path, withLength(100));
  await expect(length).toHaveValue('100');

  await length.fill('110');
  writeFileSync(path, withLength(120));
  await button('Use the version on disk').click();
  await expect(length).toHaveValue('120');
  await button(/^Undo/).click();
  await expect(length).toHaveValue('110');

  writeFileSync(path, '<<<<<<< HEAD\n');
  await expect(page.getByRole('alertdialog')).toContainText('a Git merge conflict is not resolved');
  await page.keyboard.type('still typing\n');
  await button('Keep my version').click();
  expect(await saved()).toBe(withLength(110));
});

test('a broken project is named with its place, left alone, and opens once it is mended', async ({
  open,
  folderWith,
}) => {
  const folder = folderWith({ 'patchwindow.json': '{\n  "name": ,' });
  const { page, runs } = await open(folder);
  await expect(page.getByRole('main')).toContainText('patchwindow.json:2:11: a value is missing');
  await page.keyboard.press('ControlOrMeta+n');
  await page.keyboard.press('ControlOrMeta+s');
  expect(readFiles(folder)).toEqual({ 'patchwindow.json': '{\n  "name": ,' });
  writeFileSync(join(folder, 'patchwindow.json'), exampleText);
  await expect(runs.first()).toContainText('Wed 13 Jan 2027');
});

test('export shows a diff, and asks before it overwrites a hand edit', async ({ example }) => {
  const { page, field, button, tab, folder, path } = example;
  const template = join(folder, 'arm/azuredeploy.json');
  await tab('Export');
  await field('Format').selectOption('ARM template');
  await button('Save and write 1 file').click();
  await expect(button('Up to date')).toBeVisible();
  expect(JSON.parse(readFileSync(path, 'utf8')).export).toEqual({ format: 'arm' });

  const exported = readFileSync(template, 'utf8');
  writeFileSync(template, exported.replace('"03:00"', '"02:22"'));
  await tab('Project');
  await tab('Export');
  await expect(page.locator('.cm-deletedChunk')).toHaveText(/"duration": "02:22"/);
  await button('Write 1 file').click();
  await page.getByRole('alertdialog').getByRole('button', { name: 'Cancel' }).click();
  expect(readFileSync(template, 'utf8')).toContain('02:22');
  await button('Write 1 file').click();
  await button('Overwrite').click();
  await expect(button('Up to date')).toBeVisible();
  expect(readFileSync(template, 'utf8')).toBe(exported);
});

test('without Terraform, the panel says how to install it', async ({ open, folderWith }) => {
  // The desktop app also asks the login shell for its PATH.
  const PATH = folderWith();
  const profile = `PATH='${PATH}'\n`;
  const { page, button } = await open(folderWith({ 'patchwindow.json': exampleText }), {
    ...process.env,
    PATH,
    HOME: folderWith({ '.profile': profile, '.zprofile': profile }),
  });
  await button('Terraform').click();
  await expect(page.getByRole('region', { name: 'Problems and Terraform' })).toContainText(
    /was not found.*winget install/,
  );
});
