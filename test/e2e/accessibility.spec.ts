import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { readFiles } from '../support/folders';
import { test } from './designer';

async function seriousFaultsIn(page, rules) {
  // Fluent's focus sentinels are hidden and focusable by design.
  const axe = new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ['violations'] })
    .exclude('[data-tabster-dummy]');
  const { violations } = await (rules ? axe.withRules(rules) : axe).analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  return serious.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}

/** Each stop is some words for the command palette, and a text that shows that it has arrived. */
async function tour({ page, command }, stops, rules) {
  for (const [words, text] of stops) {
    await command(words);
    await expect(page.getByText(text).last(), words).toBeVisible();
    expect.soft(await seriousFaultsIn(page, rules), words).toEqual([]);
    if (await page.locator('[aria-modal]').count()) await page.keyboard.press('Escape');
  }
}

const views = [
  ['prod-windows', '11 days after Patch Tuesday'],
  ['nightly', 'Deadline has passed'],
  ['show the year', 'Runs in a freeze'],
  ['show the month', 'Wednesday'],
  ['show the timeline', 'Jan to Mar 2027'],
  ['rings', 'Patch cycles'],
  ['freezes', 'Not enforced'],
  ['machines', '38 machines'],
  ['export', 'apply between'],
];
const example = () => readFiles('examples/contoso');

/** With a time to apply that is past, one that is open and one that is ahead. */
function withPauses(files) {
  const file = JSON.parse(files['patchwindow.json']);
  const nightly = {
    ...file.schedules[0],
    name: 'nightly',
    start: '2026-12-01T20:00',
    recurrence: { kind: 'daily', interval: 1 },
    skipRuns: ['2026-12-31', '2027-01-01', '2027-01-04'],
  };
  const freezes = [...file.freezes, { name: 'Audit', from: '2027-01-12', to: '2027-01-14' }];
  return {
    ...files,
    'patchwindow.json': JSON.stringify({ ...file, freezes, schedules: [...file.schedules, nightly] }),
  };
}

for (const { colorScheme, rules } of [
  { colorScheme: 'light' },
  { colorScheme: 'dark', rules: ['color-contrast'] },
]) {
  test(`axe finds nothing serious in the programme's views, ${colorScheme}`, async ({ open, folderWith }) => {
    const designer = await open(folderWith(withPauses(example())));
    await designer.page.emulateMedia({ colorScheme });
    await designer.problems.click();
    await tour(designer, views, rules);
  });
}

test('axe finds nothing serious in the forms and dialogs', async ({ open, folderWith }) => {
  const designer = await open(folderWith({ ...example(), ...readFiles('test/fixtures/estate') }));
  const { page, tab } = designer;
  await designer.button('Terraform').click();
  for (const tabs of [
    ['Updates', 'Year'],
    ['Machines', 'HCL'],
    ['Events', 'Deadlines'],
    ['Details'],
    ['Project'],
  ]) {
    for (const name of tabs) await tab(name);
    expect.soft(await seriousFaultsIn(page), tabs[0]).toEqual([]);
  }
  await tour(designer, [
    ['mc-prod', 'terraform.tfvars'],
    ['edit several', 'Edit several schedules'],
    ['set input variables', 'Input variables'],
    ['build rings', 'Build rings'],
    ['machine query', 'Resource Graph'],
    ['new brick', 'New Brick'],
  ]);
  await page.keyboard.press('ControlOrMeta+k');
  expect(await seriousFaultsIn(page), 'the palette').toEqual([]);
});

test('axe finds nothing serious in an empty folder or the module designer', async ({ open, folderWith }) => {
  expect.soft(await seriousFaultsIn((await open(folderWith())).page)).toEqual([]);
  const { page, tab, problems } = await open(folderWith(readFiles('test/fixtures/unprincipled')));
  await problems.click();
  await tab('Modules');
  for (const name of ['Variables', 'Resources', 'Outputs', 'Settings', 'Use', 'Version']) {
    await tab(name);
    for (const card of (await page.locator('.block-heading .list-item').all()).slice(-1)) await card.click();
    expect.soft(await seriousFaultsIn(page), name).toEqual([]);
  }
});
