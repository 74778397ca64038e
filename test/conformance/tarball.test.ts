import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import manifest from '../../package.json';
import { makeFolder, readFiles, removeFolder, writeFiles } from '../support/folders';

const folder = makeFolder({
  'user/package.json': '{}',
  'user/infra/patchwindow.json': readFileSync('test/fixtures/small-project.json'),
});
const [source, user] = [join(folder, 'source'), join(folder, 'user')];
const installed = join(user, 'node_modules/patchwindow');

// With an empty cache and no network, any dependency would fail the install.
const npm = (cwd, line) =>
  execSync(`npm --offline --cache ../cache --no-update-notifier ${line}`, {
    cwd,
    encoding: 'utf8',
    stdio: 'pipe',
  });

beforeAll(() => {
  // A copy without its scripts, because packing would build again under the other tests.
  for (const name of ['dist', 'docs', 'examples', 'main', 'LICENSE', 'README.md', '.gitignore'])
    cpSync(name, join(source, name), { recursive: true });
  writeFiles(source, { 'package.json': JSON.stringify({ ...manifest, scripts: {} }) });
  npm(source, 'pack');
  npm(user, `install --no-audit ../source/patchwindow-${manifest.version}.tgz`);
});
afterAll(() => removeFolder(folder));

it('holds the bundles and their papers, and brings no other package', () => {
  const paths = Object.keys(readFiles(installed));
  const isBundle = (path) =>
    /^dist\/((cli|desktop)\/.+\.c?js|cli\/.+\.v8|page\/assets\/.+\.(js|css|svg))$/.test(path);
  expect(paths).toContain(manifest.main);
  expect(paths.filter((path) => !isBundle(path)).sort()).toEqual([
    'LICENSE',
    'README.md',
    'dist/page/index.html',
    'dist/page/notices.txt',
    'docs/patchwindow.schema.json',
    'package.json',
  ]);
  expect(readdirSync(join(user, 'node_modules')).filter((name) => name[0] !== '.')).toEqual(['patchwindow']);
});

it('starts its page without the evaluator, which one stray import would bring back', () => {
  const page = readFiles(join(installed, 'dist/page'));
  const holders = Object.keys(page).filter((path) => page[path].includes('error parsing regexp'));
  expect(holders).not.toEqual([]);
  expect(holders.filter((path) => page['index.html'].includes(path))).toEqual([]);
});

it('has notices for the data and for the libraries of each bundle, and none for the tools', () => {
  const notices = readFileSync(join(installed, 'dist/page/notices.txt'), 'utf8');
  for (const expected of [
    /^IANA Time Zone Database \d{4}[a-z] /m,
    /UNICODE LICENSE V3/,
    /bicep-types-az \(MIT\)\s+MIT License\s+Copyright \(c\) Microsoft/,
    /provider azurerm \d/,
    /^ical\.js \S+ \(MPL-2\.0\)\s+It is bundled unmodified/m,
    /^react-dom \S+ \(MIT\)\s+MIT License\s+Copyright/m,
    /^commander \d/m,
  ])
    expect(notices).toMatch(expected);
  expect(notices).not.toMatch(/^(vitest|typescript|rrule-temporal) \d/m);
});

it('checks a project', () => {
  expect(npm(user, 'exec --no -- patchwindow check infra --now 2027-01-01T00:00:00Z')).toBe('No problems.\n');
});

it('serves the designer, and previews an export', async () => {
  const server = spawn(
    process.execPath,
    [join(installed, manifest.bin.patchwindow), 'open', '--no-browser'],
    {
      cwd: join(user, 'infra'),
      env: { ...process.env, PATCHWINDOW_HOME: join(folder, 'home') },
    },
  );
  const exited = once(server, 'exit');
  onTestFinished(async () => {
    server.kill();
    await exited;
  });
  const [url] = await Promise.race([once(createInterface(server.stdout), 'line'), exited]);
  const page = await (await fetch(url)).text();
  const script = await fetch(new URL(/<script[^>]* src="([^"]+)"/.exec(page)[1], url));
  expect(script.headers.get('content-type')).toContain('javascript');
  expect(await script.text()).toContain('Patch Tuesday');
  const input = { text: readFileSync(join(user, 'infra/patchwindow.json'), 'utf8'), id: 'a' };
  const body = JSON.stringify({ operation: 'export.preview', input });
  const { origin, search } = new URL(url);
  const preview = await fetch(`${origin}/api${search}`, { method: 'POST', headers: { origin }, body });
  expect(await preview.json()).toMatchObject({ ok: true });
});
