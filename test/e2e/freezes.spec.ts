import { expect } from '@playwright/test';
import { workbook } from '../support/workbook';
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

test('a freeze from a workbook has times, which the form changes', async ({
  example: { page, tab, field },
}) => {
  const rows = [
    ['Name', 'From', 'To'],
    ['Release', new Date('2027-06-11T18:00Z'), new Date('2027-06-14T00:00Z')],
  ];
  await tab('Freezes');
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'board.xlsx', mimeType: '', buffer: await workbook({ Board: rows }) });
  const card = page.getByRole('group', { name: 'Release' });
  await expect(card.locator(field('Begins at'))).toHaveValue('18:00');
  await card.locator(field('Ends at')).pressSequentially('6:3');
  await expect(card).toContainText('Write the time like 18:00');
  await card.locator(field('Ends at')).pressSequentially('0');
  await card.locator(field('Time zone')).selectOption('UTC');
  await card.locator(field('Last day')).fill('2027-06-15');
  await expect(card).toContainText('Fri 11 Jun 2027 18:00 UTC to Tue 15 Jun 2027 06:30 UTC.');
  await card.locator(field('Begins at')).clear();
  await expect(card).toContainText('Fri 11 Jun 2027 to Tue 15 Jun 2027 06:30 UTC.');
});
