import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { project, schedule } from '../support/projects';
import { test } from './designer';

test('a ring goes to a root of its own, once the state is moved', async ({ open, folderWith }) => {
  const schedules = [schedule({ name: 'dev', ring: 'dev' }), schedule({ ring: 'prod' })];
  const folder = folderWith({ 'patchwindow.json': JSON.stringify(project(schedules)) });
  const { page, tab, button, field } = await open(folder);
  const write = page.getByRole('button', { name: /write \d+ files/i });
  await tab('Export');
  await write.click();
  await expect(button('Up to date')).toBeVisible();

  await button('Add root module').click();
  await expect(field('Root 2 folder')).toBeFocused();
  await expect(page.getByText('Give this root a folder').first()).toBeVisible();
  await field('Root 2 folder').fill('envs/dev');
  const [first, second] = [1, 2].map((number) => page.getByRole('group', { name: `Root ${number}` }));
  await second.getByRole('button', { name: 'dev', exact: true }).click();
  await expect(first).toContainText('1 schedule');
  await expect(page.getByRole('group', { name: 'Notes' })).toContainText(
    'terraform -chdir=envs/dev state pull',
  );

  await write.click();
  await expect(page.getByRole('alertdialog')).toContainText('terraform state mv');
  expect(existsSync(join(folder, 'terraform/envs'))).toBe(false);
  await button('Confirm that the state is moved').click();
  await expect(button('Up to date')).toBeVisible();
  expect(existsSync(join(folder, 'terraform/envs/dev/main.tf'))).toBe(true);
});
