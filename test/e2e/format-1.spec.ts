import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { readFiles } from '../support/folders';
import { crashDrafts, test } from './designer';
import { moduleControls } from './modules';

const fixture = (name) => readFileSync(`test/fixtures/format-1/${name}.json`, 'utf8');

test('a format 1 project means what it meant, and stays until a change is saved', async ({
  open,
  folderWith,
}) => {
  const files = { 'patchwindow.json': fixture('freezes') };
  const folder = folderWith(files);
  const designer = await open(folder);
  const { page, button, field, tab } = designer;
  const enforce = (name) => page.getByRole('group', { name }).getByRole('switch', { name: 'Enforce' });

  await tab('Freezes');
  await expect(enforce('Year end')).toBeChecked();
  await expect(enforce('Audit')).not.toBeChecked();
  await expect(field('Enforce yearly freezes until')).toHaveValue('2028-12-31');
  await expect(button('Save')).toBeDisabled();
  await page.keyboard.press('ControlOrMeta+s');
  await enforce('Audit').click();
  await page.keyboard.press('ControlOrMeta+z');
  await expect(button('Save')).toBeDisabled();
  expect(readFiles(folder)).toEqual(files);

  await field('Longest gap').fill('70');
  await button('Save').click();
  await expect(button('Save')).toBeDisabled();
  const saved = readFiles(folder)['patchwindow.json'];
  expect(saved).toContain('"formatVersion": 2');
  expect(saved).toMatch(/Agreed with finance\.\s+\{ "name": "Audit",.*"enforce": false \}/);
  expect(saved).toMatch(/Renew with the contract\.\s+"pausesUntil": "2028-12-31"/);
  expect(saved).not.toContain('split');
});

test('a format 1 draft is restored after a crash', async ({ open, folderWith }) => {
  const folder = folderWith();
  const first = await open(folder);
  await first.command('New schedule');
  await expect.poll(() => crashDrafts(first)).toHaveLength(1);
  first.child.kill('SIGKILL');
  await first.exited;
  await first.close();
  first.errors.length = 0;
  writeFileSync(join(first.home, 'drafts', crashDrafts(first)[0]), fixture('draft'));

  const second = await open(folder);
  await second.button('Restore').click();
  await second.tab('Freezes');
  await expect(second.page.getByRole('switch', { name: 'Enforce' })).not.toBeChecked();
  await moduleControls(second).save();
  await expect.poll(() => Object.keys(readFiles(folder)).sort()).toEqual(['main.tf', 'patchwindow.json']);
  expect(JSON.parse(readFiles(folder)['patchwindow.json'])).toEqual({
    formatVersion: 2,
    name: 'draft',
    freezes: [{ name: 'Audit', from: '2027-03-10', to: '2027-03-20', enforce: false }],
    pausesUntil: '2028-12-31',
    schedules: [],
  });
});
