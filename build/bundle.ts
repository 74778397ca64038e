// Builds the page, the Electron processes and the command line into dist/.
import { spawnSync } from 'node:child_process';
import { chmod, cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import react from '@vitejs/plugin-react';
import { build, type Rolldown } from 'vite';
import { noncePlaceholder } from '../main/host/page';
import { licenceListFor, writeNotices } from './notices';

const common = { configFile: false, logLevel: 'warn' } as const;

// The targets are those of the oldest Electron that the tests run in.
function bundlePage(): Promise<unknown> {
  return build({
    ...common,
    root: 'renderer',
    plugins: [react()],
    html: { cspNonce: noncePlaceholder },
    build: {
      outDir: resolve('dist/page'),
      target: 'chrome114',
      emptyOutDir: true,
      license: licenceListFor('page'),
      chunkSizeWarningLimit: 4000,
    },
  });
}

/** CommonJS with its dependencies inside. It is one file by default, which is all that a sandboxed preload can load. */
function bundleScript(entry: string, output: string, options: Rolldown.OutputOptions = {}): Promise<unknown> {
  return build({
    ...common,
    ssr: { noExternal: true },
    build: {
      ssr: entry,
      outDir: 'dist',
      emptyOutDir: false,
      license: licenceListFor(output),
      target: 'node18',
      rolldownOptions: {
        external: ['electron'],
        output: { format: 'cjs', entryFileNames: output, codeSplitting: false, ...options },
      },
    },
  });
}

/** `check` of an exported project is the commonest command in a pipeline, and shares most of its code with the others. */
async function saveBytecode(): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'patchwindow-build-'));
  const run = (...args: readonly string[]): void => {
    const { status, stderr } = spawnSync(process.execPath, [...args, folder, '--now', '2027-01-01T00:00Z']);
    if (status !== 0 && status !== 1)
      throw new Error(`The built command line failed on the example.\n${String(stderr)}`);
  };
  try {
    await cp('examples/contoso', folder, { recursive: true });
    run('dist/cli/patchwindow.cjs', 'export');
    run('--import', 'tsx', 'build/warm-cli.ts', 'check');
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

await rm('dist', { recursive: true, force: true });
await Promise.all([
  bundlePage(),
  bundleScript('main/desktop/main.ts', 'desktop/main.cjs', {
    // The window opens only once this has been read, so the rest of the code waits until it is needed.
    codeSplitting: true,
    chunkFileNames: 'desktop/[name]-[hash].cjs',
    minify: true,
  }),
  bundleScript('main/host/export-thread.ts', 'desktop/export-thread.cjs', { minify: true }),
  bundleScript('main/desktop/preload.ts', 'desktop/preload.cjs'),
  bundleScript('main/cli/launch.ts', 'cli/patchwindow.cjs', { postBanner: '#!/usr/bin/env node' }),
  bundleScript('main/cli/main.ts', 'cli/main.cjs', {
    // A script that comes from bytecode cannot call import().
    dynamicImportInCjs: false,
    // Reading its own code is most of what a short command does, so each loads only its parts, and small.
    codeSplitting: true,
    chunkFileNames: 'cli/[name].cjs',
    minify: true,
  }),
]);
await Promise.all([writeNotices(), saveBytecode()]);
await chmod('dist/cli/patchwindow.cjs', 0o755);
