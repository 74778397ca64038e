import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { describe, expect, it, onTestFinished } from 'vitest';
import { readSettings } from '../../../main/files/settings';
import { writeUnlessChanged } from '../../../main/files/write-changes';
import { Host } from '../../../main/host/host';
import { cliPath, patchwindow } from '../../support/cli';
import { readFiles, writeFiles } from '../../support/folders';
import { lacks } from '../../support/needs';
import { project, schedule } from '../../support/projects';
import { scratch } from '../../support/scratch';

const isWindows = process.platform === 'win32';
const text = (name, changes) => JSON.stringify(project([schedule({ name, ...changes })]));
const refusal = (message) => ({ ok: false, message: expect.stringMatching(message) });
const killedAt = (call) => ({
  KILL_AT: call,
  NODE_OPTIONS: `--require ${JSON.stringify(resolve('test/support/kill-at.cjs'))}`,
});

async function hostOn(folder, home = scratch()) {
  const host = new Host({ home, fixedNow: null, desktop: null, emit: () => undefined });
  await host.openFolder(folder);
  onTestFinished(() => host.close());
  return (operation, input = null) => host.handle({ operation, input });
}

/** `patchwindow open` in a process of its own. */
async function serverOn(folder, env, launcher = []) {
  const [program, ...args] = [...launcher, process.execPath, cliPath, 'open', folder, '--no-browser'];
  const child = spawn(program, args, { env: { ...process.env, PATCHWINDOW_HOME: scratch(), ...env } });
  const exited = once(child, 'exit');
  const kill = () => (child.kill('SIGKILL'), exited);
  onTestFinished(kill);
  const [url] = await once(createInterface(child.stdout), 'line');
  const ask = async (operation, input = null) =>
    (
      await fetch(url.replace('/?', '/api?'), { method: 'POST', body: JSON.stringify({ operation, input }) })
    ).json();
  return { ask, kill, exited, pid: child.pid };
}

describe.skipIf(isWindows)('a kill', () => {
  const untidy = 'locals {\n  fullName = 1\n}\n';
  const now = '--now=2027-01-01T00:00:00Z';

  it.each([
    ['export', { 'patchwindow.json': text('one') }, ['export', '.', now], 'rename:4'],
    ['lint --fix', { 'a/main.tf': untidy, 'b/main.tf': untidy }, ['lint', '.', '--fix'], 'rename:3'],
    ['set', { 'patchwindow.json': text('one') }, ['set', '.', 'one', 'durationMinutes=200', now], 'rename:1'],
  ])('in %s leaves whole files, and the next run puts them right', (_, files, args, call) => {
    const [folder, undisturbed] = [scratch(files), scratch(files)];
    const { status } = patchwindow(undisturbed, args);
    const wanted = readFiles(undisturbed);
    expect(patchwindow(folder, args, killedAt(call)).status).toBe(null);
    for (const [path, content] of Object.entries(readFiles(folder))) {
      if (/\.patchwindow-\w+-\d+-/.test(path)) expect(path).not.toMatch(/\.tf$/);
      else expect([files[path], wanted[path]]).toContain(content);
    }
    expect(patchwindow(folder, args).status).toBe(status);
    expect(readFiles(folder)).toEqual(wanted);
  });

  it('in an export is not taken for a hand edit once the project has changed again', () => {
    const folder = scratch({ 'patchwindow.json': text('one') });
    patchwindow(folder, ['export', '.', now], killedAt('rename:6'));
    writeFiles(folder, { 'patchwindow.json': text('two') });
    expect(patchwindow(folder, ['export', '.', now])).toMatchObject({ status: 0 });
  });

  it.each([
    ['before the first file is dropped', 'rename:2', {}, { a: 'old', b: 'old', c: 'old' }],
    ['between files is finished', 'rename:3', {}, { a: 'new', b: 'new', c: 'new' }],
    ['spares a file edited since', 'rename:3', { 'b.tf': 'mine' }, { a: 'new', b: 'mine', c: 'new' }],
  ])('in a save of modules %s', async (_, call, since, { a, b, c }) => {
    const paths = ['a.tf', 'b.tf', 'c.tf'];
    const folder = scratch(Object.fromEntries(paths.map((path) => [path, 'old'])));
    const { ask, exited } = await serverOn(folder, killedAt(call));
    const changes = paths.map((path) => ({ path, before: 'old', after: 'new' }));
    await expect(ask('modules.write', changes)).rejects.toThrow('fetch failed');
    await exited;
    writeFiles(folder, since);
    await hostOn(folder);
    expect(readFiles(folder)).toEqual({ 'a.tf': a, 'b.tf': b, 'c.tf': c });
  });
});

describe.skipIf(lacks('a full disk and a read-only folder', 'mounts'))('a disk', () => {
  it.each([
    ['that is full', 'true', 'no space left on device'],
    ['that is read-only', 'mount -o remount,ro "$0"', 'read-only file system'],
  ])('%s refuses each write, says why, and keeps the files', async (_, then, cause) => {
    const files = { 'patchwindow.json': text('one'), 'a.tf': '# a\n', 'machines.csv': 'name\n' };
    const folder = scratch();
    const mount = `mount -t tmpfs -o size=40k none "$0" && cp ${scratch(files)}/* "$0" && ${then} && exec "$@"`;
    const { ask, pid } = await serverOn(folder, {}, [
      'unshare',
      '--map-root-user',
      '--mount',
      'sh',
      '-c',
      mount,
      folder,
    ]);
    const large = 'x'.repeat(100_000);
    const { fingerprint } = (await ask('export.preview', { text: text('one'), id: 'a' })).output;
    for (const [operation, input] of [
      ['project.save', { text: `// ${large}\n${text('two')}`, replaces: text('one') }],
      [
        'modules.write',
        [
          { path: 'a.tf', before: '# a\n', after: '# b\n' },
          { path: 'new/b.tf', before: null, after: large },
        ],
      ],
      ['inventory.write', { path: 'machines.csv', text: large, overwrite: true }],
      ['export.write', { text: text('one'), fingerprint, force: false }],
    ])
      expect(await ask(operation, input)).toEqual(refusal(cause));
    const asItSees = `/proc/${pid}/root${folder}`;
    await expect.poll(() => readdirSync(asItSees).sort()).toEqual(Object.keys(files).sort());
    expect(readFiles(asItSees)).toEqual(files);
  });
});

describe('two writers', () => {
  it('that start from one text do not both succeed', async () => {
    const folder = scratch({ 'patchwindow.json': text('one') });
    const names = ['a', 'b', 'c', 'd'];
    const windows = await Promise.all(names.map(() => hostOn(folder)));
    const replies = await Promise.all(
      windows.map((ask, index) => ask('project.save', { text: text(names[index]), replaces: text('one') })),
    );
    const saved = names.filter((_, index) => replies[index].output !== 'changed-outside');
    expect(saved).toHaveLength(1);
    expect(readFiles(folder)).toEqual({ 'patchwindow.json': text(saved[0]) });
  });

  it('take turns when one works on a folder inside the repository of the other', async () => {
    const folder = scratch({ '.git/HEAD': '', 'm/a.tf': 'old' });
    const stale = await Promise.all([
      writeUnlessChanged(folder, [{ path: 'm/a.tf', before: 'old', after: 'outer' }]),
      writeUnlessChanged(join(folder, 'm'), [{ path: 'a.tf', before: 'old', after: 'inner' }]),
    ]);
    expect(stale.flat()).toHaveLength(1);
  });

  it("keep each other's settings", async () => {
    const [home, folders] = [scratch(), [scratch(), scratch(), scratch()]];
    const windows = await Promise.all(folders.map((folder) => hostOn(folder, home)));
    await Promise.all([
      ...windows.map((ask) => ask('trust.set', true)),
      windows[0]('session.setTheme', 'dark'),
    ]);
    const { theme, trusted } = await readSettings(home);
    expect([theme, trusted.sort()]).toEqual(['dark', folders.sort()]);
  });
});

it('tells of a folder that has vanished, and saves into a new one if asked again', async () => {
  const folder = scratch({ 'patchwindow.json': text('one'), 'a.tf': 'old' });
  const ask = await hostOn(folder);
  rmSync(folder, { recursive: true });
  expect((await ask('project.save', { text: text('two'), replaces: text('one') })).output).toBe(
    'changed-outside',
  );
  expect((await ask('modules.write', [{ path: 'a.tf', before: 'old', after: 'new' }])).output).toBe(false);
  expect(existsSync(folder)).toBe(false);
  await ask('project.save', { text: text('two'), replaces: null });
  expect(readFiles(folder)).toEqual({ 'patchwindow.json': text('two') });
});

it.skipIf(isWindows)('keeps the mode of a file that it replaces', async () => {
  const folder = scratch({ 'a.tfvars': 'old' });
  chmodSync(join(folder, 'a.tfvars'), 0o600);
  await writeUnlessChanged(folder, [{ path: 'a.tfvars', before: 'old', after: 'new' }]);
  expect(statSync(join(folder, 'a.tfvars')).mode & 0o777).toBe(0o600);
});

it('refuses two new files whose paths differ only in letter case', async () => {
  const folder = scratch();
  const changes = ['Net/main.tf', 'net/main.tf'].map((path) => ({ path, before: null, after: path }));
  await expect(writeUnlessChanged(folder, changes)).rejects.toThrow(
    'Net/main.tf and net/main.tf differ only in letter case',
  );
  expect(readdirSync(folder)).toEqual([]);
});

it("neither offers nor removes another window's draft until that window has died", async () => {
  const [folder, home] = [scratch(), scratch()];
  const draft = { project: null, code: [{ path: 'a.tf', before: null, after: '' }], conflicts: [] };
  const other = await serverOn(folder, { PATCHWINDOW_HOME: home });
  const { output: name } = await other.ask('crashDrafts.write', { folder, page: crypto.randomUUID(), draft });
  const ask = await hostOn(folder, home);
  expect(await ask('crashDrafts.findLeft', [])).toEqual({ ok: true, output: null });
  await ask('crashDrafts.remove', name);
  await other.kill();
  expect((await ask('crashDrafts.findLeft', [])).output).toMatchObject({ name, draft });
  expect((await (await hostOn(scratch(), home))('crashDrafts.findLeft', [])).output).toBe(null);
  expect(await ask('crashDrafts.remove', '../settings.json')).toMatchObject({ ok: false });
});

const plan = { command: 'plan', root: '.', workspace: '', varFiles: [] };

it.each([
  ['terraform.run', plan],
  ['terraform.readSchema', { source: 'hashicorp/azurerm' }],
  ['terraform.fetchModule', { source: 'git::https://127.0.0.1/a.git' }],
  ['bicep.build', 'main.bicep'],
])('refuses %s unless this very folder is trusted', async (operation, input) => {
  const [parent, home] = [scratch({ 'inner/main.tf': '' }), scratch()];
  await (
    await hostOn(parent, home)
  )('trust.set', true);
  const ask = await hostOn(join(parent, 'inner'), home);
  expect(await ask(operation, input)).toEqual(refusal('not allowed to run'));
  await ask('trust.set', true);
  await ask('trust.set', false);
  expect(await ask(operation, input)).toEqual(refusal('not allowed to run'));
  expect(readFiles(parent)).toEqual({ 'inner/main.tf': '' });
});

describe.skipIf(process.platform !== 'linux')('when the app is killed', () => {
  // Interrupted, it prints more than a pipe holds, then unlocks. Its child ignores that, as a provider does.
  const program = `#!/bin/sh
PATH=/usr/bin:/bin:$PATH
trap 'seq 60000 && : > unlocked; exit 1' INT
sleep 60 &
echo $$ $! > pids
wait
`;
  const isRunning = (pid) => {
    try {
      return !readFileSync(`/proc/${pid}/stat`, 'utf8').includes(') Z ');
    } catch {
      return false;
    }
  };

  it.each([
    ['terraform', 'terraform.run', plan],
    ['bicep', 'bicep.build', 'main.bicep'],
  ])('%s is interrupted, and its children end', async (name, operation, input) => {
    const [folder, programs] = [scratch({ pids: '' }), scratch({ [name]: program })];
    chmodSync(join(programs, name), 0o755);
    const { ask, kill } = await serverOn(folder, { PATH: `${programs}:${process.env.PATH}` });
    await ask('trust.set', true);
    ask(operation, input).catch(() => undefined);
    const pids = () => readFileSync(join(folder, 'pids'), 'utf8').match(/\d+/g) ?? [];
    await expect.poll(() => pids().filter(isRunning), { timeout: 20_000 }).toHaveLength(2);
    await ask('trust.get');
    await kill();
    await expect.poll(() => pids().filter(isRunning), { timeout: 20_000 }).toEqual([]);
    expect(existsSync(join(folder, 'unlocked'))).toBe(true);
  });
});
