import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { readFiles } from '../support/folders';
import { test } from './designer';

test('a schedule is made, paused and exported by keyboard alone', async ({ open, folderWith }) => {
  const folder = folderWith();
  const { page, field, button, runs, command } = await open(folder);
  const { keyboard } = page;
  const tabTo = async (control) => {
    await expect(control).toBeVisible();
    for (let presses = 0; presses < 40; presses++) {
      if (await control.evaluate((element) => element === document.activeElement)) return;
      await keyboard.press('Tab');
    }
    throw new Error(`Tab does not reach ${control}`);
  };

  await command('New schedule');
  await expect(field('Name')).toBeFocused();
  await keyboard.type('night');
  await tabTo(page.getByRole('spinbutton').first());
  await keyboard.press('ControlOrMeta+a');
  await keyboard.type('11');
  await expect(runs.first()).toContainText('Sat 23 Jan 2027');

  await keyboard.press('F6');
  await expect(page.getByRole('region', { name: 'Preview' })).toBeFocused();
  await tabTo(page.getByRole('button', { name: /^Move 23 Jan 2027/ }));
  await keyboard.press('Enter');
  await expect(page.getByRole('alertdialog')).toBeVisible();
  await keyboard.press('Escape');
  await expect(page.getByRole('button', { name: /^Move 23 Jan 2027/ })).toBeFocused();
  await command('skip 20 feb 2027');

  await command('add a freeze');
  await tabTo(page.getByRole('switch', { name: 'Enforce' }));
  await keyboard.press('Space');

  await keyboard.press('ControlOrMeta+e');
  await expect(page.getByRole('button', { name: /^Save and write/ })).toBeEnabled();
  await command('save and write');
  await expect(button('Save')).toBeDisabled();
  expect(JSON.parse(readFileSync(join(folder, 'patchwindow.json'), 'utf8'))).toMatchObject({
    freezes: [{ enforce: false }],
    schedules: [{ name: 'night', recurrence: { offsetDays: 11 }, skipRuns: ['2027-02-20'] }],
  });
  await expect
    .poll(() => readFiles(folder)['terraform/schedules.tf'])
    .toContain('resume = "2027-03-16 22:00"');
});
