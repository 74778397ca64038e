import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { loadSource } from '../../../main/cli/source';
import { problemsOf } from '../../../shared/code/code-schedules';
import { parseHcl } from '../../../shared/syntax/hcl/parse';
import { patchwindow } from '../../support/cli';
import { maintenanceBlock } from '../../support/code';
import { readFiles, writeFiles } from '../../support/folders';
import { azure, project, schedule } from '../../support/projects';
import { scratch } from '../../support/scratch';

vi.mock('../../../shared/syntax/hcl/parse', { spy: true });

function exported(settings = {}) {
  const file = project([schedule({ name: 'exported' })], { export: { out: 'out', ...settings } });
  const folder = scratch({ 'patchwindow.json': JSON.stringify(file) });
  expect(patchwindow(folder, ['export', '.']).status).toBe(0);
  return folder;
}

async function namesIn(folder) {
  const { inCode } = await loadSource(folder, {});
  return [
    ...inCode.schedules.map((code) => code.schedule.name),
    ...problemsOf(inCode).map(({ place }) => place.file),
  ];
}

it('parses nothing of an export that is as it was written', async () => {
  const folder = exported();
  writeFiles(folder, { 'own/main.tf': maintenanceBlock() });
  expect(await namesIn(folder)).toEqual(['mc']);
  expect(
    vi
      .mocked(parseHcl)
      .mock.calls.map(([, path]) => path)
      .filter((path) => path?.startsWith('out/')),
  ).toEqual([]);
});

it('reads an export that was edited by hand', async () => {
  const folder = exported();
  const [path, text] = Object.entries(readFiles(join(folder, 'out'))).find(([each]) =>
    /^modules.*main\.tf$/.test(each),
  );
  writeFiles(folder, { [`out/${path}`]: `${text}\nlocals {` });
  expect(await namesIn(folder)).toEqual([`out/${path}`]);
});

it('reads the code beside an embedded export', async () => {
  const folder = exported({ layout: 'embed' });
  writeFiles(folder, { 'out/own.tf': maintenanceBlock() });
  expect(await namesIn(folder)).toEqual(['mc']);
});

it('joins an assignment in another root to an exported schedule', async () => {
  const folder = exported();
  const id = `/subscriptions/${azure.subscriptionId}/resourceGroups/${azure.resourceGroup}/providers/Microsoft.Maintenance/maintenanceConfigurations`;
  const assignment = (name) =>
    `resource "azurerm_maintenance_assignment_virtual_machine" "a" {\n  maintenance_configuration_id = "${id}/${name}"\n}\n`;
  writeFiles(folder, { 'own/main.tf': assignment('exported') });
  expect(await namesIn(folder)).toEqual([]);
  writeFiles(folder, { 'own/main.tf': assignment('another') });
  expect(await namesIn(folder)).toEqual(['own/main.tf']);
});
