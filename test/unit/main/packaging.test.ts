import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { launcherFor } from '../../../main/desktop/launcher';
import { scratch } from '../../support/scratch';

const config = parse(readFileSync('electron-builder.yml', 'utf8'));

it('states the oldest macOS that this Electron runs on', () => {
  const [, name] = /macOS \((\w+) and up\)/.exec(readFileSync('node_modules/electron/README.md', 'utf8'));
  expect(config.mac.minimumSystemVersion).toBe({ Ventura: '13.0', Sonoma: '14.0', Sequoia: '15.0' }[name]);
});

it('has what a deb needs', () => {
  expect(config.extraMetadata.homepage).toMatch(/^https:\/\//);
  expect(config.linux.maintainer).toMatch(/\w/);
});

it.skipIf(process.platform === 'win32')(
  'writes a command that passes on its arguments, whatever the path',
  () => {
    const folder = scratch();
    const program = join(folder, "it's $an app");
    writeFileSync(program, '#!/bin/sh\nprintf "%s\\n" "$ELECTRON_RUN_AS_NODE" "$@"\n', { mode: 0o755 });
    const { text } = launcherFor(program, '/a b/cli.cjs', { platform: 'darwin', home: folder, env: {} });
    expect(String(execFileSync('sh', ['-c', text, 'patchwindow', 'set', 'x y']))).toBe(
      '1\n/a b/cli.cjs\nset\nx y\n',
    );
  },
);

it("keeps a Windows user's name out of the batch file", () => {
  const local = String.raw`C:\Users\Jörg\AppData\Local`;
  const { text, folders } = launcherFor(String.raw`${local}\Programs\P.exe`, String.raw`D:\100%\cli.cjs`, {
    platform: 'win32',
    home: '',
    env: { LOCALAPPDATA: local },
  });
  expect(text).toContain(String.raw`"%LOCALAPPDATA%\Programs\P.exe" "D:\100%%\cli.cjs" %*`);
  expect(folders).toEqual([String.raw`${local}\Microsoft\WindowsApps`]);
});
