import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { readFiles } from '../support/folders';
import { test } from './designer';

/** The bundled example, with changes to its project. */
function exampleWith(change) {
  const files = readFiles('examples/contoso');
  return { ...files, 'patchwindow.json': JSON.stringify(change(JSON.parse(files['patchwindow.json']))) };
}

test('Share takes the quarter on screen, or a period that is typed', async ({ open, folderWith }, {
  project,
}) => {
  const { page, tab, button, field, share } = await open(folderWith(readFiles('examples/contoso')));
  await tab('Calendar');
  await tab('Timeline');
  for (let quarter = 0; quarter < 4; quarter++) await button('Next quarter').press('Enter');
  const starts = (text) => [...new Set(text.match(/(?<=,)\d{4}-\d\d(?=-\d\dT[\d:+-]+,\d{4}-\d\d-\d\dT)/g))];
  expect(starts(await share('Spreadsheet (CSV)'))).toEqual(['2028-01', '2028-02', '2028-03']);
  if (project.name === 'electron') return;

  await button('Share').press('Enter');
  await page.getByRole('menuitem').first().press('End');
  await page.keyboard.press('Enter');
  await field('Last day').fill('2028-01-31');
  await field('Format').selectOption('csv');
  const [download] = await Promise.all([page.waitForEvent('download'), button('Save file').click()]);
  expect(starts(readFileSync(await download.path(), 'utf8'))).toEqual(['2028-01']);
});

test('machines in two schedules are counted and filtered', async ({ open, folderWith }) => {
  const withTwin = (file) => ({
    ...file,
    schedules: [...file.schedules, { ...file.schedules[0], name: 'twin' }],
  });
  const { page, button } = await open(folderWith(exampleWith(withTwin)));
  await page.getByRole('tab', { name: 'Machines' }).first().click();
  await button(/^Overlapping windows \([1-9]/).press('Enter');
  const rows = page.getByRole('grid', { name: 'Machines' }).getByRole('rowgroup').getByRole('row');
  await expect(rows.first()).toContainText(/Overlapping windows.*dev-windows, twin/);
  await expect(rows.filter({ hasText: 'Covered' })).toHaveCount(0);
  await expect(page.getByRole('region', { name: 'Details' })).toContainText(
    'dev-windows and twin overlap, first on Wed 13 Jan 2027',
  );
});

test('the gaps of a freeze are one problem with one fix, and a day is struck out only if nothing runs', async ({
  open,
  folderWith,
}) => {
  const freezes = [{ name: 'Year end', from: '2027-12-10', to: '2027-12-28' }];
  const skipping = ([first, ...rest]) => [
    { ...first, skipRuns: ['2027-03-10'], extraRuns: ['2027-03-11T20:00'] },
    ...rest,
  ];
  const { page, tab, button, problems } = await open(
    folderWith(exampleWith((file) => ({ ...file, freezes, schedules: skipping(file.schedules) }))),
  );
  await tab('Calendar');
  await expect(button(/^Wed 10 Mar 2027; .*1 skipped or frozen/).locator('s')).toHaveCount(0);
  await expect(button(/^Sat 18 Dec 2027; .*2 skipped or frozen/).locator('s')).toHaveCount(1);

  await problems.click();
  const group = button(/8 problems The freeze "Year end" leaves machines unpatched/);
  await expect(group).toHaveAttribute('aria-expanded', 'false');
  await button('Add catch-up runs for all 8').press('Enter');
  await expect(page.getByRole('list', { name: 'Problems' })).not.toContainText('patch-gap');
});
