import { expect, it } from 'vitest';
import { patchwindow } from '../../support/cli';
import { readFiles } from '../../support/folders';
import { project, schedule } from '../../support/projects';
import { scratch } from '../../support/scratch';

it('deletes exported Terraform code for an ARM template only with --force', () => {
  const folder = scratch({ 'patchwindow.json': JSON.stringify(project([schedule()])) });
  const run = (...flags) => patchwindow(folder, ['export', '.', '--out', 'infra', ...flags]);
  run();
  const before = readFiles(folder);
  expect(run('--format', 'arm')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('This deletes the Terraform code'),
  });
  expect(readFiles(folder)).toEqual(before);
  expect(run('--format', 'arm', '--force').status).toBe(0);
  expect(Object.keys(readFiles(folder)).filter((path) => path.endsWith('.tf'))).toEqual([]);
});
