import { expect } from '@playwright/test';
import { patchwindow } from '../support/cli';
import { readFiles } from '../support/folders';
import { project, schedule, vmId } from '../support/projects';
import { test } from './designer';
import { moduleControls } from './modules';

// The window's clock stands at 1 January 2027.

const projectIn = (folder) => JSON.parse(readFiles(folder)['patchwindow.json']);
const allOf = (folder) => Object.values(readFiles(folder)).join('\n');
const check = (folder, now) => patchwindow(folder, ['check', '.', '--now', now]);

async function addFreeze({ page, tab, button, field }, name, from, to) {
  await tab('Freezes');
  await button('Add freeze').click();
  await expect(field('Name').last()).toBeFocused();
  await page.keyboard.type(name);
  await field('First day').last().fill(from);
  await field('Last day').last().fill(to);
  return page.getByRole('group', { name, exact: true });
}

async function move({ button, field }, run, date) {
  await button(`Move ${run}`).click();
  await field('Date').fill(date);
  await button('Move').click();
}

test('a freeze, a skip and a move in a project end as pauses of one schedule', async ({
  open,
  folderWith,
}) => {
  const file = project([schedule({ machines: [vmId('db-1')] }), schedule({ name: 'elsewhere' })]);
  const folder = folderWith({ 'patchwindow.json': JSON.stringify(file) });
  patchwindow(folder, ['export', '.', '--now', '2027-01-01']);
  const designer = await open(folder);
  const { page, button, tab, select, runs, pauses } = designer;

  await button('Skip 13 Feb 2027 22:00').click();
  await expect(pauses).toContainText(
    /Apply between Sun 17 Jan 2027 01:55 CET and Sat 13 Feb 2027 21:00 CET.*Not due yet.*resume on Sat 13 Mar 2027/,
  );
  await expect(runs.nth(2)).toContainText('First run after a pause');
  await expect(page.getByText('We assume that Azure runs nothing before it')).toBeVisible();

  await move(designer, '17 Apr 2027 22:00', '2027-04-24');
  await expect(runs.nth(3)).toContainText('Moved to Sat 24 Apr 22:00');
  await button('Restore 17 Apr 2027 22:00').click();
  await expect(runs.nth(4)).toContainText('15 May 2027');
  await move(designer, '15 May 2027 22:00', '2027-05-22');

  await select('elsewhere');
  await button('Move 13 Feb 2027 22:00').click();
  await expect(page.getByRole('alertdialog')).toContainText('so the run would patch nothing');
  await button('Close').click();

  const freeze = await addFreeze(designer, 'Year end', '2027-12-18', '2028-01-04');
  await freeze.getByRole('checkbox', { name: 'Every year' }).check();
  await expect(freeze.locator('.freeze-state strong')).toHaveText('Enforced once you apply');
  await expect(
    freeze.getByRole('list', { name: 'When to apply' }).getByRole('listitem').first(),
  ).toContainText(
    /Not due yet.*between Sun 14 Nov 2027 01:55 CET and Sat 18 Dec 2027 21:00 CET.*prod.*elsewhere/,
  );
  await expect(page.getByRole('list', { name: 'When to apply for skipped runs' })).toContainText(
    /skip on Sat 13 Feb 2027.*skip on Sat 15 May 2027/,
  );

  await tab('Calendar');
  await button(/^Sat 18 Dec 2027; .*2 skipped or frozen; Apply by 14:00 CST/).click();
  await expect(page.getByRole('alertdialog')).toContainText('It pauses elsewhere and prod.');
  await button('Close').click();

  await tab('Export');
  await expect(page.getByRole('list', { name: 'Notes on prod' }).getByRole('listitem')).toContainText([
    'For the skip on Sat 13 Feb 2027, apply between',
    'For the skip on Sat 15 May 2027, apply between',
    'For the freeze "Year end", apply between',
  ]);
  await button(/^Save and write/).click();
  await expect(button('Up to date')).toBeVisible();
  expect(projectIn(folder)).toEqual({
    ...file,
    freezes: [{ name: 'Year end', from: '2027-12-18', to: '2028-01-04', yearly: true }],
    pausesUntil: '2030-12-31',
    schedules: [
      {
        ...file.schedules[0],
        skipRuns: ['2027-02-13', '2027-05-15'],
        extraRuns: ['2027-05-22T22:00'],
        movedRuns: { '2027-05-15': '2027-05-22T22:00' },
      },
      file.schedules[1],
    ],
  });
  expect(allOf(folder)).toMatch(/apply_from = "2027-01-17T01:55:00\+01:00".*resume = "2027-03-09 22:00"/);
  expect(allOf(folder)).toContain('prod-on-2027-05-22-2200');
  expect(allOf(folder)).not.toContain('prod-from-');
});

test('a short time to apply is lengthened with one click', async ({ open, folderWith }) => {
  const nightly = schedule({ recurrence: { kind: 'daily', interval: 1 }, skipRuns: ['2027-01-05'] });
  const folder = folderWith({ 'patchwindow.json': JSON.stringify(project([nightly])) });
  const { page, button, field, runs, pauses } = await open(folder);

  await expect(pauses).toContainText('That leaves only 19 h 5 min.');
  await pauses.getByRole('button', { name: 'Allow a day to apply' }).click();
  await expect(pauses).toContainText('Apply between Mon 4 Jan 2027 01:55 CET');
  await expect(runs.filter({ hasText: 'May not run' })).toContainText(['4 Jan']);

  await field('Hours to apply a pause in').fill('0');
  await expect(page.getByRole('group', { name: 'Time to apply' })).toContainText('1 to 336 whole hours');
  await button('Remove the minimum').click();
  await expect(button('Save')).toBeDisabled();
  await button('Set a minimum').click();
  await field('Hours to apply a pause in').fill('48');
  await expect(runs.filter({ hasText: 'May not run' })).toContainText(['3 Jan', '4 Jan']);
  await button('Save').click();
  await expect.poll(() => projectIn(folder).schedules).toEqual([{ ...nightly, applyHours: 48 }]);
});

/** It runs on 16 January, 13 February and 13 March. */
const repository = `resource "azurerm_maintenance_configuration" "prod" {
  name                     = "prod"
  resource_group_name      = "rg-patching"
  location                 = "westeurope"
  scope                    = "InGuestPatch"
  in_guest_user_patch_mode = "User"

  window {
    start_date_time = "2026-06-01 22:00" # Agreed with the board.
    duration        = "03:55"
    time_zone       = "W. Europe Standard Time"
    recur_every     = "Month Second Tuesday Offset4"
  }

  install_patches {
    reboot = "IfRequired"
    windows {
      classifications_to_include = ["Critical", "Security"]
    }
  }
}

resource "azurerm_maintenance_assignment_dynamic_scope" "prod" {
  name                         = "prod-scope"
  maintenance_configuration_id = azurerm_maintenance_configuration.prod.id

  filter {
    os_types        = ["Windows"]
    resource_groups = ["rg-prod"]
  }
}
`;
const startingOn = (day) => repository.replace('2026-06-01', day);

test('a skip and a move in code move the start only when that is due', async ({ open, folderWith }) => {
  const folder = folderWith({ 'main.tf': repository });
  const designer = await open(folder);
  const { page, button, runs, pauses } = designer;
  const { save } = moduleControls(designer);

  await button('Skip 16 Jan 2027 22:00').click();
  await expect(pauses).toContainText(/Due now.*The start is moved in the code/);
  await expect(runs.first()).toContainText(/16 Jan.*Skipped/);
  await move(designer, '13 Mar 2027 22:00', '2027-03-20');
  await expect(pauses.nth(1)).toContainText(/Not due yet.*stays as it is until this is due/);
  await expect(runs.nth(3)).toContainText(/20 Mar.*Extra run/);
  await save();
  expect(readFiles(folder)['main.tf']).toContain('"2027-02-09 22:00" # Agreed with the board.');
  expect(readFiles(folder)['main.tf']).toContain('"prod-on-2027-03-20-2200"');
  expect(readFiles(folder)['main.tf'].split('"prod-on-')[0]).not.toContain('expiration_date_time');
  expect(projectIn(folder).schedulesInCode).toMatchObject([{ skipRuns: ['2027-01-16', '2027-03-13'] }]);
  expect(check(folder, '2027-01-02').stdout).not.toContain('pause-due');
  expect(check(folder, '2027-02-15')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('pause-due'),
  });

  await button('Restore 13 Mar 2027 22:00').click();
  await button('Restore 16 Jan 2027 22:00').click();
  await expect(pauses).toBeHidden();
  await page.keyboard.press('ControlOrMeta+z');
  await expect(pauses).toContainText('The start is moved in the code');
  await page.keyboard.press('ControlOrMeta+Shift+z');
  await save();
  expect(readFiles(folder)['main.tf']).toBe(repository);
  expect(projectIn(folder).schedulesInCode).toBeUndefined();
});

test('a freeze over code moves and brings back its starts, in one step each', async ({
  open,
  folderWith,
}) => {
  const job = `resource "azurerm_automation_schedule" "job" {
  name                    = "job"
  resource_group_name     = "rg-patching"
  automation_account_name = "aa-patching"
  frequency               = "Month"
  month_days              = [3]
  timezone                = "Europe/Berlin"
  start_time              = "2027-02-03T20:00:00+01:00"
}

resource "azurerm_automation_job_schedule" "job" {
  resource_group_name     = "rg-patching"
  automation_account_name = "aa-patching"
  schedule_name           = azurerm_automation_schedule.job.name
  runbook_name            = "Patch"
}
`;
  const file = project([], { rings: ['prod'], ringOf: { job: 'prod' } });
  const folder = folderWith({
    'main.tf': repository,
    'job.tf': job,
    'patchwindow.json': JSON.stringify(file),
  });
  const designer = await open(folder);
  const { page, button, tab, problems } = designer;
  const { save } = moduleControls(designer);

  // A new freeze begins on 1 February. Moving the job's start for that adds code that must not stay.
  await tab('Freezes');
  await button('Add freeze').click();
  await expect(page.getByText('Moved the start of job in the code')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+z');
  await expect(button('Save')).toBeDisabled();
  const freeze = await addFreeze(designer, 'Audit', '2027-01-10', '2027-01-20');
  await expect(page.getByRole('status').filter({ hasText: 'Moved the start' })).toHaveText(
    'Moved the start of prod in the code. Undo takes it back. The preview and the Freezes view say when to apply.',
  );
  await expect(freeze).toContainText(/Enforced once you apply.*Due now.*has the new start of prod/);
  await save();
  expect(readFiles(folder)).toMatchObject({ 'main.tf': startingOn('2027-02-09'), 'job.tf': job });
  expect(projectIn(folder).freezes).toEqual([{ name: 'Audit', from: '2027-01-10', to: '2027-01-20' }]);

  await tab('Calendar');
  await expect(button(/^Sat 16 Jan 2027; Freeze: Audit; 1 skipped or frozen/)).toBeVisible();
  await tab('Freezes');
  await button('Remove Audit').click();
  await expect(button('Save…')).toBeEnabled();
  await page.keyboard.press('ControlOrMeta+z');
  await expect(button('Save')).toBeDisabled();

  await freeze.getByRole('switch', { name: 'Enforce' }).click();
  await expect(freeze.locator('.freeze-state strong')).toHaveText('Not enforced');
  await save();
  expect(readFiles(folder)['main.tf']).toBe(repository);
  expect(projectIn(folder).freezes).toMatchObject([{ enforce: false }]);

  await problems.click();
  await button('Enforce the freeze').click();
  await save();
  expect(readFiles(folder)['main.tf']).toBe(startingOn('2027-02-09'));
});

test('a start that has fallen due is moved with one click', async ({ open, folderWith }) => {
  const freezes = [{ name: 'Audit', from: '2027-01-10', to: '2027-01-20' }];
  const ignoring = repository
    .replaceAll('prod', 'fixed')
    .replace('\n  window', '\n  lifecycle {\n    ignore_changes = [window]\n  }\n\n  window');
  const folder = folderWith({
    'main.tf': repository,
    'other/main.tf': ignoring,
    'patchwindow.json': JSON.stringify(project([], { freezes })),
  });
  const designer = await open(folder);
  const { page, button, tab, select, pauses } = designer;

  await select('fixed');
  await expect(pauses).toContainText(/cannot be moved in the code.*ignore_changes/);
  await select(/^prod/);
  await expect(pauses).toContainText('The start is not moved in the code yet.');
  await pauses.getByRole('button', { name: 'Move the start' }).click();
  await expect(pauses).toContainText('The start is moved in the code.');
  await page.keyboard.press('ControlOrMeta+z');

  await tab('Freezes');
  await expect(page.locator('.freeze-state strong')).toHaveText('Only partly enforced');
  await button('Move the start').click();
  await expect(page.getByText('must be moved in your code')).toBeHidden();
  await moduleControls(designer).save();
  expect(readFiles(folder)).toMatchObject({ 'main.tf': startingOn('2027-02-09'), 'other/main.tf': ignoring });
});

test('a schedule in code that runs once is moved as it is', async ({ open, folderWith }) => {
  const once = (start, end) =>
    repository
      .replace(/"2026-06-01 22:00".*/, `"${start} 22:00"\n    expiration_date_time = "${end} 02:55"`)
      .replace('Month Second Tuesday Offset4', '6Hours');
  const folder = folderWith({ 'main.tf': once('2027-02-01', '2027-02-02') });
  const designer = await open(folder);

  await move(designer, '1 Feb 2027 22:00', '2027-02-05');
  await expect(designer.runs).toHaveText([/^Fri 5 Feb 2027/]);
  await moduleControls(designer).save();
  expect(readFiles(folder)).toEqual({ 'main.tf': once('2027-02-05', '2027-02-06') });
});
