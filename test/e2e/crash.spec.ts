import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { readFiles } from '../support/folders';
import { crashDrafts, exampleText, test } from './designer';
import { moduleControls } from './modules';

const drafted = (designer) =>
  crashDrafts(designer)
    .map((name) => readFileSync(join(designer.home, 'drafts', name), 'utf8'))
    .join();

test('unsaved work comes back after a kill, beside what changed on disk', async ({ open, folderWith }) => {
  const code = 'variable "size" {\n  description = "Old."\n  type        = string\n}\n\n# One\n';
  const folder = folderWith({ 'patchwindow.json': exampleText, 'modules/disk/variables.tf': code });
  const first = await open(folder);
  await first.field('Name').fill('typed-before');
  await first.tab('Modules');
  await moduleControls(first).create('Brick', { Family: 'acme', Category: 'network', Purpose: 'vnet' });
  await expect.poll(() => drafted(first)).toMatch(/typed-before.*acme-network-vnet/);
  first.child.kill('SIGKILL');
  await first.exited;

  if (!first.inMain) {
    await expect(first.page.getByRole('alert')).toContainText('no longer answers');
    const download = first.page.waitForEvent('download');
    await first.button('Download patchwindow.json').click();
    expect(readFileSync(await (await download).path(), 'utf8')).toContain('"typed-before"');
  }
  await first.close();
  first.errors.length = 0;

  const outside = exampleText.replace('dev-windows', 'pulled-since');
  writeFileSync(join(folder, 'patchwindow.json'), outside);
  const second = await open(folder);
  const [left] = crashDrafts(second);
  await second.button('Restore').click();
  if (!second.inMain) {
    // The question about the file must outlast a page that ends before it is answered.
    await expect.poll(() => crashDrafts(second)).not.toContain(left);
    await second.page.reload();
    await second.button('Restore').click();
  }
  await expect(second.page.getByRole('alertdialog')).toContainText(/changed on disk.*pulled-since/);
  expect(readFiles(folder)).toEqual({ 'patchwindow.json': outside, 'modules/disk/variables.tf': code });
  await second.button('Keep my version').click();
  await second.button('Save…').click();
  await second.button(/^Write \d+ files/).click();
  await expect.poll(() => crashDrafts(second)).toEqual([]);
  expect(JSON.stringify(readFiles(folder))).toMatch(/typed-before/);
  expect(Object.keys(readFiles(folder)).join()).toContain('acme-network-vnet/');
});

test('an error above the views leaves the rest working, and a crashed page offers its work', async ({
  example,
}) => {
  const { page, field, button, path, errors, inMain } = example;
  await page.evaluate(() =>
    Object.defineProperty(document, 'title', {
      set: () => {
        throw new Error('No title today');
      },
    }),
  );
  await field('Name').fill('still-saved');
  await expect(page.getByRole('alert')).toContainText('The title bar could not be shown: No title today');
  await button('Save my edits').click();
  await expect.poll(() => readFileSync(path, 'utf8')).toContain('still-saved');

  await field('Name').fill('not-saved');
  await expect.poll(() => drafted(example)).toContain('not-saved');
  expect(errors.splice(0).filter((error) => !error.includes('No title today'))).toEqual([]);
  if (inMain) {
    await inMain(({ webContents }) => {
      const [contents] = webContents.getAllWebContents();
      process.kill(contents.getOSProcessId(), 'SIGKILL');
      return new Promise((resolve) => contents.once('did-finish-load', () => resolve(null)));
    });
    // Playwright gives up on a page that has crashed.
    const shown = () =>
      inMain(({ webContents }) =>
        webContents.getAllWebContents()[0].executeJavaScript('document.body.innerText'),
      );
    await expect.poll(shown).toContain('Restore unsaved work?');
    return;
  }
  const tab = await page.context().newPage();
  const offer = tab.getByRole('alertdialog');
  const found = tab.waitForResponse((response) => response.request().postData()?.includes('findLeft'));
  await tab.goto(page.url());
  expect(await (await found).json()).toEqual({ ok: true, output: null });
  await page.close();
  await tab.reload();
  await offer.getByRole('button', { name: 'Discard' }).click();
  await expect.poll(() => crashDrafts(example)).toEqual([]);
});
