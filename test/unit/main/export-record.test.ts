import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { manifestName } from '../../../shared/code/read/files';
import { parseRecord, printRecord } from '../../../shared/export/record/record';
import { patchwindow } from '../../support/cli';
import { exportInto, oldExport } from '../../support/export';
import { readFiles, writeFiles } from '../../support/folders';
import { arcId, otherSubscription, project, schedule, vmId } from '../../support/projects';
import { scratch } from '../../support/scratch';

const format1 = readFileSync(`test/fixtures/format-1/exports/split/${manifestName}`, 'utf8');
const format2 = readFileSync('test/fixtures/format-2/export-record.json', 'utf8');

it('opens a record of format 1 with all its files, and no memory', () => {
  const { export: name, files } = JSON.parse(format1);
  expect(parseRecord(format1)).toMatchObject({
    export: name,
    files,
    remembers: false,
    roots: { '.': { holds: {} } },
  });
});

it('opens a record of format 2 whole', () => {
  expect(printRecord(parseRecord(format2))).toBe(format2);
});

it.each([
  ['a root outside the folder', (text) => text.replace('".": {', '"../x": {}, ".": {')],
  ['a file outside its roots', (text) => text.replace('"main.tf"', '"other/main.tf"')],
  ['code for an address', (text) => text.replace('.module.configuration"', '\\n}\\nresource"')],
  ['code after a key', (text) => text.replace('[\\"early\\"]"', '[\\"early\\"] } module {"')],
  ['a subscription that is no GUID', (text) => text.replace(otherSubscription, 'x')],
  ['a name of its own making', (text) => text.replace('"-from-2021-01-17"', '"/../x"')],
  ['a line break in a note', (text) => text.replace('was split.', '\\n')],
  ['a line break in what it holds', (text) => text.replace('"update-manager/', '"update-manager/\\n')],
  ['an unknown format', (text) => text.replace('"formatVersion": 2', '"formatVersion": "2"')],
])('refuses a record with %s', (_, spoil) => {
  expect(() => parseRecord(spoil(format2))).toThrow('is damaged');
});

it('refuses the record of a newer release', () => {
  expect(() => parseRecord('{ "formatVersion": 3 }')).toThrow('A newer Patchwindow');
});

it.each(['kept', 'lost', 'from another branch'])(
  'keeps the providers that must destroy the last scope and Arc machine, with the record %s',
  async (fate) => {
    const scopes = [{ subscriptions: [otherSubscription], osTypes: ['Linux'] }];
    const [folder, bare] = [scratch(), project([schedule()])];
    const fresh = await exportInto(folder, bare);
    const { files } = await exportInto(folder, project([schedule({ scopes, machines: [arcId('edge')] })]));
    if (fate === 'lost') rmSync(join(folder, manifestName));
    if (fate === 'from another branch') writeFiles(folder, { [manifestName]: fresh.manifest.after });
    await exportInto(folder, bare);
    const once = readFiles(folder);
    expect(fresh.files.get('terraform.tf')).not.toMatch(/alias|azapi/);
    expect(once['terraform.tf']).toBe(files.get('terraform.tf'));
    await exportInto(folder, bare);
    expect(readFiles(folder)).toEqual(once);
  },
);

it("gives an assignment the machine list's region, unless the project gives one or the list is unsure", () => {
  const machines = [
    vmId('listed'),
    { id: vmId('own'), location: 'uksouth' },
    vmId('elsewhere'),
    vmId('twice'),
  ];
  const file = project([schedule({ machines })], { inventory: 'machines.csv' });
  const list =
    'name,resourceGroup,location\nLISTED,rg-app,North Europe\nown,rg-app,eastus\nelsewhere,rg-other,eastus\ntwice,,eastus\ntwice,,westus\n';
  const folder = scratch({ 'patchwindow.json': JSON.stringify(file), 'machines.csv': list });
  expect(patchwindow(folder, ['export', '.', '--format', 'arm']).status).toBe(0);
  const { resources } = JSON.parse(readFiles(folder)['arm/azuredeploy.json']);
  const assignments = resources.flatMap(({ properties }) => properties.template?.resources ?? []);
  expect(
    Object.fromEntries(assignments.map(({ scope, location }) => [scope.split('/').at(-1), location])),
  ).toEqual({
    listed: 'northeurope',
    own: 'uksouth',
    elsewhere: 'westeurope',
    twice: 'westeurope',
  });

  rmSync(join(folder, 'machines.csv'));
  expect(patchwindow(folder, ['export', '.'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Cannot read the machine list'),
  });
});

it('finds no difference between a project and its export where a schedule keeps another Azure name', async () => {
  const { folder: upgraded, file } = oldExport('split');
  const folder = scratch(Object.fromEntries((await exportInto(upgraded, file)).files));
  const own = scratch({ 'patchwindow.json': JSON.stringify(file) });
  expect(patchwindow(folder, ['next', '.']).stdout).toContain('late-from-2021-01-17');
  for (const sides of [
    [own, folder],
    [folder, own],
  ])
    expect(patchwindow(own, ['diff', ...sides, '--now=2027-01-01T00:00:00Z'])).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^No window changes/),
    });
});
