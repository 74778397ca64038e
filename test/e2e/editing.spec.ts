import { expect } from '@playwright/test';
import { otherSubscription, project, schedule, vmId } from '../support/projects';
import { exampleText, test } from './designer';

const scheduleIn = (text, index) => JSON.parse(text).schedules[index];

test('one change saves as one line, and undo and redo follow it', async ({ example }) => {
  const { page, field, button, saved } = example;
  await field('Length in minutes').clear();
  await field('Length in minutes').pressSequentially('150');
  expect(await saved()).toBe(exampleText.replace('"durationMinutes": 180', '"durationMinutes": 150'));
  while (await button(/^Undo/).isEnabled()) await page.keyboard.press('ControlOrMeta+z');
  expect(await saved()).toBe(exampleText);
  await page.keyboard.press('ControlOrMeta+Shift+z');
  await expect(field('Length in minutes')).not.toHaveValue('180');
});

test('add, duplicate, rename, search and delete', async ({ example }) => {
  const { page, field, button, select } = example;
  const names = page.locator('.schedule-name');
  await select('test-windows');
  await page.keyboard.press('ControlOrMeta+d');
  await expect(field('Name')).toHaveValue('test-windows-copy');
  await page.keyboard.type('staging');
  await button('New schedule').click();
  await page.getByRole('menuitem', { name: 'Three rings' }).click();
  await expect(names).toHaveCount(9);
  await field('Search schedules').fill('kernel');
  await expect(names).toHaveText(['prod-linux-us']);
  await field('Search schedules').fill('test');
  await expect(names).toHaveText(['test-windows', 'staging', 'test-monthly']);
  await select('staging');
  await button('Delete').click();
  await expect(names).toHaveText(['test-windows', 'test-monthly']);
  await button(/^Undo/).click();
  await expect(field('Name')).toHaveValue('staging');
});

test('every recurrence can be chosen, and each keeps its values', async ({ example }) => {
  const { field, button, sentence, runs } = example;
  await field('Interval').fill('3');
  await expect(runs.first()).toContainText('Counted from the start');
  await field('Repeat').selectOption('Monthly, on a weekday');
  await field('Week of the month').selectOption('Last');
  await field('Offset in days').fill('-2');
  await expect(sentence).toContainText('Every 3 months, 2 days before the last Tuesday');
  await field('Repeat').selectOption('Monthly, on dates');
  await button('Last day').click();
  await expect(sentence).toContainText('Every month on the 15th and last day');
  await field('Repeat').selectOption('Weekly');
  await button('Monday').click();
  await expect(sentence).toContainText('Every Monday and Saturday');
  for (const [mode, words] of Object.entries({
    Daily: 'Every day',
    Hourly: 'Every 12 hours',
    Once: 'Once, on Fri 1 Jan 2027',
  })) {
    await field('Repeat').selectOption(mode);
    await expect(sentence).toContainText(words);
  }
  await field('Repeat').selectOption('After Patch Tuesday');
  await expect(sentence).toContainText('Every 3 months, 1 day after Patch Tuesday');
});

test('a problem shows at its field, stops export, and is fixed in one click', async ({ example }) => {
  const { page, field, button, tab, select, problems } = example;
  await field('Length in minutes').fill('300');
  await expect(page.getByRole('group', { name: 'Length' })).toContainText(
    'takes a window of 1 h 30 min to 3 h 55 min',
  );
  await select('prod-windows');
  await tab('Machines');
  await field('Subscriptions').fill('abc');
  await tab('Export');
  await expect(page.getByText('Fix 2 errors to export')).toBeVisible();
  await button('Use 3 h 55 min').click();
  await expect(problems).toHaveText('Problems (1)');
  await button(/is not a subscription ID/).click();
  await expect(page.getByRole('group', { name: 'Subscriptions' }).locator(':focus')).toHaveCount(1);
});

test('the zone and the time change only to what was meant', async ({ example }) => {
  const { page, field, sentence, saved } = example;
  await field('Time zone').fill('ind');
  await page.keyboard.press('Tab');
  await expect(page.getByText('It stays Europe/Berlin.')).toBeVisible();
  await field('Start time').clear();
  await field('Start time').pressSequentially('21:300');
  await expect(sentence).toContainText('at 20:00');
  await field('Start time').clear();
  await field('Start time').pressSequentially('10:30 PM');
  await field('Time zone').fill('Europe/London');
  expect(scheduleIn(await saved(), 0)).toMatchObject({
    timeZone: 'Europe/London',
    start: '2027-01-01T22:30',
  });
});

test('a zone is chosen by its name, the first match, the arrow keys or a click', async ({ example }) => {
  const { page, field } = example;
  const zone = field('Time zone');
  for (const [typed, keys, expected] of [
    ['Pacific Standard Time', ['Enter'], 'America/Los_Angeles'],
    ['india', ['Enter'], 'Asia/Kolkata'],
    ['UTC+12', ['Tab'], 'Etc/GMT-12'],
    ['New York', ['Tab'], 'America/New_York'],
    ['eastern', ['ArrowDown', 'Tab'], 'America/Cancun'],
    ['tokyo', ['Tab'], 'Asia/Tokyo'],
    ['eastern', ['ArrowDown', 'Enter'], 'America/Cancun'],
  ]) {
    await zone.clear();
    await zone.pressSequentially(typed);
    for (const key of keys) await page.keyboard.press(key);
    await expect(zone).toHaveValue(expected);
  }
  await zone.fill('australia');
  await page.getByRole('option', { name: /Hobart/ }).click();
  await expect(zone).toHaveValue('Australia/Hobart');
});

test('switches, pastes and half-typed names lose nothing', async ({ example }) => {
  const { page, field, tab, select, saved } = example;
  const before = scheduleIn(exampleText, 2);
  await select('prod-windows');
  await tab('Updates');
  for (const system of ['Linux', 'Windows', 'Windows', 'Linux']) await field(`Patch ${system}`).click();
  await tab('Machines');
  await field('Tag 1 name').fill('patching');
  await field('Tag 2 value').fill('"Sales, EMEA"');
  await field('Resource ID')
    .first()
    .evaluate(
      (input, text) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData('text', text);
        input.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
      },
      JSON.stringify([vmId('a'), vmId('b')], null, 2),
    );
  await field('Subscriptions').fill(otherSubscription);
  const text = await saved();
  expect(scheduleIn(text, 2)).toEqual({
    ...before,
    machines: before.machines.toSpliced(1, 0, vmId('a'), vmId('b')),
    scopes: [
      {
        ...before.scopes[0],
        subscriptions: [otherSubscription],
        tags: { ring: ['prod'], patching: ['managed', 'Sales, EMEA'] },
      },
    ],
  });

  await page.getByRole('button', { name: 'Remove db-2' }).press('Enter');
  await expect(page.getByRole('region', { name: 'Named machines' })).toBeFocused();
});

test('a tag gets its typed name once that is free', async ({ example: { field, button, tab, saved } }) => {
  await tab('Project');
  await field('Tag 1 name').clear();
  await field('Tag 1 name').pressSequentially('owner');
  await button('Remove tag 2').click();
  expect(JSON.parse(await saved()).azure.tags).toEqual({ owner: '42' });
});

test('a runbook takes parameters', async ({ example }) => {
  const { page, button, tab, select, saved } = example;
  await select('start-stopped-vms');
  await tab('Runbook');
  await button('Add parameter').click();
  await page.keyboard.type('Wait');
  await page.keyboard.press('Tab');
  await page.keyboard.type('<b>60</b>');
  await tab('ARM');
  await expect(page.getByRole('textbox', { name: 'ARM template' })).toContainText('"frequency": "Week"');
  expect(scheduleIn(await saved(), 4).runbook.parameters).toEqual({ ring: 'dev', Wait: '<b>60</b>' });
});

test('a problem with one of hundreds of machines leads to its page', async ({ open, folderWith }) => {
  const machines = Array.from({ length: 300 }, (_, index) => ({
    id: vmId(`vm-${index}`),
    location: index === 250 ? '?' : 'uksouth',
  }));
  const { page, button, problems } = await open(
    folderWith({ 'patchwindow.json': JSON.stringify(project([schedule({ machines })])) }),
  );
  await problems.click();
  await button(/is not a region/).click();
  await page.keyboard.type('ukwest');
  await expect(page.getByText('241 to 260 of 300')).toBeVisible();
  await expect(
    page.getByRole('group', { name: 'vm-250' }).getByRole('combobox', { name: 'Region' }),
  ).toHaveValue('ukwest');
  await expect(problems).toHaveText('Problems (0)');
});
