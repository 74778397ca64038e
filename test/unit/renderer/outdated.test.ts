import { expect, it } from 'vitest';
import { chooseRoot, useTerraform } from '../../../renderer/store/terraform/runs';
import { writeFiles } from '../../support/folders';
import { edited, open, projectText, repository, sizeNamed } from './repository';

const last = { command: 'validate', result: { outcome: 'succeeded', diagnostics: [], changes: null } };

it('drops what Validate said once the code or the root module is another', async () => {
  const window = await open();
  useTerraform.setState({ last });
  await window.look();
  window.set(window.field('one', 'durationMinutes'), 120);
  expect(useTerraform.getState().last).toBe(last);

  writeFiles(window.folder, edited(sizeNamed('bytes')));
  await window.look();
  expect(useTerraform.getState()).toMatchObject({ last: null, outdated: 'validate' });

  useTerraform.setState({ last });
  window.set(window.field('solo', 'durationMinutes'), 100);
  expect(useTerraform.getState().last).toBeNull();

  useTerraform.setState({ last });
  chooseRoot('disk');
  expect(useTerraform.getState()).toMatchObject({ last: null, outdated: null });
});

it('takes back the error about a machine list once the list can be read', async () => {
  const window = await open({
    ...repository,
    'patchwindow.json': projectText({ inventory: 'machines.csv' }),
  });
  await window.look();
  expect(window.shown().message).toContain('machines.csv');
  writeFiles(window.folder, { 'machines.csv': 'name,os\nweb-1,Linux\n' });
  await window.look();
  expect(window.shown().message).toBeUndefined();
});
