// A key in the form of a schedule of the project. Each digit becomes the days after Patch Tuesday, which is 12 January.
import { lacks } from '../support/needs';
import { estateOf } from './estates';
import type { Line } from './measure';
import { compareTyping } from './typing';

const sideOf = (scheduleCount, machineCount) => ({
  label: `${scheduleCount} schedules`,
  files: estateOf(scheduleCount, machineCount),
  async prepare(page) {
    const rail = page.getByRole('navigation', { name: 'Views' });
    await rail.getByRole('tab', { name: 'Machines' }).click();
    await page.locator(`[role=grid][aria-rowcount="${machineCount + 1}"]`).waitFor();
    await rail.getByRole('tab', { name: 'Schedules' }).click();
    await page.getByRole('spinbutton', { name: 'Days after Patch Tuesday' }).focus();
  },
});

export default async function measure(): Promise<Line[]> {
  if (lacks('the keystroke benchmark', 'electron')) return [];
  return compareTyping(
    'A key in a project',
    sideOf(2500, 30_000),
    sideOf(25, 300),
    (digit) => ` ${12 + digit} Jan`,
  );
}
