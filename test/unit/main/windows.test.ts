import { execFileSync } from 'node:child_process';
import { copyFileSync } from 'node:fs';
import { join, win32 } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { requireUsablePath } from '../../../shared/modules/design/create';
import { filesOf } from '../../support/core';
import { readFiles } from '../../support/folders';
import { automation, project, schedule } from '../../support/projects';
import { scratch } from '../../support/scratch';

describe("with Windows' paths", () => {
  let confine;
  beforeAll(async () => {
    vi.resetModules();
    vi.doMock('node:path', () => ({ ...win32, default: win32 }));
    confine = await import('../../../main/files/confine');
  });
  afterAll(() => {
    vi.doUnmock('node:path');
    vi.resetModules();
  });

  it.each([
    ['C:\\infra', 'C:\\infra\\prod\\main.tf', true],
    ['C:\\infra', 'c:\\INFRA\\main.tf', true],
    ['C:/infra', 'C:\\infra\\main.tf', true],
    ['C:\\', 'C:\\infra', true],
    ['C:\\infra', 'C:\\infra\\..old', true],
    ['C:\\infra', 'C:\\infra-old\\main.tf', false],
    ['C:\\infra', 'C:\\infra\\..\\main.tf', false],
    ['C:\\infra', 'D:\\infra\\main.tf', false],
    ['\\\\files\\ops\\infra', '\\\\FILES\\ops\\infra\\main.tf', true],
    ['\\\\files\\ops\\infra', '\\\\files\\hr\\infra\\main.tf', false],
  ])('%s holds %s: %s', (folder, path, expected) => {
    expect(confine.isInside(folder, path)).toBe(expected);
  });

  it('reports paths with forward slashes', () => {
    expect(confine.withForwardSlashes('envs\\prod\\main.tf')).toBe('envs/prod/main.tf');
  });
});

it.each(['aux/x', 'envs/NUL.tfvars', 'com1', 'prod./x', 'prod /x', 'x'.repeat(256)])(
  'makes no file that Windows cannot check out: %s',
  (path) => expect(() => requireUsablePath(path)).toThrow('Windows cannot have'),
);

it.each(['.', 'auxiliary/x', 'envs/console.tfvars', 'eu.con'])('takes %s', (path) => {
  expect(() => requireUsablePath(path)).not.toThrow();
});

it.each(['terraform', 'azapi'])(
  "leaves half of Windows' 260 characters to the folder of a %s export",
  (format) => {
    const names = { name: 'n'.repeat(60) };
    const paths = [...filesOf(project([schedule(names), automation()]), format).keys()];
    expect(paths.length).toBeGreaterThan(10);
    expect(paths.filter((path) => path.length > 130)).toEqual([]);
    expect(new Set(paths.map((path) => path.toLowerCase())).size).toBe(paths.length);
  },
);

it('keeps the line ends of the bundled Bricks in a checkout with autocrlf', () => {
  const [folder, checkout] = [scratch({ 'bricks/main.tf': 'locals {\n}\n' }), scratch()];
  copyFileSync('.gitattributes', join(folder, '.gitattributes'));
  for (const args of [['init'], ['add', '.'], ['checkout-index', '--all', `--prefix=${checkout}/`]])
    execFileSync('git', ['-c', 'core.autocrlf=true', ...args], { cwd: folder, stdio: 'pipe' });
  expect(readFiles(checkout)['bricks/main.tf']).toBe('locals {\n}\n');
});
