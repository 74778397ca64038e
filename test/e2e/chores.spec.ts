import { expect } from '@playwright/test';
import { readFiles } from '../support/folders';
import { project, schedule } from '../support/projects';
import { test } from './designer';
import { moduleControls } from './modules';

const solo = `resource "azurerm_automation_schedule" "this" {
  name       = "solo"
  frequency  = "Day"
  start_time = "2027-01-08T18:00:00Z"
}
`;

test('a run is skipped, and a KB is excluded everywhere', async ({ open, folderWith }) => {
  const file = project([schedule({ name: 'win', windows: {} }), schedule({ name: 'lin', linux: {} })], {
    rings: ['test'],
    ringOf: { solo: 'test' },
  });
  const folder = folderWith({
    ...readFiles('test/fixtures/estate'),
    'jobs/main.tf': solo,
    'patchwindow.json': JSON.stringify(file),
  });
  const designer = await open(folder);
  const { page, button, field, select, runs } = designer;
  const undo = () => page.keyboard.press('ControlOrMeta+z');

  await button('Skip 16 Jan 2027 22:00').click();
  await expect(runs.first()).toContainText('Skipped');
  await button('Restore 16 Jan 2027 22:00').click();
  await expect(button('Save')).toBeDisabled();
  await button('Skip 13 Feb 2027 22:00').click();

  const excludeEverywhere = async (kb) => {
    await button('Edit several…').click();
    await field('Value').fill(kb);
    await expect(page.getByRole('alertdialog')).toContainText('It installs no Windows updates.');
    await button('Change 3 schedules').click();
    await expect(field('Value')).toBeHidden();
  };
  await excludeEverywhere('1111111');
  await undo();
  await excludeEverywhere('5034439');

  await select('solo');
  await field('Name').press('End');
  await page.keyboard.type('-eu');
  await moduleControls(designer).save();
  const saved = readFiles(folder);
  expect(JSON.parse(saved['patchwindow.json'])).toEqual({
    ...file,
    ringOf: { 'solo-eu': 'test' },
    schedules: [
      schedule({ name: 'win', windows: { exclude: ['5034439'] }, skipRuns: ['2027-02-13'] }),
      file.schedules[1],
    ],
  });
  expect(saved['modules/window/main.tf']).toMatch(/kb_numbers_to_exclude += \["5034439"\]/);
});
