import { expect } from '@playwright/test';
import { test } from './designer';

test('imports a calendar of freezes, and adds nothing twice', async ({ example: { page, tab, field } }) => {
  const lines =
    'BEGIN:VCALENDAR BEGIN:VEVENT SUMMARY:Audit DTSTART;VALUE=DATE:20270301 DURATION:P3D END:VEVENT END:VCALENDAR';
  const file = {
    name: 'board.ics',
    mimeType: 'text/calendar',
    buffer: Buffer.from(lines.replaceAll(' ', '\r\n')),
  };
  await tab('Freezes');
  await page.locator('input[type=file]').setInputFiles(file);
  await expect(page.getByRole('group', { name: 'Audit' }).locator(field('Last day'))).toHaveValue(
    '2027-03-03',
  );
  await expect(page.getByRole('switch', { name: 'Enforce' })).toBeChecked();
  await page.locator('input[type=file]').setInputFiles(file);
  await expect(page.getByText('Left out 1 freeze already there')).toBeVisible();
});
