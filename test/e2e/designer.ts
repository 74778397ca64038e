import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { _electron, test as base, chromium, expect } from '@playwright/test';
import { cliPath } from '../support/cli';
import { makeFolder, removeFolder } from '../support/folders';
import { lacks, tools } from '../support/needs';

export const exampleText = readFileSync('test/fixtures/small-project.json', 'utf8');
const fixedNow = '--now=2027-01-01T00:00:00Z';
const viewerZone = 'America/Chicago';
const quietChromium = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
];

async function openInChromium(browser, folder, env) {
  const server = spawn(process.execPath, [cliPath, 'open', folder, '--no-browser', fixedNow], { env });
  const exited = once(server, 'exit');
  const [url] = await once(createInterface(server.stdout), 'line');

  const context = await browser.newContext({
    viewport: { width: 1440, height: 900 },
    timezoneId: viewerZone,
    reducedMotion: 'reduce',
  });
  const page = await context.newPage();
  const close = async () => {
    await context.close();
    server.kill();
    await exited;
  };
  return { page, close, child: server, exited, load: () => page.goto(url) };
}

async function openInElectron(folder, env) {
  const app = await _electron.launch({
    executablePath: tools.electron,
    args: [...(process.getuid?.() === 0 ? ['--no-sandbox'] : []), '.', ...(folder ? [folder] : []), fixedNow],
    env: { ...env, TZ: viewerZone, DISPLAY: process.env.DISPLAY, XAUTHORITY: process.env.XAUTHORITY },
  });
  const child = app.process();
  const exited = once(child, 'exit');
  // Playwright cannot hand the module to `evaluate` in older Electrons, so it is required there.
  const inMain = (work, value) =>
    app.evaluate(`(${work})(process.mainModule.require('electron'), ${JSON.stringify(value)})`);
  const close = async () => {
    if (child.exitCode === null && child.signalCode === null)
      await inMain((electron) => void setImmediate(() => electron.app.exit())).catch(() => undefined);
    await app.close().catch(() => undefined);
    await exited;
  };
  return { page: await app.firstWindow(), close, child, inMain, exited, load: () => undefined };
}

/** The text of the file that an item of the Share menu saves. Each shell would ask where it goes. */
async function share({ page, inMain }, item, path) {
  if (inMain)
    await inMain(
      ({ session }, to) =>
        void session.defaultSession.once('will-download', (_, file) => file.setSavePath(to)),
      path,
    );
  else page.once('download', (download) => download.saveAs(path));
  await page.getByRole('button', { name: 'Share' }).click();
  await page.getByRole('menuitem', { name: item }).click();
  const saved = () => (existsSync(path) ? readFileSync(path, 'utf8') : '');
  await expect.poll(saved).not.toBe('');
  return saved();
}

export const crashDrafts = ({ home }) =>
  existsSync(join(home, 'drafts'))
    ? readdirSync(join(home, 'drafts')).filter((name) => name.endsWith('.json'))
    : [];

export const test = base.extend({
  /** One Chromium for all of a worker's tests, started when the first needs it. */
  sharedChromium: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const launched = [];
      await use(
        async () =>
          (launched[0] ??= await chromium.launch({ executablePath: tools.chromium, args: quietChromium })),
      );
      await launched[0]?.close();
    },
    { scope: 'worker' },
  ],

  /** A temporary folder with these files. */
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  folderWith: async ({}, use) => {
    const made = [];
    await use((files = {}) => made[made.push(makeFolder(files)) - 1]);
    made.forEach(removeFolder);
  },

  /** Starts the designer on a folder, in this project's shell. Any error in the page fails the test. */
  open: async ({ folderWith, sharedChromium }, use, { project }) => {
    test.skip(lacks(`the designer in ${project.name}`, project.name), `needs ${project.name}`);
    const home = folderWith();
    const running = new Set();
    const errors = [];
    await use(async (folder, env = process.env) => {
      const settings = { ...env, PATCHWINDOW_HOME: home };
      const designer = await (project.name === 'electron'
        ? openInElectron(folder, settings)
        : openInChromium(await sharedChromium(), folder, settings));
      running.add(designer);
      designer.page.setDefaultTimeout(15_000);
      designer.page.on('pageerror', (error) => errors.push(error.message));
      designer.page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
      await designer.load();
      await designer.page.locator('main').waitFor();
      return {
        ...designer,
        home,
        errors,
        ...controlsOf(designer.page),
        share: (item) => share(designer, item, join(folderWith(), 'shared')),
        close: () => running.delete(designer) && designer.close(),
      };
    });
    for (const designer of running) await designer.close();
    expect(errors).toEqual([]);
  },

  /** The designer on a copy of a small project. */
  example: async ({ open, folderWith }, use) => {
    const folder = folderWith({ 'patchwindow.json': exampleText });
    const designer = await open(folder);
    const path = join(folder, 'patchwindow.json');
    const saved = async () => {
      await designer.page.keyboard.press('ControlOrMeta+s');
      await expect(designer.button('Save')).toBeDisabled();
      return readFileSync(path, 'utf8');
    };
    await use({ ...designer, folder, path, saved });
  },
});

function controlsOf(page) {
  const named = (name) => ({ name, exact: true });
  return {
    button: (name) => page.getByRole('button', named(name)),
    field: (name) => page.locator('input, select').and(page.getByLabel(name, { exact: true })),
    // The editor has a Machines tab, and so has the rail before it.
    tab: (name) => page.getByRole('tab', { name }).last().click(),
    select: (name) => page.getByRole('region', { name: 'Schedules' }).getByRole('button', { name }).click(),
    command: async (words) => {
      await page.keyboard.press('ControlOrMeta+k');
      await expect(page.getByRole('combobox', named('Command'))).toBeFocused();
      await page.keyboard.insertText(words);
      await page.keyboard.press('Enter');
    },
    runs: page.getByRole('list', { name: 'Coming runs' }).locator('.run'),
    pauses: page.getByRole('region', { name: 'Preview' }).locator('.pause'),
    sentence: page.locator('.sentence'),
    problems: page.getByRole('button', { name: /Problems \(/ }),
  };
}
