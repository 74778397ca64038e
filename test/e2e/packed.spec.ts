import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { chromium, expect } from '@playwright/test';
import { launcherFor } from '../../main/desktop/launcher';
import { lacks, tools } from '../support/needs';
import { exampleText, test } from './designer';

/** The app as electron-builder.yml describes it, around the Electron that the tests have. */
async function pack(output) {
  const electronDist = dirname(tools.electron);
  const version = readFileSync(join(electronDist, 'version'), 'utf8').trim();
  const config = join(output, 'electron-builder.yml');
  // Electron 25 lacks this fuse, and an override cannot take a setting away.
  const shipped = readFileSync('electron-builder.yml', 'utf8').replace(/^ *grantFileProtocol.*$/m, '');
  writeFileSync(config, shipped);
  await promisify(execFile)(
    process.execPath,
    [
      'node_modules/electron-builder/cli.js',
      '--linux=dir',
      `--config=${config}`,
      `-c.directories.output=${output}`,
      `-c.electronDist=${electronDist}`,
      `-c.electronVersion=${version}`,
    ],
    { env: { ...process.env, NO_UPDATE_NOTIFIER: '1' } },
  );
  return join(output, 'linux-unpacked/patchwindow-desktop');
}

/** Playwright's own launcher needs Node's inspector, which a fuse turns off. */
async function connectTo(app) {
  for await (const line of createInterface(app.stderr)) {
    const [, address] = /^DevTools listening on (ws:\/\/127\.0\.0\.1:\S+)/.exec(line) ?? [];
    if (address) return chromium.connectOverCDP(address, { noDefaults: true });
  }
  throw new Error('The packed app ended before it opened a window.');
}

test('the packed app has its fuses set, runs the command line, opens its argument, edits, saves and previews an export', async ({
  folderWith,
}) => {
  test.skip(process.platform !== 'linux', 'packs the Linux target');
  test.skip(lacks('the packed app', 'electron'), 'needs electron');
  const program = await pack(folderWith());

  const wire = await getCurrentFuseWire(program);
  const fuses = Object.entries(wire).filter(([index]) => index in FuseV1Options);
  expect(
    Object.fromEntries(fuses.map(([index, state]) => [FuseV1Options[index], String.fromCharCode(state)])),
  ).toMatchObject({
    RunAsNode: '1',
    EnableNodeOptionsEnvironmentVariable: '0',
    EnableNodeCliInspectArguments: '0',
    EnableCookieEncryption: '0',
    EnableEmbeddedAsarIntegrityValidation: '1',
    OnlyLoadAppFromAsar: '1',
  });

  const folder = folderWith({ 'patchwindow.json': exampleText });
  // What the installed command does.
  const script = join(dirname(program), 'resources/app.asar/dist/cli/patchwindow.cjs');
  const command = join(folderWith(), 'patchwindow');
  writeFileSync(command, launcherFor(program, script, { platform: 'linux', home: '/', env: {} }).text, {
    mode: 0o755,
  });
  const { stdout } = await promisify(execFile)(command, ['next', folder, '--now=2027-01-01T00:00:00Z'], {
    env: {},
  });
  expect(stdout).toContain('13 Jan 2027');

  const switches = ['--remote-debugging-port=0', ...(process.getuid() === 0 ? ['--no-sandbox'] : [])];
  const app = spawn(program, [...switches, folder, '--now=2027-01-01T00:00:00Z'], {
    env: { ...process.env, PATCHWINDOW_HOME: folderWith() },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const exited = once(app, 'exit');
  try {
    const [context] = (await connectTo(app)).contexts();
    const page = context.pages()[0] ?? (await context.waitForEvent('page'));
    await expect(page.getByRole('list', { name: 'Coming runs' })).toContainText('Wed 13 Jan 2027');
    await page.getByLabel('Length in minutes', { exact: true }).fill('120');
    await page.keyboard.press('Control+s');
    await expect
      .poll(() => readFileSync(join(folder, 'patchwindow.json'), 'utf8'))
      .toBe(exampleText.replace('"durationMinutes": 180', '"durationMinutes": 120'));
    await expect(page.getByRole('button', { name: 'Save', exact: true })).toBeDisabled();
    await page.getByRole('button', { name: 'Export…' }).click();
    await expect(page.getByRole('button', { name: /^Write \d+ files$/ })).toBeEnabled();
    await page.goto('patchwindow://app/notices.txt');
    await expect(page.locator('body')).toContainText('Patchwindow (MIT)');
  } finally {
    app.kill('SIGKILL');
    await exited;
  }
});
