import { symlinkSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { serveDesigner } from '../../../main/browser/server';
import { Host } from '../../../main/host/host';
import { readFiles, writeFiles } from '../../support/folders';
import { project, schedule } from '../../support/projects';
import { scratch } from '../../support/scratch';

const text = (changes) => JSON.stringify(project([schedule()], changes));
const refusal = (message) => ({ ok: false, message: expect.stringContaining(message) });

async function hostOn(folder) {
  const host = new Host({ home: scratch(), fixedNow: null, desktop: null, emit: () => undefined });
  await host.openFolder(folder);
  await host.handle({ operation: 'trust.set', input: true });
  onTestFinished(() => host.close());
  return (operation, input = null) => host.handle({ operation, input });
}

describe('the host', () => {
  it.each([
    ['constructor', null, 'Unknown operation'],
    ['project.save', { text: 1, replaces: null }, 'expected string'],
    ['project.save', { text: '{}', replaces: null }, 'formatVersion is missing'],
    ['terraform.run', { command: 'apply', root: '.', workspace: '', varFiles: [] }, 'command'],
    ['terraform.setPath', process.execPath, 'not a terraform or tofu program'],
    ['folder.openRecent', '/', 'not a recent folder'],
    ['folder.openExample', null, 'patchwindow open'],
    ['modules.write', [{ path: '../main.tf', before: null, after: '' }], 'Only Terraform files'],
    ['modules.write', [{ path: '.git/hooks/a.tf', before: null, after: '' }], 'Only Terraform files'],
    ['modules.write', [{ path: 'run.sh', before: null, after: '' }], 'Only Terraform files'],
    ['modules.write', [{ path: 'link/main.tf', before: null, after: '' }], 'leads outside'],
    ['modules.write', [{ path: 'new.json', before: null, after: '' }], 'Only Terraform files'],
    ['bicep.build', 'link/main.bicep', 'leads outside'],
    ['modules.readTypes', 'link/types.json', 'leads outside'],
    ['export.preview', { text: '{}', id: 'a' }, 'formatVersion is missing'],
    ['modules.readAtTag', '--all', 'no tag'],
    ['terraform.readSchema', { source: '../azurerm' }, 'hashicorp/azurerm'],
    ['terraform.fetchModule', { source: '../beside' }, 'Give a Git address'],
    ['terraform.fetchModule', { source: 'git::file:///beside?ref=v1.0.0' }, 'Give a Git address'],
    ['export.preview', { text: text({ export: { out: '../out' } }), id: 'a' }, 'leads outside'],
    ['export.preview', { text: text({ export: { out: 'link/out' } }), id: 'a' }, 'leads outside'],
  ])('refuses %s with %j', async (operation, input, message) => {
    const folder = scratch();
    symlinkSync(scratch(), join(folder, 'link'), 'junction');
    expect(await (await hostOn(folder))(operation, input)).toMatchObject(refusal(message));
  });

  it('gives the place of a fault apart from its reason', async () => {
    const ask = await hostOn(scratch());
    expect(await ask('project.save', { text: '{\n  "name": }', replaces: null })).toEqual({
      ok: false,
      message: 'a value is missing.',
      place: { file: 'patchwindow.json', line: 2, column: 11 },
    });
  });

  it('gives a stamp that follows a file of the folder, and says nothing of one outside it', async () => {
    const [folder, outside] = [scratch({ 'vms.csv': 'a' }), scratch({ 'vms.csv': 'a' })];
    symlinkSync(outside, join(folder, 'link'), 'junction');
    const ask = await hostOn(folder);
    const stamps = async () => (await ask('folder.stamps', ['vms.csv', 'link/vms.csv'])).output;
    const [first] = await stamps();
    expect(await stamps()).toEqual([first, '']);
    writeFiles(folder, { 'vms.csv': 'ab' });
    expect((await stamps())[0]).not.toBe(first);
  });

  it('ends the preview that is cancelled, and no other', async () => {
    const ask = await hostOn(scratch());
    const [first, second] = ['a', 'b'].map((id) => ask('export.preview', { text: text(), id }));
    await ask('export.cancel', 'a');
    expect([(await first).ok, (await second).ok]).toEqual([false, true]);
  });

  it('reads modules once, through links that stay inside, and names what it cannot read', async () => {
    const folder = scratch({
      'shared.tf': '# A\n',
      'a/bad.tf': Buffer.from([0xff, 0xfe, 0x23, 0]),
      '.terraform/x/main.tf': '',
    });
    symlinkSync('../shared.tf', join(folder, 'a/linked.tf'));
    symlinkSync(join(scratch({ 'secret.tf': '# B\n' }), 'secret.tf'), join(folder, 'a/outside.tf'));
    const ask = await hostOn(folder);
    const { output } = await ask('modules.read', { stamp: null, alsoWanted: [] });
    expect(Object.fromEntries(output.files)).toEqual({ 'shared.tf': '# A\n', 'a/linked.tf': '# A\n' });
    expect(Object.fromEntries(output.unreadable)).toEqual({
      'a/bad.tf': expect.stringContaining('not UTF-8'),
      'a/outside.tf': expect.stringContaining('leads outside'),
    });
    expect(await ask('modules.read', { stamp: output.stamp, alsoWanted: [] })).toEqual({
      ok: true,
      output: null,
    });
    const both = ['shared.tf', 'a/linked.tf'].map((path) => ({
      path,
      before: '# A\n',
      after: `# ${path}\n`,
    }));
    expect(await ask('modules.write', both)).toEqual(refusal('are one file'));
  });

  it('writes no module file if any has changed on disk', async () => {
    const folder = scratch({ 'a.tf': '# A\n', 'b.tf': '# Theirs\n' });
    const changes = ['a.tf', 'b.tf'].map((path) => ({ path, before: '# A\n', after: '# Mine\n' }));
    expect(await (await hostOn(folder))('modules.write', changes)).toEqual({ ok: true, output: false });
    expect(readFiles(folder)).toEqual({ 'a.tf': '# A\n', 'b.tf': '# Theirs\n' });
  });

  it('saves only over the text that the editor started from', async () => {
    const folder = scratch({ 'patchwindow.json': text({ name: 'theirs' }) });
    const ask = await hostOn(folder);
    expect(await ask('project.save', { text: text({ name: 'mine' }), replaces: text() })).toEqual({
      ok: true,
      output: 'changed-outside',
    });
    expect(readFiles(folder)).toEqual({ 'patchwindow.json': text({ name: 'theirs' }) });
    expect(
      await ask('project.save', { text: text({ name: 'mine' }), replaces: text({ name: 'theirs' }) }),
    ).toEqual({ ok: true, output: 'saved' });
    expect(readFiles(folder)).toEqual({ 'patchwindow.json': text({ name: 'mine' }) });
  });

  it('writes only the export that was shown, even when forced', async () => {
    const folder = scratch();
    const ask = await hostOn(folder);
    const { fingerprint } = (await ask('export.preview', { text: text(), id: 'a' })).output;
    writeFiles(folder, { 'terraform/main.tf': '# mine' });
    expect(await ask('export.write', { text: text(), fingerprint, force: true })).toEqual(
      refusal('changed since the diff'),
    );
    const shown = (await ask('export.preview', { text: text(), id: 'a' })).output;
    expect(await ask('export.write', { text: text(), fingerprint: shown.fingerprint, force: false })).toEqual(
      refusal('edited by hand'),
    );
    expect(readFiles(folder)).toEqual({ 'terraform/main.tf': '# mine' });
  });
});

describe('the loopback server', () => {
  const operation = '{ "operation": "session.get", "input": null }';

  async function statusOf(method, path, headers = {}, body = method === 'POST' ? operation : undefined) {
    const designer = await serveDesigner({
      folder: scratch(),
      home: scratch(),
      pageFolder: scratch({ 'index.html': '<p>', 'assets/page.js': '' }),
      port: 0,
      fixedNow: null,
    });
    onTestFinished(designer.close);
    const { hostname, port, search } = new URL(designer.url);
    expect(hostname).toBe('127.0.0.1');
    return new Promise((resolve) => {
      const options = { hostname, port, method, headers, path: path.replace('?TOKEN', search) };
      request(options, (response) => resolve(response.destroy().statusCode)).end(body);
    });
  }

  it.each([
    ['GET', '/', 200, 403],
    ['POST', '/api', 200, 403],
    ['GET', '/events', 200, 403],
    ['GET', '/other', 404, 403],
    ['GET', '/assets/page.js', 200, 200],
    ['GET', '/assets/..%2Findex.html', 404, 404],
    ['POST', '/assets/../api', 200, 403],
  ])('answers %s %s only for its own page', async (method, path, withToken, without) => {
    expect(await statusOf(method, `${path}?TOKEN`)).toBe(withToken);
    for (const query of ['', '?token=x']) expect(await statusOf(method, path + query)).toBe(without);
    for (const headers of [
      { host: 'other.example' },
      { origin: 'https://other.example' },
      { origin: 'null' },
    ])
      expect(await statusOf(method, `${path}?TOKEN`, headers)).toBe(403);
  });

  it.each([
    ['too large', { 'content-length': 2 ** 30 }, operation, 413],
    ['of no stated length', { 'transfer-encoding': 'chunked' }, operation, 413],
    ['no JSON', {}, '{', 400],
  ])('refuses a body that is %s', async (_, headers, body, status) =>
    expect(await statusOf('POST', '/api?TOKEN', headers, body)).toBe(status),
  );
});
