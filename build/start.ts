// `npm start [DIR]`: the designer in a window or, where there can be none, in a browser.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';

const downloadLimitMs = 180_000;
const failedStartMs = 10_000;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { 'no-browser': { type: 'boolean' } },
});
const [folder] = positionals;
// npm runs scripts in the checkout, but a relative folder is meant from where the user stands.
const target = folder ? resolve(process.env['INIT_CWD'] ?? '.', folder) : '--example';
const hasDisplay =
  process.platform !== 'linux' || Boolean(process.env['DISPLAY'] || process.env['WAYLAND_DISPLAY']);

/** Asking the electron package for its binary downloads it on first use, so that is done apart and quietly. */
function findElectron(): string | null {
  const { stdout } = spawnSync(process.execPath, ['--print', 'require("electron")'], {
    encoding: 'utf8',
    timeout: downloadLimitMs,
  });
  const path = stdout.trim().split('\n').at(-1);
  return path && existsSync(path) ? path : null;
}

async function run(program: string, args: readonly string[]): Promise<number> {
  const child = spawn(program, args, {
    stdio: 'inherit',
    env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined },
  });
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => child.kill(signal));
  await once(child, 'exit');
  return child.killed ? 0 : (child.exitCode ?? 1);
}

/** The reason that there is no window, or null once the user has closed it. */
async function tryWindow(): Promise<string | null> {
  if (!hasDisplay) return 'There is no display';
  const electron = findElectron();
  if (!electron) return "Electron's binary could not be downloaded";
  const started = Date.now();
  // Chromium refuses to run as root with its sandbox on.
  const status = await run(electron, [
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    '.',
    target,
  ]).catch(() => 1);
  if (status !== 0 && Date.now() - started < failedStartMs) return 'Electron would not start';
  process.exitCode = status;
  return null;
}

const reason = await tryWindow();
if (reason) {
  console.log(`${reason}, so the designer is served on loopback instead.`);
  process.exitCode = await run(process.execPath, [
    'dist/cli/patchwindow.cjs',
    'open',
    target,
    ...(hasDisplay && !values['no-browser'] ? [] : ['--no-browser']),
  ]);
}
