import { expect, it } from 'vitest';
import { maintenance } from '../../support/dialect-samples';
import { inFolder } from '../../support/estate';
import { readFiles } from '../../support/folders';

it('exports no file that OpenTofu would pass over', () => {
  const { run, folder } = inFolder({ 'patching.tofu': maintenance });
  run('import', '.', '--out=patchwindow.json', '--adopt=moved');
  expect(run('export', 'patchwindow.json').stderr).toContain('would read your patching.tofu in its place');
  expect(Object.keys(readFiles(folder)).sort()).toEqual(['patching.tofu', 'patchwindow.json']);
});
