import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { patchwindow } from '../support/cli';
import { readFiles, writeFiles } from '../support/folders';
import { lacks } from '../support/needs';
import { startRig } from '../support/terraform';
import { test } from './designer';
import { existingBrick, moduleControls, serveRepository, tagAs, vnet } from './modules';

test('two Bricks and a Wrapper are built in forms, and real Terraform validates them', async ({
  open,
  folderWith,
}) => {
  test.skip(lacks('building modules', 'terraform'), 'needs Terraform');
  const rig = await startRig(folderWith());
  const folder = folderWith();
  const designer = await open(folder, rig.env);
  const { page, button, field, tab, problems } = designer;
  const { box, card, create, submit, write, code } = moduleControls(designer);
  await tab('Modules');

  await test.step('a Brick from the provider’s schema, with a validation', async () => {
    await create('Brick', { Family: 'acme', Category: 'network', Purpose: 'vnet' });
    await button('Add resource').click();
    await button('Read the provider’s schema').click();
    await button('Trust and run').click();
    await expect(page.getByText(/^Version 4\./)).toBeVisible({ timeout: 60_000 });
    await field('Resource').fill('azurerm_virtual_network');
    await field('address_space').check();
    await field('tags').check();
    await field('Description of name').fill('Name of the network.');
    await page
      .getByRole('dialog')
      .or(page.getByRole('alertdialog'))
      .getByRole('button', { name: 'Add', exact: true })
      .click();
    await expect(page.getByRole('alert')).toContainText('Describe address_space');
    await submit('Add', { 'Description of address_space': 'Its address ranges.' });
    await expect(code).toContainText('address_space       = var.vnet_address_space');

    await tab('Variables');
    await card('vnet_address_space').open();
    await button('Add validation').click();
    await field('Validation 1 kind').selectOption('cidr');
    await field('Try a value').fill('["10.0.0.0/33"]');
    await expect(page.locator('[data-code=refused]')).toContainText(
      'Each item must be an address range in CIDR form',
    );
    await field('Try a value').fill('["10.0.0.0/16"]');
    await expect(page.locator('[data-code=accepted]')).toBeVisible();
  });

  await test.step('a Brick with for_each, a nested type and a bound argument', async () => {
    await create('Brick', { Category: 'network', Purpose: 'subnet' });
    await button('Add resource').click();
    await field('Resource').fill('azurerm_subnet');
    await field('How many').selectOption({ label: 'One for each entry of a new map' });
    await field('address_prefixes').check();
    await field('delegation').check();
    await button('Set virtual_network_name in code').click();
    await field('Code for virtual_network_name').fill('"hub"');
    await submit('Add', { 'Map description': 'The subnets, by key.' });
    await button('Set virtual_network_name from a new variable').click();
    await submit('Add variable', { Description: 'The network that holds them.', Default: '' });
    await tab('Variables');
    await card('subnet_instances').open();
    await button('Add attribute to Type').click();
    await field('Type attribute 4 name').fill('size');
    await field('Type attribute 4 type').selectOption('number');
    await field('Type attribute 4 is optional').check();
    await field('Type attribute 4 default').fill('24');
    await field('Type').focus();
    for (const key of ['Down', 'Down', 'Up', 'Up']) await page.keyboard.press(`Arrow${key}`);
    await expect(code).toContainText('size = optional(number, 24)');
  });

  await test.step('a Wrapper that wires one to the other', async () => {
    await create('Wrapper', { Purpose: 'spoke' });
    for (const brick of ['vnet', 'subnet']) {
      await button('Add Brick').click();
      await field('Brick').selectOption(`modules/terraform-azurerm-acme-network-${brick}`);
      await submit('Add');
    }
    await field('Source of subnet_virtual_network_name').selectOption('module.vnet.virtual_network.name');
    await expect(page.getByRole('figure')).toContainText(
      'vnet.virtual_network → subnet.subnet_virtual_network_name',
    );
    await card('module.subnet').open();
    await expect(page.getByRole('region', { name: 'Inherited versions' })).toContainText(
      /Terraform>= 1\.3\.0.*azurerm>= 4\./,
    );
    await expect(page.getByRole('group', { name: /^Tags of module.vnet/ }).getByRole('listitem')).toHaveText([
      'terraform-azurerm-acme-network-vnet = true',
      'creation_mode = terraform',
      'terraform-azurerm-acme-wrapper-spoke = true',
      'and var.tags',
    ]);
    await expect(problems).toHaveText('Problems (0)');
  });

  await test.step('nothing is written before the diff, and then Terraform validates it', async () => {
    await button('Validate module').click();
    expect(readFiles(folder)).toEqual({});
    await write();
    await expect(page.getByText('Validate succeeded')).toBeVisible({ timeout: 60_000 });
    const wrapper = readFiles(join(folder, 'modules/terraform-azurerm-acme-wrapper-spoke'));
    expect(Object.keys(wrapper).sort()).toEqual([
      'README.md',
      'locals.tf',
      'main.tf',
      'outputs.tf',
      'variable_subnet.tf',
      'variable_vnet.tf',
      'variables-common.tf',
    ]);
    expect(wrapper['variable_subnet.tf']).not.toContain('subnet_virtual_network_name');
    expect(wrapper['README.md']).toContain('| `vnet_name` | Name of the network. | `string` | n/a | yes |');
    expect(await rig.attempt(folder, 'terraform', 'fmt', '-check', '-recursive')).toMatchObject({
      status: 0,
    });
    expect(patchwindow(folder, ['lint', '.', '--strict'])).toMatchObject({
      status: 0,
      stdout: 'No problems.\n',
    });
  });

  await test.step('a call is filled in a form, and its validations are checked while typing', async () => {
    await tab('Use');
    await button('New call').click();
    await submit('Add', { 'In folder': 'envs/dev' });
    await button(/^Show \d+ optional inputs/).click();
    await button('Set vnet_address_space').click();
    await button('Add to vnet_address_space').click();
    const row = page.getByRole('group', { name: 'Input vnet_address_space' });
    await box('vnet_address_space 1').pressSequentially('10.1.0.0');
    await expect(row).toContainText('CIDR form');
    await page.keyboard.type('/16');
    await expect(row).not.toContainText('CIDR form');
    await expect(code).toContainText('source = "../../modules/terraform-azurerm-acme-wrapper-spoke"');
    await expect(code).toContainText('vnet_address_space = ["10.1.0.0/16"]');
  });
  rig.close();
});

test('changing one description of an existing module is a one-line diff', async ({ open, folderWith }) => {
  const folder = folderWith(existingBrick);
  const designer = await open(folder);
  const { box, card, save } = moduleControls(designer);
  await card('vnet_name').open();
  await box('Description').clear();
  await designer.page.keyboard.type('What it is "called".');
  await save();
  const path = `${vnet}/variables.tf`;
  expect(readFiles(folder)).toEqual({
    ...existingBrick,
    [path]: existingBrick[path].replace('Its name.', 'What it is \\"called\\".'),
  });
});

test('a rename follows every use, leaves no half-typed name, and is one undo', async ({
  open,
  folderWith,
}) => {
  const folder = folderWith(existingBrick);
  const designer = await open(folder);
  const { page, button, field } = designer;
  const { card, save } = moduleControls(designer);
  await card('vnet_name').open();
  await field('Variable name').clear();
  await page.keyboard.type('vnet_size');
  await expect(page.getByRole('alert')).toContainText('The name vnet_size is taken');
  await expect(button('Save')).toBeDisabled();
  await page.keyboard.type('_label');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(field('Variable name')).toHaveValue('vnet_name');
  await page.keyboard.press('ControlOrMeta+Shift+z');
  await save();
  const renamed = Object.entries(existingBrick).map(([path, text]) => [
    path,
    text.replaceAll('vnet_name', 'vnet_size_label'),
  ]);
  expect(readFiles(folder)).toEqual(Object.fromEntries(renamed));
});

test('an edit made on disk is merged, and one that clashes is shown before it is lost', async ({
  open,
  folderWith,
}) => {
  const folder = folderWith(existingBrick);
  const designer = await open(folder);
  const { page, button } = designer;
  const { box, card, code, save } = moduleControls(designer);
  const path = join(folder, vnet, 'variables.tf');
  const editOnDisk = (from, to) => writeFileSync(path, readFileSync(path, 'utf8').replace(from, to));
  await card('vnet_name').open();
  await box('Description').fill('Mine.');
  editOnDisk('default = 24', 'default = 25');
  editOnDisk('# Inputs', 'variable "vnet_first" {}\r\n# Inputs');
  await expect(code).toContainText('vnet_first');
  await expect(designer.field('Variable name')).toHaveValue('vnet_name');
  await save();
  expect(readFileSync(path, 'utf8')).toMatch(/Mine\.[^]*default = 25/);

  await box('Description').fill('Mine again.');
  editOnDisk('Mine.', 'Theirs.');
  await page.keyboard.press('ControlOrMeta+s');

  await expect(page.getByText('changed on disk, in the lines that you changed here')).toBeVisible();
  await button('Discard my changes to this file').click();
  await expect(box('Description')).toHaveValue('Theirs.');
  expect(readFileSync(path, 'utf8')).toContain('Theirs.');
});

test('findings are listed, fixed with a click, suppressed with a reason and turned off', async ({
  open,
  folderWith,
}) => {
  const files = readFiles('test/fixtures/unprincipled');
  const folder = folderWith(files);
  const designer = await open(folder);
  const { page, button, field, tab, problems } = designer;
  const { box, code, save, submit } = moduleControls(designer);
  const listed = (rule) =>
    page.getByRole('list', { name: 'Problems' }).getByRole('listitem').filter({ hasText: rule });
  const codes = () =>
    JSON.parse(patchwindow(folder, ['lint', '.', '--json']).stdout).findings.map((finding) => finding.code);
  await expect(problems).toHaveText(`Problems (${codes().length})`);
  await problems.click();
  await listed('azapi-read-only').getByRole('button').first().click();
  await box('Provider error').fill(
    "│ `properties.template.containers.0.resources.ephemeralStorage` is not expected here, it's read only",
  );
  await button('Apply this fix').click();
  await field('properties.template.containers').check();
  await expect(code).toContainText('ignore_changes = [body.properties.template.containers]');
  await listed('no-provider-block').getByRole('button', { name: 'Suppress…' }).click();
  await submit('Suppress', { Reason: 'It shares the life of the account.' });
  await button('Make all safe fixes').click();
  await tab('Settings');
  await field('variable-prefix').uncheck();
  await expect(listed('variable-prefix')).toHaveCount(0);
  await save();
  const left = codes();
  expect(
    left.filter((each) =>
      ['azapi-read-only', 'no-provider-block', 'variable-prefix', 'terraform-version'].includes(each),
    ),
  ).toEqual([]);
  await expect(problems).toHaveText(`Problems (${left.length})`);
});

test('a validation that a new type cannot pass is removed, and the form says so', async ({
  open,
  folderWith,
}) => {
  const designer = await open(folderWith(existingBrick));
  const { page, button, field } = designer;
  const { card, code } = moduleControls(designer);
  await card('vnet_name').open();
  await button('Add validation').click();
  await field('Validation 1 kind').selectOption('cidr');
  await field('Type').focus();
  await page.keyboard.press('ArrowDown');
  await expect(page.getByRole('alert')).toContainText('Removed 1 validation');
  for (const key of ['ArrowDown', 'ArrowDown']) await page.keyboard.press(key);
  await expect(code).toContainText('for item in var.vnet_name');
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('the save says when it deletes a file', async ({ open, folderWith }) => {
  const designer = await open(
    folderWith({ ...existingBrick, [`${vnet}/more.tf`]: 'variable "vnet_spare" {}\n' }),
  );
  await moduleControls(designer).card('vnet_spare').open();
  await designer.button('Remove vnet_spare').click();
  await designer.page.keyboard.press('ControlOrMeta+s');
  await expect(designer.button('Delete 1 file')).toBeVisible();
});

test('a module is compared with its last tag', async ({ open, folderWith }) => {
  const wrapper = 'terraform-azurerm-acme-wrapper-spoke';
  const folder = folderWith({
    ...existingBrick,
    [`${wrapper}/main.tf`]: `module "vnet" {\n  source = "../${vnet}"\n}\n`,
  });
  tagAs(folder, 'v1.4.2');
  const designer = await open(folder);
  const { page, button, tab } = designer;
  await moduleControls(designer).card('vnet_size').open();
  await button('Remove Default').click();
  await tab('Version');
  await expect(page.getByRole('region', { name: 'Next release' })).toContainText(
    /Major · next tag v2\.0\.0.*vnet_size/,
  );
  await expect(page.getByRole('region', { name: 'Wrappers that need a release too' })).toContainText(wrapper);
});

test('one module of several is fixed and released by itself', async ({ open, folderWith }) => {
  const code =
    'variable "size" {}\nresource "azurerm_lb" "a" {\n  name = var.size\n  sku  = file("${path.module}/sku.txt")\n}\n';
  const folder = folderWith({
    'storage-account/main.tf': code,
    'storage-account/sku.txt': 'Basic',
    'vnet/main.tf': code,
  });
  tagAs(folder, 'storage-account/v1.4.2');
  writeFiles(folder, {
    'storage-account/main.tf': code.replaceAll('size', 'gb'),
    'storage-account/sku.txt': 'Standard',
  });
  tagAs(folder, 'vnet/v3.0.0');
  const designer = await open(folder);
  const { page, button, field, tab, problems } = designer;
  await tab('Version');
  await expect(field('Compare with').locator('option')).toHaveText([
    'The saved files',
    'storage-account/v1.4.2',
  ]);
  await expect(page.getByRole('region', { name: 'Next release' })).toContainText(
    'Major · next tag storage-account/v2.0.0',
  );
  await expect(page.getByRole('table', { name: 'Reasons' }).getByRole('cell')).toHaveText([
    /^var.size is renamed to gb/,
    /^The file storage-account\/sku.txt has changed/,
  ]);
  await problems.click();
  await field('List this module only').check();
  await button('Make all safe fixes').click();
  await moduleControls(designer).save();
  expect(['storage-account', 'vnet'].map((name) => existsSync(join(folder, name, 'terraform.tf')))).toEqual([
    true,
    false,
  ]);
});

test('a Brick that is pinned by tag gives its variables to a Wrapper', async ({ open, folderWith }) => {
  test.skip(lacks('fetching a Brick', 'terraform'), 'needs Terraform');
  const rig = await startRig(folderWith());
  const repository = folderWith(existingBrick);
  tagAs(repository, 'v1.0.0');
  const remote = await serveRepository(repository);
  const folder = folderWith();
  const designer = await open(folder, rig.env);
  const { create, save } = moduleControls(designer);
  await designer.tab('Modules');
  await create('Wrapper', { Family: 'acme', Purpose: 'spoke', 'In folder': '.' });
  await designer.button('Add Brick').click();
  await designer.field('Address').fill(`${remote.url}//${vnet}`);
  await designer.field('Tag').fill('v1.0.0');
  await designer.button('Add').click();
  await designer.button('Trust and run').click();
  await expect(designer.page.getByRole('alertdialog')).toHaveCount(0);
  await save();
  const written = readFiles(join(folder, 'terraform-azurerm-acme-wrapper-spoke'));
  expect(written['main.tf']).toContain(
    `source = "git::${remote.url}//${vnet}?ref=v1.0.0"\n\n  vnet_name = var.vnet_name`,
  );
  expect(written['variable_vnet.tf']).toContain('description = "Its name."');
  expect(Object.keys(readFiles(folder))).toHaveLength(3);
  rig.close();
  remote.close();
});
