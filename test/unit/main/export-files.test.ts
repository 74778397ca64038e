import { existsSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { manifestName, planExport, writeExport } from '../../../main/files/export-plan';
import { filesOf } from '../../support/core';
import { readFiles, writeFiles } from '../../support/folders';
import { automation, project, schedule } from '../../support/projects';
import { scratch } from '../../support/scratch';

const both = filesOf(project([schedule(), automation()]));
const onlyOne = filesOf(project([schedule()]));
const exportTo = async (folder, files) => writeExport(await planExport(folder, files, 'test'));
const handEdits = async (folder, files) =>
  (await planExport(folder, files, 'test')).changes
    .filter(({ handEdited }) => handEdited)
    .map(({ action, path }) => `${action} ${path}`);

it("removes files and folders that are no longer needed, and keeps the user's own", async () => {
  const folder = scratch({ 'backend.tf': '# mine' });
  await exportTo(folder, both);
  await exportTo(folder, onlyOne);
  expect(readFiles(folder)).toEqual({
    ...Object.fromEntries(onlyOne),
    'backend.tf': '# mine',
    [manifestName]: expect.any(String),
  });
  expect(readdirSync(join(folder, 'modules')).filter((name) => name.includes('automation'))).toEqual([]);
});

it('marks a file that it would overwrite or delete as edited by hand', async () => {
  const folder = scratch({ 'README.md': 'mine' });
  expect(await handEdits(folder, both)).toEqual(['update README.md']);
  await exportTo(folder, both);
  writeFiles(folder, { 'zones.tf': `${both.get('zones.tf')}# note\n` });
  expect(await handEdits(folder, onlyOne)).toEqual(['delete zones.tf']);
});

it('does not take a checkout with CRLF for a hand edit', async () => {
  const folder = scratch();
  await exportTo(folder, both);
  writeFiles(
    folder,
    new Map(Object.entries(readFiles(folder)).map(([path, text]) => [path, text.replaceAll('\n', '\r\n')])),
  );
  expect((await planExport(folder, both, 'test')).changes.filter(({ action }) => action !== 'keep')).toEqual(
    [],
  );
  expect(await handEdits(folder, onlyOne)).toEqual([]);
});

it('leaves the folder as it was when a write fails halfway', async () => {
  const folder = scratch();
  await exportTo(folder, onlyOne);
  const plan = await planExport(folder, both, 'test');
  // The last new module cannot be made, long after main.tf has been replaced.
  writeFiles(folder, { 'modules/terraform-builtin-patchwindow-automation-start': 'in the way' });
  const before = [readFiles(folder), new Set(readdirSync(folder, { recursive: true }))];
  await expect(writeExport(plan)).rejects.toThrow('Nothing was changed');
  expect([readFiles(folder), new Set(readdirSync(folder, { recursive: true }))]).toEqual(before);
});

it('does not write through a link that leaves the folder', async () => {
  const [folder, outside] = [scratch(), scratch()];
  symlinkSync(outside, join(folder, 'modules'), 'junction');
  await expect(exportTo(folder, both)).rejects.toThrow('leads outside');
  rmSync(outside, { recursive: true });
  await expect(exportTo(folder, both)).rejects.toThrow('leads nowhere');
  expect(existsSync(outside)).toBe(false);
});

it.each([
  '<<<<<<< HEAD',
  '{ "export": "", "files": { "../x.tf": "0" } }',
  '{ "export": "", "files": { "patchwindow.json": "0" } }',
])('refuses the manifest %s', async (text) => {
  await expect(planExport(scratch({ [manifestName]: text }), both, 'test')).rejects.toThrow('is damaged');
});

it('says when it replaces another export', async () => {
  const folder = scratch();
  await exportTo(folder, both);
  expect((await planExport(folder, onlyOne, 'another')).notices).toEqual([
    expect.stringContaining('replaces another export, test.'),
  ]);
});
