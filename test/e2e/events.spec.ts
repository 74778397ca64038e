import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { webhookUrl } from '../support/events';
import { project, schedule } from '../support/projects';
import { test } from './designer';

test('an event is added without its URL, and the preview gives the deadlines', async ({
  open,
  folderWith,
}) => {
  const folder = folderWith({ 'patchwindow.json': JSON.stringify(project([schedule()])) });
  const { page, tab, button, field } = await open(folder);
  await tab('Events');
  await button('Add event').click();
  await field('Event name').fill('start-vms');
  await field('Sent').selectOption('Before the window');
  await field('Event name').fill(webhookUrl);
  await expect(page.getByRole('alert').filter({ hasText: 'A URL can hold a secret' })).toBeVisible();
  await expect(page.getByText('TF_VAR_webhook_prod__start_vms')).toBeVisible();
  await button('Save').click();
  await expect(button('Save')).toBeDisabled();
  expect(JSON.parse(readFileSync(join(folder, 'patchwindow.json'), 'utf8')).schedules[0].events).toEqual([
    { name: 'start-vms', when: 'pre' },
  ]);

  await tab('Deadlines');
  await expect(page.getByRole('list', { name: 'Deadlines' })).toContainText(
    'A pre-event firesSat 21:20 to 21:30 CET',
  );
});
