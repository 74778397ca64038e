// A key in the form of a schedule in code. Each digit ends its length in minutes, which goes from 180 to 189.
import { lacks } from '../support/needs';
import { asBlocks } from './in-code';
import type { Line } from './measure';
import { callsOf, filesPerModule, repositoryOf } from './repositories';
import { compareTyping } from './typing';

/** The schedule lies in the first root, which also calls six modules. */
const sideOf = (fileCount) => ({
  label: `${fileCount} files`,
  files: {
    ...Object.fromEntries(repositoryOf(fileCount / filesPerModule)),
    'patching/main.tf': asBlocks(3)['main.tf'],
    'patching/parts.tf': callsOf([0, 1, 2, 3, 4, 5], '..'),
  },
  async prepare(page) {
    await page.getByRole('navigation', { name: 'Views' }).getByRole('tab', { name: 'Schedules' }).click();
    await page.getByText('azurerm_maintenance_configuration.s0').waitFor();
    await page.locator('.task').first().waitFor({ state: 'detached' });
    await page.getByRole('spinbutton', { name: 'Length in minutes' }).focus();
  },
});

export default async function measure(): Promise<Line[]> {
  if (lacks('the keystroke benchmark', 'electron')) return [];
  return compareTyping('A key in code', sideOf(3000), sideOf(30), (digit) => `01:0${digit}`);
}
