import { expect } from '@playwright/test';
import { readFiles } from '../support/folders';
import { test } from './designer';

test('a schedule in YAML and one in a Terragrunt unit are edited at their own lines', async ({
  open,
  folderWith,
}) => {
  const inYaml = readFiles('test/fixtures/reading/data-file-functions');
  const [yaml, unit] = ['rings/windows.yaml', 'live/prod/terragrunt.hcl'];
  const files = {
    ...readFiles('test/fixtures/reading/terragrunt'),
    'rings/main.tf': inYaml['main.tf'],
    [yaml]: inYaml['windows.yaml'].replace('mc-prod', 'mc-late'),
  };
  const folder = folderWith(files);
  const { page, button, field, select, sentence } = await open(folder);

  await select('mc-dev');
  await field('Length in minutes').fill('150');
  await expect(sentence).toContainText('Every Monday, at 20:00 UTC, for 2 h 30 min.');
  await select('mc-prod');
  await expect(sentence).toContainText('Every Sunday, at 03:00 UTC');
  await field('Start time').fill('04:30');
  await expect(sentence).toContainText('at 04:30 UTC');

  await page.keyboard.press('ControlOrMeta+s');
  await button('Write 2 files').click();
  await expect
    .poll(() => readFiles(folder))
    .toEqual({
      ...files,
      [yaml]: files[yaml].replace('"02:00"', '"02:30"'),
      [unit]: files[unit].replace('03:00', '04:30'),
    });
});
