import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { readProjectText, saveProjectText } from '../../../main/files/folder';
import { patchwindow } from '../../support/cli';
import { armMaintenance, maintenanceBlock, templateOf } from '../../support/code';
import { readFiles } from '../../support/folders';
import { machineRow } from '../../support/machines';
import { project, schedule, weekly } from '../../support/projects';
import { scratch } from '../../support/scratch';
import { workbook } from '../../support/workbook';

const run = (folder, ...args) => patchwindow(folder, [...args, '--now=2027-01-01']);
const encodings = {
  'UTF-8': (text) => Buffer.from(`\ufeff${text}`),
  'UTF-16LE': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'UTF-16BE': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
};
const utf16 = encodings['UTF-16LE'];
const scoped = JSON.stringify(
  project([
    schedule({
      start: '2027-01-02T00:30',
      recurrence: weekly(1, 'Saturday'),
      scopes: [{ tags: { ring: ['prod'] } }],
    }),
  ]),
  null,
  2,
);

describe.each(Object.entries(encodings))('a file in %s with a byte order mark', (_, encoded) => {
  it('is saved as it was, with the edit, and an outside change is still noticed', async () => {
    const folder = scratch({ 'patchwindow.json': encoded(scoped) });
    const before = await readProjectText(folder);
    expect(await saveProjectText(folder, before.replace('"test"', '"Müller 😀"'), before)).toBe(true);
    expect(readFileSync(join(folder, 'patchwindow.json'))).toEqual(
      encoded(scoped.replace('"test"', '"Müller 😀"')),
    );
    expect(await saveProjectText(folder, before, before)).toBe(false);
  });
});

it('edits an ARM template from Windows PowerShell in place', () => {
  const [[name, text]] = Object.entries<string>(templateOf([armMaintenance({ duration: '03:00' })]));
  const folder = scratch({ [name]: utf16(text) });
  const [listed] = JSON.parse(run(folder, 'next', '.', '--json').stdout).schedules;
  expect(run(folder, 'set', '.', listed.name, 'durationMinutes=150').status).toBe(0);
  expect(readFileSync(join(folder, name))).toEqual(utf16(text.replace('03:00', '02:30')));
});

it('refuses Terraform code in UTF-16, as Terraform does, and an export does not take it for its own', () => {
  expect(run(scratch({ 'main.tf': utf16(maintenanceBlock()) }), 'next', '.').stderr).toContain(
    'main.tf: it is not UTF-8 text, which is all that Terraform reads. Save it as UTF-8.',
  );
  const folder = scratch({ 'patchwindow.json': scoped });
  run(folder, 'export', '.');
  const main = join(folder, 'terraform/main.tf');
  const exported = readFileSync(main, 'utf8');
  writeFileSync(main, utf16(exported));
  expect(run(folder, 'export', '.', '--check').status).toBe(1);
  run(folder, 'export', '.', '--force');
  expect(readFileSync(main, 'utf8')).toBe(exported);
});

it('reads machines from Windows PowerShell and from a workbook, and says what it assumes', async () => {
  const folder = scratch({
    'patchwindow.json': scoped,
    'vms.json': utf16(JSON.stringify([machineRow('web-1')])),
    'vms.xlsx': await workbook({
      VMs: [
        ['Name', 'Subscription', 'OS', 'Patch orchestration', 'Ring'],
        ['web-1', 'Production', 'Linux', 'Customer Managed Schedules', 'prod'],
      ],
    }),
  });
  const [json, sheet] = ['vms.json', 'vms.xlsx'].map((list) =>
    run(folder, 'coverage', '.', '--json', '--inventory', list),
  );
  for (const { stdout } of [json, sheet])
    expect(JSON.parse(stdout).machines).toMatchObject([{ name: 'web-1', state: 'covered' }]);
  expect(sheet.stderr).toContain('We assume that the subscription "Production" is');
});

it('carries the times of a freeze from a workbook into the export and the report', async () => {
  const folder = scratch({
    'patchwindow.json': scoped,
    'board.xlsx': await workbook({
      Board: [
        ['Name', 'Start (UTC)', 'End (UTC)'],
        ['Release', new Date('2027-06-11T06:00Z'), new Date('2027-06-11T23:30Z')],
      ],
    }),
  });
  const { freezes } = JSON.parse(run(folder, 'freezes', '.', '--import', 'board.xlsx', '--json').stdout);
  expect(freezes).toMatchObject([
    {
      from: '2027-06-11T06:00Z',
      to: '2027-06-11T23:30Z',
      applies: [{ applyBy: '2027-06-11T23:30:00+02:00' }],
    },
  ]);
  // It begins as the window of that day ends, and so adds no pause.
  expect(run(folder, 'freezes', '.', '--add', 'Sale', '--from', '2027-07-03T04:25').stdout).toContain(
    'Sale: Sat 3 Jul 2027 04:25 to the end of Sat 3 Jul 2027\n  No window falls in it.',
  );
  for (const format of ['terraform', 'arm']) {
    run(folder, 'export', '.', '--format', format);
    const code = Object.values(readFiles(join(folder, format))).join();
    expect(code).toContain('2027-06-19 00:30');
    expect(code).not.toContain('2027-07-10 00:30');
  }
  expect(run(folder, 'calendar', '.', '--format', 'html').stdout).toContain(
    'Fri 11 Jun 2027 06:00 UTC to Fri 11 Jun 2027 23:30 UTC',
  );
});
