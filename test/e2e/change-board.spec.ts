import { expect } from '@playwright/test';
import { patchwindow } from '../support/cli';
import { writeFiles } from '../support/folders';
import { monthWeekday, project, schedule } from '../support/projects';
import { test } from './designer';

test('an export says which windows it moves, and the calendar is saved', async ({ open, folderWith }) => {
  const filesWith = (changes = {}) => ({ 'patchwindow.json': JSON.stringify(project([schedule(changes)])) });
  const folder = folderWith(filesWith());
  patchwindow(folder, ['export', '.']);
  writeFiles(folder, filesWith({ recurrence: monthWeekday(2, 'Tuesday', 11) }));
  const { page, tab, share } = await open(folder);

  await tab('Export');
  const changes = page.getByRole('region', { name: 'What the export changes' });
  await expect(changes.getByRole('heading', { level: 2 })).toContainText('12 windows move');
  await expect(changes.getByRole('row', { name: /^Recurrence/ })).toContainText('11');
  await expect(changes.getByRole('row', { name: /^Moves/ }).first()).toContainText(
    /Sat 16 Jan 2027.*Sat 23 Jan 2027.*7 days later/,
  );

  await tab('Calendar');
  expect(await share('Calendar (ICS)')).toContain('DTSTART:20270123T210000Z');
});

test('nothing is shared while the code cannot be read', async ({ example: { page, tab, button } }) => {
  await page.route('**/api?*', (route) =>
    route.request().postDataJSON().operation === 'modules.read'
      ? route.fulfill({ json: { ok: false, message: 'There are too many files.' } })
      : route.continue(),
  );
  await page.reload();
  await tab('Calendar');
  await button('Share').click();
  await page.getByRole('menuitem', { name: 'Report (HTML)' }).click();
  await expect(page.getByText('would lack the schedules in code. There are too many files.')).toBeVisible();
});
