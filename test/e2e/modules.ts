import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect } from '@playwright/test';

export const vnet = 'terraform-azurerm-acme-network-vnet';

/** As someone might have written it on Windows: a byte order mark, CRLF, comments, and never formatted. */
export const existingBrick = {
  [`${vnet}/variables.tf`]:
    '\ufeff# Inputs\r\nvariable "vnet_name" {\r\n    description   = "Its name." # Shown in the portal\r\n    type = string\r\n}\r\n\r\n\r\nvariable "vnet_size" {\r\n    description = "Prefix length."\r\n    default = 24\r\n}',
  [`${vnet}/main.tf`]:
    'resource "azurerm_virtual_network" "this" {\r\n    name = "${var.vnet_name}"\r\n}\r\n',
  [`${vnet}/prod.tfvars`]: 'vnet_name = "prod"\r\n',
};

export function tagAs(folder, tag) {
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
  for (const args of [
    ['init'],
    ['add', '.'],
    ['commit', '-m', 'First'],
    ['tag', tag],
    ['update-server-info'],
  ])
    execFileSync('git', [...identity, ...args], { cwd: folder, stdio: 'pipe' });
}

/** Git can clone from plain files over HTTP. */
export async function serveRepository(folder) {
  const server = createServer((request, response) => {
    const path = new URL(request.url, 'http://localhost').pathname.replace('/bricks.git', '.git');
    readFile(join(folder, path)).then(
      (bytes) => response.end(bytes),
      () => response.writeHead(404).end(),
    );
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { url: `http://127.0.0.1:${server.address().port}/bricks.git`, close: () => server.close() };
}

export function moduleControls({ page, button, field }) {
  const dialog = page.getByRole('alertdialog');
  const submit = async (action, texts = {}) => {
    for (const [label, text] of Object.entries(texts)) await dialog.locator(field(label)).fill(text);
    await dialog.getByRole('button', { name: action, exact: true }).click();
    await expect(dialog).toBeHidden();
  };
  const write = async () => {
    await button(/^Write \d+ file/).click();
    await expect(dialog).toBeHidden();
  };
  return {
    submit,
    write,
    code: page.getByRole('textbox', { name: 'Module code' }),
    box: (name) => page.getByRole('textbox', { name, exact: true }),
    card: (name) => ({
      open: () => page.getByRole('group', { name, exact: true }).getByRole('button').first().click(),
    }),
    create: async (role, texts) => {
      await button('New module').click();
      await page.getByRole('menuitem', { name: new RegExp(`^${role}`) }).click();
      await submit('Create', texts);
    },
    save: async () => {
      await page.keyboard.press('ControlOrMeta+s');
      await write();
    },
  };
}
