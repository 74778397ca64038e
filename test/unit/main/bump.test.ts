import { execFileSync } from 'node:child_process';
import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { listTags, readSourceAtTag } from '../../../main/files/git';
import { readModuleSource } from '../../../main/files/module-source';
import { patchwindow } from '../../support/cli';
import { writeFiles } from '../../support/folders';
import { scratch } from '../../support/scratch';

const git = (cwd, ...args) =>
  execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
    cwd,
    stdio: 'pipe',
  });

function release(folder, ...tags) {
  git(folder, 'init');
  git(folder, 'add', '--all', '--force');
  git(folder, 'commit', '--message=Release');
  for (const tag of tags) git(folder, 'tag', '--annotate', '--message=Release', tag);
  return folder;
}

const size = 'variable "size" {}\n';
const zone = 'variable "zone" { default = 1 }\n';
const calling = (source) => `module "disk" { source = "${source}" }\n`;

describe('Git', () => {
  it('lists tags by version, and none outside a repository', async () => {
    const folder = release(scratch({ 'main.tf': '' }), 'v1.9.0', 'latest', 'v1.10.0', 'v1.10.0-rc.1');
    expect(await listTags(folder)).toEqual(['v1.10.0', 'v1.10.0-rc.1', 'v1.9.0', 'latest']);
    expect(await listTags(scratch())).toEqual([]);
  });

  it('reads at a tag what the folder held', async () => {
    const names = [
      'main.tf',
      'é b/x.tf.json',
      'a.tfvars',
      't/a.tftest.hcl',
      'Readme.md',
      'notes.md',
      '.a.tf',
      '.b/c.tf',
      'node_modules/a.tf',
    ];
    const top = scratch({
      ...Object.fromEntries(names.map((name) => [`disk/${name}`, `\ufeff# ${name}\r\n`])),
      'disk/empty.tf': '',
      'disk/latin.tf': Buffer.from([0xe9]),
      'other/main.tf': '',
    });
    const folder = join(top, 'disk');
    symlinkSync('main.tf', join(folder, 'link.tf'));
    const held = await readModuleSource(folder);
    release(top, 'v1.0.0');
    writeFiles(folder, { 'main.tf': size, 'later.tf': '' });
    expect(await readSourceAtTag(folder, 'v1.0.0')).toEqual(held);
  });

  it("takes only tags, and runs none of the repository's commands", async () => {
    const folder = release(scratch({ 'main.tf': size, '.gitattributes': '*.tf filter=own diff=own\n' }));
    git(folder, 'update-ref', 'refs/tags/--help', 'HEAD');
    const marker = join(folder, 'ran');
    for (const key of ['core.fsmonitor', 'core.pager', 'filter.own.smudge', 'diff.own.textconv'])
      git(folder, 'config', key, `touch ${marker}`);
    expect((await readSourceAtTag(folder, '--help')).files.get('main.tf')).toBe(size);
    await expect(readSourceAtTag(folder, 'HEAD')).rejects.toThrow('There is no tag "HEAD"');
    expect(existsSync(marker)).toBe(false);
  });

  it('does not fetch what a partial clone lacks', async () => {
    const origin = release(scratch({ 'main.tf': size }), 'v1.0.0');
    git(origin, 'config', 'uploadpack.allowFilter', 'true');
    const clone = scratch();
    git(clone, 'clone', '--filter=blob:none', '--no-checkout', `file://${origin}`, '.');
    await expect(readSourceAtTag(clone, 'v1.0.0')).rejects.toThrow(/Git cannot read|This clone lacks/);
  });
});

describe('patchwindow bump', () => {
  it('compares two folders, and finds the Wrappers beside the new one', () => {
    const folder = scratch({ 'old/main.tf': size, 'disk/main.tf': zone, 'vm/main.tf': calling('../disk') });
    const { status, stdout } = patchwindow(folder, ['bump', 'old', 'disk', '--json']);
    expect(status).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({
      level: 'major',
      reasons: ['var.size is removed, so calls that set it fail.', 'var.zone is new and optional.'],
      nextTag: '1.0.0',
      wrappers: [{ folder: 'vm', why: 'module.disk calls disk.' }],
    });
  });

  it('compares with a tag, with the Bricks beside the module as they then were', () => {
    const files = {
      'disk/main.tf': size,
      'vm/main.tf': calling('../disk'),
      'a/site/main.tf': calling('../../vm'),
    };
    const folder = release(scratch(files), 'vm/v1.2.3', 'disk/v4.0.0');
    expect(patchwindow(folder, ['bump', 'vm/v1.2.3', 'vm']).stdout).toBe('none: nothing needs a release\n');
    writeFiles(folder, { 'disk/more.tf': zone });
    expect(patchwindow(folder, ['bump', 'vm/v1.2.3', 'vm']).stdout).toBe(
      'minor: the next tag is vm/v1.3.0\n\n  minor  In disk: var.zone is new and optional.\n\nThese modules use it, so they need a minor release too:\n  a/site  module.disk calls vm.\n',
    );
  });

  it("releases one module of several under its own tags, and refuses another's", () => {
    const folder = release(
      scratch({ 'storage-account/main.tf': size, 'vnet/main.tf': size, 'dns/main.tf': size }),
      'storage-account/v1.4.2',
    );
    writeFiles(folder, { 'storage-account/main.tf': size.replace('size', 'gb'), 'old/main.tf': size });
    release(folder, 'vnet/v3.0.0');
    const bump = (...args) => patchwindow(folder, ['bump', ...args, '--json']);
    for (const old of [[], ['storage-account/v1.4.2'], ['old']])
      expect(JSON.parse(bump(...old, 'storage-account').stdout)).toMatchObject({
        reasons: ['var.size is renamed to gb, so calls that still set size fail.'],
        nextTag: 'storage-account/v2.0.0',
      });
    expect(bump('vnet/v3.0.0', 'storage-account')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('Compare with storage-account/v1.4.2.'),
    });
    expect(bump('dns').stderr).toContain('Tag its first release as dns/v1.0.0');
  });

  it('compares the templates and scripts that a module reads', () => {
    const files = {
      'vm/main.tf': `locals {
        a = templatefile("\${path.module}/cloud-init.yaml", {})
        b = fileset(path.module, "scripts/*.ps1")
        c = filemd5("\${path.module}/../shared/\${var.size}.zip")
      }\n`,
      'vm/cloud-init.yaml': 'a: 1\n',
      'vm/scripts/a.ps1': 'one\n',
      'vm/notes.txt': 'one\n',
      'shared/big.zip': Buffer.from([0xff, 1]),
    };
    const folder = release(scratch(files), 'v1.0.0');
    const reasons = () =>
      JSON.parse(patchwindow(folder, ['bump', 'vm', '--json']).stdout).details.map(
        ({ level, message }) => `${level} ${message.split(',')[0]}`,
      );
    writeFiles(folder, { 'vm/cloud-init.yaml': 'a: 1\r\n', 'vm/notes.txt': 'two\n' });
    expect(reasons()).toEqual([]);
    writeFiles(folder, {
      'vm/cloud-init.yaml': 'a: 2\n',
      'vm/scripts/b.ps1': '',
      'shared/big.zip': Buffer.from([0xfe, 1]),
    });
    expect(reasons()).toEqual([
      'patch The file vm/cloud-init.yaml has changed',
      'patch The file vm/scripts/b.ps1 is new',
      'patch The file shared/big.zip has changed',
    ]);
  });

  it.each([
    ['v9.0.0', 'good', 'v9.0.0 is neither a folder nor a Git tag of good.'],
    ['good', 'gone', 'Cannot read gone: there is no such folder.'],
    ['good', 'bad', 'main.tf has a syntax error at line 1.'],
  ])('exits 2 for %s %s', (old, current, message) =>
    expect(
      patchwindow(scratch({ 'good/main.tf': size, 'bad/main.tf': '{' }), ['bump', old, current]),
    ).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(message),
    }),
  );
});
