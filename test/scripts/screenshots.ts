// Follows the manual's steps, and writes the pictures in docs/images.
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { test } from '../e2e/designer';
import { readFiles } from '../support/folders';

async function shoot(page, name) {
  await page.mouse.move(0, 0);
  await page.evaluate(() => document.activeElement.blur());
  await page.waitForTimeout(600);
  await page.screenshot({ path: `docs/images/${name}.png` });
}

/** The window shows the folder's name, so the files go into a folder with a plain one. */
async function openAs(name, files, { open, folderWith }) {
  const inside = Object.entries({ '.keep': '', ...files }).map(([path, text]) => [`${name}/${path}`, text]);
  const designer = await open(join(folderWith(Object.fromEntries(inside)), name));
  await designer.page.setViewportSize({ width: 1280, height: 760 });
  return designer;
}

test('a first schedule', async ({ open, folderWith }) => {
  const { page, button, field, tab, runs } = await openAs('patching', {}, { open, folderWith });
  await page.getByRole('button', { name: /^Monthly after Patch Tuesday/ }).click();
  await field('Name').fill('prod-windows');
  await field('Time zone').fill('Europe/Berlin');
  await page.getByRole('spinbutton').first().fill('11');
  await expect(runs.first()).toContainText('Sat 23 Jan 2027');
  await shoot(page, 'when');

  await tab('Machines');
  await button('Add scope').click();
  await shoot(page, 'problem');
  await button('Windows').click();

  await tab('Project');
  await field('Subscription ID').fill('00000000-0000-0000-0000-000000000001');
  await field('Resource group').fill('rg-patching');
  await tab('Export');
  await expect(page.getByText('first export')).toBeVisible();
  await shoot(page, 'export');
});

test('the programme', async ({ open, folderWith }) => {
  const { page, button, field, tab, select } = await openAs('contoso', readFiles('examples/contoso'), {
    open,
    folderWith,
  });
  await tab('Calendar');
  await page.getByRole('combobox', { name: 'Time zone' }).fill('Europe/Berlin');
  await shoot(page, 'calendar');
  await tab('Freezes');
  await button('Find another day').first().click();
  await shoot(page, 'freezes');
  await page.getByRole('switch', { name: 'Enforce' }).click();
  await shoot(page, 'applies');

  await page.keyboard.press('ControlOrMeta+z');
  await tab('Schedules');
  await select(/^dev-windows/);
  await button('Move 10 Feb 2027 20:00').click();
  await field('Date').fill('2027-02-11');
  await button('Move').click();
  await shoot(page, 'pauses');
});
