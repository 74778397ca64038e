// Follows the manual's steps, and writes the pictures in docs/images.
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { test } from '../e2e/designer';
import { moduleControls } from '../e2e/modules';
import { readFiles } from '../support/folders';
import { startRig } from '../support/terraform';

async function shoot(page, name) {
  await page.mouse.move(0, 0);
  await page.evaluate(() => document.activeElement.blur());
  await page.waitForTimeout(600);
  await page.screenshot({ path: `docs/images/${name}.png` });
}

/** The window shows the folder's name, so the files go into a folder with a plain one. */
async function openAs(name, files, { open, folderWith }, env) {
  const inside = Object.entries({ '.keep': '', ...files }).map(([path, text]) => [`${name}/${path}`, text]);
  const designer = await open(join(folderWith(Object.fromEntries(inside)), name), env);
  await designer.page.setViewportSize({ width: 1280, height: 760 });
  return designer;
}

test('a first schedule', async ({ open, folderWith }) => {
  const { page, button, field, tab, runs } = await openAs('patching', {}, { open, folderWith });
  await page.getByRole('button', { name: /^Monthly after Patch Tuesday/ }).click();
  await field('Name').fill('prod-windows');
  await page.getByRole('spinbutton').first().fill('11');
  await field('Time zone').fill('Berlin');
  await page.keyboard.press('Tab');
  await expect(runs.first()).toContainText(/Sat 23 Jan 2027.*CET/);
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

test('a repository', async ({ open, folderWith }) => {
  const files = readFiles('test/fixtures/reading/landing-zone');
  const { page, button, field, select } = await openAs('infra', files, { open, folderWith });
  await select(/^mc-prod-weu/);
  await shoot(page, 'repository');
  await field('Length in minutes').fill('2:30');
  await page.keyboard.press('ControlOrMeta+s');
  await expect(button('Write 1 file')).toBeEnabled();
  await shoot(page, 'review');
  await button('Write 1 file').click();
});

test('rings', async ({ open, folderWith }) => {
  const { page, button, field, tab } = await openAs('patching', {}, { open, folderWith });
  await tab('Rings');
  await button('Build rings…').click();
  await field('Rings').fill('dev +1, test +4, prod +11');
  await shoot(page, 'build-rings');
  await button('Build').click();
  await shoot(page, 'rings');
});

const openExample = (fixtures) => openAs('contoso', readFiles('examples/contoso'), fixtures);

test('a freeze', async ({ open, folderWith }) => {
  const files = readFiles('examples/contoso');
  const project = JSON.stringify({ ...JSON.parse(files['patchwindow.json']), freezes: [] });
  const fixtures = { open, folderWith };
  const { page, button, field, tab } = await openAs(
    'contoso',
    { ...files, 'patchwindow.json': project },
    fixtures,
  );
  await tab('Freezes');
  await button('Add freeze').click();
  await field('Name').fill('Christmas');
  await field('First day').fill('2027-12-18');
  await field('Last day').fill('2028-01-04');
  await expect(button('Add all catch-up runs')).toBeVisible();
  await shoot(page, 'freeze');
  await button('Add all catch-up runs').click();
  await page.getByRole('switch', { name: 'Enforce' }).click();
  await button('Find another day').first().click();
});

test('a bad update', async ({ open, folderWith }) => {
  const { page, button, field, select } = await openExample({ open, folderWith });
  await button('Edit several…').click();
  await field('Value').fill('5034441');
  await shoot(page, 'exclude');
  await button('Change 4 schedules').click();
  await select(/^test-windows/);
  await button('Move 16 Jan 2027 20:00').click();
  await field('Date').fill('2027-01-19');
  await button('Move').click();
  await shoot(page, 'move');
});

test('machines and the change board', async ({ open, folderWith }) => {
  const { page, button, tab } = await openExample({ open, folderWith });
  await page.getByRole('tab', { name: 'Machines' }).first().click();
  await expect(button('Show query…')).toBeVisible();
  await shoot(page, 'machines');
  await tab('Calendar');
  await page.getByRole('combobox', { name: 'Time zone' }).fill('Europe/Berlin');
  await shoot(page, 'calendar');
  await tab('Timeline');
  for (let quarter = 0; quarter < 4; quarter++) await button('Next quarter').click();
  await button('Share').click();
  await shoot(page, 'share');
});

test('a module', async ({ open, folderWith }) => {
  const rig = await startRig(folderWith());
  const designer = await openAs('modules', {}, { open, folderWith }, rig.env);
  const { page, button, field, tab } = designer;
  const { card, create, submit, save } = moduleControls(designer);
  await tab('Modules');
  await create('Brick', { Family: 'acme', Category: 'network', Purpose: 'vnet' });
  await button('Add resource').click();
  await button('Read the provider’s schema').click();
  await button('Trust and run').click();
  await expect(page.getByText(/^Version 4\./)).toBeVisible({ timeout: 60_000 });
  await field('Resource').fill('azurerm_virtual_network');
  await field('address_space').check();
  await submit('Add', {
    'Description of name': 'Name of the network.',
    'Description of address_space': 'Its address ranges.',
  });
  await tab('Variables');
  await card('vnet_address_space').open();
  await button('Add validation').click();
  await field('Validation 1 kind').selectOption('cidr');
  await field('Try a value').fill('["10.0.0.0/33"]');
  await shoot(page, 'module');
  await save();
  rig.close();
});
