import { linkSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { writeInventory } from '../../../main/files/inventory';
import { refuseToOverwrite } from '../../../main/files/overwrite';
import { patchwindow } from '../../support/cli';
import { readFiles } from '../../support/folders';
import { machineRow } from '../../support/machines';
import { project, schedule } from '../../support/projects';
import { scratch } from '../../support/scratch';

const refusal = 'is a file that the source reads';
const code = `resource "azurerm_maintenance_configuration" "mc" {
  name = "mc"
  scope = "InGuestPatch"
  in_guest_user_patch_mode = "User"
  window {
    start_date_time = "2027-01-02 22:00"
    duration = "03:00"
    time_zone = "UTC"
    recur_every = trimspace(file("windows.csv"))
  }
  install_patches {
    reboot = "IfRequired"
    windows { classifications_to_include = ["Critical"] }
  }
}
`;
const source = (inventory) => ({
  'patchwindow.json': JSON.stringify(project([schedule()], { inventory })),
  'main.tf': code,
  'windows.csv': '1Week Saturday\n',
  'machines.csv': 'name,osType\nweb-1,Linux\n',
  'other.csv': 'name,osType\nweb-2,Linux\n',
  'azuredeploy.json': JSON.stringify([machineRow('web-3')]),
  'earlier.json': JSON.stringify(project([]), null, 2),
});

describe('a file that is read', () => {
  it.each(['list.csv', 'LIST.csv', 'linked/list.csv', 'soft.csv', 'hard.csv'])(
    'is known as %s',
    async (name) => {
      const folder = scratch({ 'list.csv': 'name', 'other.csv': 'name' });
      const list = join(folder, 'list.csv');
      symlinkSync(folder, join(folder, 'linked'), 'junction');
      symlinkSync(list, join(folder, 'soft.csv'));
      linkSync(list, join(folder, 'hard.csv'));
      await expect(refuseToOverwrite([join(folder, name)], [list])).rejects.toThrow(refusal);
      await expect(
        refuseToOverwrite([join(folder, name)], [join(folder, 'other.csv')]),
      ).resolves.toBeUndefined();
    },
  );

  it.each([
    ['calendar . --out machines.csv', 'machines.csv'],
    ['calendar . --out windows.csv', 'machines.csv'],
    ['calendar patchwindow.json --inventory other.csv --out other.csv', 'machines.csv'],
    ['import . --force --out machines.csv', 'machines.csv'],
    ['migrate . --force --out azuredeploy.json', 'machines.csv'],
    ['import . --force --out PatchWindow.json', 'machines.csv'],
    ['export . --force --format arm --out .', 'azuredeploy.json'],
  ])('survives %s', (command, inventory) => {
    const folder = scratch(source(inventory));
    const { status, stderr } = patchwindow(folder, [...command.split(' '), '--now=2027-01-01T00:00:00Z']);
    expect([status, stderr]).toEqual([2, expect.stringContaining(refusal)]);
    expect(readFiles(folder)).toEqual(source(inventory));
  });

  it("survives the window's keeping of a machine list", async () => {
    const folder = scratch(source(undefined));
    const list = { path: 'windows.csv', text: 'name\n', overwrite: true, read: ['windows.csv'] };
    await expect(writeInventory(folder, list)).rejects.toThrow(refusal);
  });
});

it.each(['patchwindow.json', 'earlier.json'])('lets import --force replace the project file %s', (out) => {
  const folder = scratch(source(undefined));
  patchwindow(folder, ['import', '.', '--force', '--out', out, '--now=2027-01-01T00:00:00Z']);
  expect(JSON.parse(readFiles(folder)[out]).schedules).toMatchObject([{ name: 'mc' }]);
});
