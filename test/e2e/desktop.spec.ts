import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from '@playwright/test';
import { exampleText, test } from './designer';
import { existingBrick } from './modules';

const clickMenu = ({ Menu }, id) => void Menu.getApplicationMenu().getMenuItemById(id).click();
const closeWindow = ({ BrowserWindow }) => void BrowserWindow.getAllWindows()[0].close();

test('the first start offers a folder, a template and the example, and later the recent folders', async ({
  open,
  folderWith,
}) => {
  const folder = folderWith({ 'patchwindow.json': exampleText.replace('dev-windows', 'mine') });
  const first = await open(null);
  await expect(first.button(/^Three rings/)).toBeVisible();
  await first.button('Explore the example').click();
  await expect(first.field('Name')).toHaveValue('dev-windows');
  await first.inMain(
    ({ dialog }, path) => void (dialog.showOpenDialog = async () => ({ filePaths: [path] })),
    folder,
  );
  await first.inMain(clickMenu, 'open-folder');
  await expect(first.field('Name')).toHaveValue('mine');
  await first.close();

  const second = await open(null);
  await second.button(folder).click();
  await expect(second.field('Name')).toHaveValue('mine');
  await second.inMain(
    ({ Menu }) => void Menu.getApplicationMenu().getMenuItemById('recent').submenu.items[1].click(),
  );
  await expect(second.field('Name')).toHaveValue('dev-windows');
});

test('the Help menu shows the licences', async ({ example: { page, inMain } }) => {
  const opened = page.context().waitForEvent('page');
  await inMain(clickMenu, 'notices');
  await expect((await opened).locator('body')).toContainText('Unicode, Inc.');
});

test('the palette zooms, fills the screen and shows the licences', async ({
  example: { page, inMain, command },
}) => {
  const zoom = () =>
    inMain(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].webContents.getZoomLevel());
  for (const [words, level] of [
    ['zoom in', 0.5],
    ['reset the zoom', 0],
    ['zoom out', -0.5],
  ] as const) {
    await command(words);
    await expect.poll(zoom).toBeCloseTo(level);
  }

  // The test's display has no window manager to grant full screen, so the request is what can be seen.
  await inMain(({ BrowserWindow }) => {
    const [window] = BrowserWindow.getAllWindows();
    window.setFullScreen = (wanted) => window.setTitle(`Full screen: ${wanted}`);
  });
  await command('full screen');
  await expect
    .poll(() => inMain(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getTitle()))
    .toBe('Full screen: true');

  const opened = page.context().waitForEvent('page');
  await command('licences');
  await expect((await opened).locator('body')).toContainText('Unicode, Inc.');
});

test('closing with unsaved changes asks first, and can save', async ({ example }) => {
  const { page, field, button, inMain, exited, path } = example;
  await inMain(clickMenu, 'duplicate-schedule');
  await expect(page.getByText('Unsaved changes')).toBeVisible();
  await inMain(closeWindow);
  await button('Cancel').click();
  await expect(field('Name')).toHaveValue('dev-windows-copy');
  await inMain(({ app }) => app.quit());
  await page
    .getByRole('alertdialog')
    .getByRole('button', { name: 'Save', exact: true })
    .click({ noWaitAfter: true });
  await exited;
  expect(readFileSync(path, 'utf8')).toContain('dev-windows-copy');
});

/** Answers each message box with its first button, and keeps what it said. */
async function recordMessages({ inMain }) {
  await inMain(({ dialog }) => {
    globalThis.said = [];
    dialog.showMessageBox = async (_window, { message, detail }) => {
      globalThis.said.push(`${message} ${detail}`);
      return { response: 0 };
    };
  });
  return () => inMain(() => globalThis.said.at(-1));
}

test('Undo in the menu, where macOS sends Cmd+Z, keeps to the text box or dialog in use', async ({
  example,
}) => {
  const { page, field, inMain } = example;
  await field('Length in minutes').fill('120');
  const search = page.getByRole('searchbox').first();
  await search.pressSequentially('d');
  await inMain(clickMenu, 'undo');
  await expect(search).toHaveValue('');
  await expect(field('Length in minutes')).toHaveValue('120');

  await page.keyboard.press('ControlOrMeta+k');
  const words = page.getByRole('combobox', { name: 'Command', exact: true });
  await words.pressSequentially('x');
  for (const id of ['duplicate-schedule', 'undo']) await inMain(clickMenu, id);
  await expect(words).toHaveValue('');
  await page.keyboard.press('Escape');
  await expect(field('Name')).toHaveValue('dev-windows');

  await field('Length in minutes').focus();
  await inMain(clickMenu, 'undo');
  await expect(field('Length in minutes')).toHaveValue('180');
});

test("the app finds programs on the shell's PATH, and installs the command there", async ({
  open,
  folderWith,
}) => {
  const profile = 'PATH="$HOME/.local/bin:$PATH"\n';
  const home = folderWith({ '.profile': profile, '.zprofile': profile });
  const bin = join(home, '.local/bin');
  mkdirSync(bin, { recursive: true });
  writeFileSync(join(bin, 'terraform'), `#!/bin/sh\necho 'Terraform v1.99.0'\n`, { mode: 0o755 });
  const folder = folderWith({ 'patchwindow.json': exampleText });
  const designer = await open(folder, { ...process.env, HOME: home, PATH: '/usr/bin:/bin' });
  const survey = () =>
    designer.page.evaluate(() => window.patchwindow.send({ operation: 'terraform.survey', input: null }));
  expect(await survey()).toMatchObject({ output: { tool: { path: join(bin, 'terraform') } } });

  const said = await recordMessages(designer);
  const command = join(bin, 'patchwindow');
  writeFileSync(command, 'mine');
  await designer.inMain(clickMenu, 'install-command');
  await expect.poll(said).toContain('was not written by this app');
  expect(readFileSync(command, 'utf8')).toBe('mine');
  rmSync(command);
  await designer.command('install the patchwindow');
  await expect.poll(said).toContain('is installed. Open a new terminal');
  const next = execFileSync('patchwindow', ['next', folder, '--now=2027-01-01'], { env: { PATH: bin } });
  expect(String(next)).toContain('13 Jan 2027');
});

test('the folder dialog starts beside the last folder, and files are picked and shared', async ({
  open,
  folderWith,
}) => {
  const folder = folderWith({ 'patchwindow.json': exampleText, ...existingBrick });
  const designer = await open(folder);
  const { page, button, tab, inMain, share } = designer;
  await inMain(({ dialog }) => {
    dialog.showOpenDialog = async (_window, { defaultPath }) => {
      globalThis.startedIn = defaultPath;
      return { filePaths: [] };
    };
  });
  await inMain(clickMenu, 'open-folder');
  await expect.poll(() => inMain(() => globalThis.startedIn)).toBe(dirname(folder));

  const pick = async (name, path) => {
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(name).first().click()]);
    await chooser.setFiles(path);
  };
  const given = folderWith({
    'freezes.csv': 'name,from,to\nAudit,2027-03-01,2027-03-05\n',
    'old/main.tf': 'variable "gone" {}\n',
  });
  await tab('Freezes');
  await pick(/^Import/, join(given, 'freezes.csv'));
  await expect(page.locator('body')).toContainText(/Audit|1 freeze/);
  await page.keyboard.press('Escape');
  await tab('Modules');
  await tab('Version');
  await pick('Choose a folder…', join(given, 'old'));
  await expect(page.getByRole('table', { name: 'Reasons' })).toContainText('var.gone is removed');

  await tab('Calendar');
  expect(await share(/ICS/)).toContain('BEGIN:VCALENDAR');
  const said = await recordMessages(designer);
  await inMain(
    ({ session }, path) =>
      void session.defaultSession.once('will-download', (_, file) => file.setSavePath(path)),
    join(given, 'freezes.csv', 'under-a-file.ics'),
  );
  await button('Share').click();
  await page.getByRole('menuitem', { name: /ICS/ }).first().click();
  await expect.poll(said).toContain('was not saved');
});

test('the window is locked down', async ({ example: { page, inMain } }) => {
  const preferences = await inMain(({ webContents }) =>
    webContents.getAllWebContents()[0].getLastWebPreferences(),
  );
  expect(preferences).toMatchObject({
    sandbox: true,
    contextIsolation: true,
    nodeIntegration: false,
    webviewTag: false,
    webSecurity: true,
  });
  const seen = await page.evaluate(async () => ({
    node: [typeof require, typeof process],
    bridge: Object.keys(window.patchwindow),
    popUp: window.open('patchwindow://app/'),
    permission: await Notification.requestPermission(),
    malformed: await window.patchwindow.send({ operation: 'project.save', input: 1 }),
  }));
  expect(seen).toMatchObject({
    node: ['undefined', 'undefined'],
    bridge: ['send', 'listen'],
    popUp: null,
    permission: 'denied',
    malformed: { ok: false },
  });

  const navigation = inMain(
    ({ webContents }) =>
      new Promise((resolve) =>
        webContents.getAllWebContents()[0].once('will-navigate', (event) => resolve(event.defaultPrevented)),
      ),
  );
  await inMain(() => undefined);
  await page.evaluate(() => location.assign('patchwindow://app/elsewhere'));
  expect(await navigation).toBe(true);
});
