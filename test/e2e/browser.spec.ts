import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { readFiles } from '../support/folders';
import { exampleText, test } from './designer';

test('leaving the page with unsaved changes asks first', async ({ example: { page, field } }) => {
  await field('Name').click();
  await page.keyboard.type('x');
  const asked = page.waitForEvent('dialog');
  await page.close({ runBeforeUnload: true });
  expect((await asked).type()).toBe('beforeunload');
});

for (const colorScheme of ['light', 'dark']) {
  test(`axe finds nothing serious in the main views, ${colorScheme}`, async ({
    example: { page, tab, select },
  }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await select('prod-windows');
    for (const tabs of [['When'], ['Updates', 'Year'], ['Machines', 'HCL'], ['Project'], ['Export']]) {
      for (const name of tabs) await tab(name);
      // Fluent's focus sentinels are hidden and focusable by design.
      const { violations } = await new AxeBuilder({ page }).exclude('[data-tabster-dummy]').analyze();
      const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
      expect(serious.map(({ id, nodes }) => `${tabs[0]} ${id}: ${nodes[0].html}`)).toEqual([]);
    }
  });
}

test('with no Electron to be had, `npm start` says so and serves a copy of the example', async ({
  folderWith,
}) => {
  const home = folderWith();
  const env = {
    ...process.env,
    PATCHWINDOW_HOME: home,
    DISPLAY: '',
    WAYLAND_DISPLAY: '',
    ELECTRON_OVERRIDE_DIST_PATH: home,
  };
  const start = spawn(process.execPath, ['--import', 'tsx', 'build/start.ts', '--no-browser'], { env });
  const lines = createInterface(start.stdout)[Symbol.asyncIterator]();
  try {
    expect((await lines.next()).value).toContain('so the designer is served on loopback');
    const response = await fetch((await lines.next()).value);
    expect(response.headers.get('content-security-policy')).toContain(
      "default-src 'none'; script-src 'self'",
    );
    expect(readFiles(home)).toEqual({ 'contoso-example/patchwindow.json': exampleText });
  } finally {
    start.kill();
    await once(start, 'exit');
  }
});
