import { expect } from '@playwright/test';
import { patchwindow } from '../support/cli';
import { readFiles } from '../support/folders';
import { test } from './designer';

test('the example goes from a freeze conflict to a fixed programme and a report', async ({
  open,
  folderWith,
}) => {
  const folder = folderWith(readFiles('examples/contoso'));
  const { page, button, field, tab, problems, share } = await open(folder);
  await expect(problems).toHaveText('Problems (3)');

  await tab('Calendar');
  await page
    .getByRole('button', { name: /^Sat 25 Dec 2027; Freeze: Year end; prod: 2 windows; 2 in a freeze/ })
    .click();
  await page
    .getByRole('alertdialog')
    .getByRole('button', { name: /^prod-windows-us/ })
    .click();
  await expect(field('Name')).toHaveValue('prod-windows-us');

  await tab('Freezes');
  await expect(page.locator('.freeze-state')).toContainText('Not enforced');
  await button('Find another day').last().click();
  await button('Use Patch Tuesday + 7').click();
  await page.getByRole('switch', { name: 'Enforce' }).click();
  await expect(page.locator('.freeze-state')).toHaveAttribute('data-state', 'enforced');
  await expect(
    page.getByText('Unpatched for 63 days, from Sat 20 Nov 2027 to Sat 22 Jan 2028'),
  ).toBeVisible();
  for (const day of ['Tue 21 Dec 2027', 'Sat 6 Jan 2029', 'Sat 5 Jan 2030'])
    await button(`Catch up on ${day}`).click();

  await tab('Machines');
  await field('Schedule to add it to').selectOption('prod-windows');
  await button('Add to schedule').click();
  // What is left is that the catch-up runs assign a named VM a second time.
  await expect(problems).toHaveText('Problems (1)');

  await tab('Calendar');
  await page.getByRole('combobox', { name: 'Machine' }).fill('jump');
  await page.getByRole('option', { name: 'ops-jump-01' }).click();
  await button('December 2027').click();
  await expect(page.locator('.month-entry')).toHaveText([/prod-windows/, 'Apply by 14:00', /prod-windows/]);
  await expect(
    page.getByRole('button', { name: /^prod-windows, .*Sat 25 Dec 2027 15:00 CST.*Frozen by Year end/ }),
  ).toBeVisible();
  await tab('Timeline');
  await expect(page.locator('.timeline-row')).toHaveAccessibleName('prod-windows, ring prod, 3 windows');

  const report = await share('Report (HTML)');
  expect(report).toContain('Enforced once you apply');
  expect(report).toContain('Tue 21 Dec 2027');
  expect(report).toContain('ops-jump-01');

  await tab('Export');
  await page.getByRole('button', { name: /^Save and write/ }).click();
  await expect(button('Save')).toBeDisabled();
  await expect
    .poll(() => readFiles(folder)['terraform/schedules.tf'])
    .toContain('resume = "2028-01-18 22:00"');
  const { stdout } = patchwindow(folder, ['check', '.', '--now', '2027-01-01']);
  expect(stdout).toMatch(/warning +second-assignment[^]*\n1 warning\.\n$/);
});
