import { mkdtemp, readFile, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, relative, resolve } from 'node:path';
import type { Input, Output } from '../../shared/api/operations';
import { isHclCode } from '../../shared/modules/tree/file-names';
import { UserError } from '../../shared/support/user-error';
import { attributes, block, type Item } from '../../shared/syntax/hcl/nodes';
import { parseHcl } from '../../shared/syntax/hcl/parse';
import { printHcl } from '../../shared/syntax/hcl/print';
import { argumentOf, blocksOf, plainText } from '../../shared/syntax/hcl/query';
import { withForwardSlashes } from '../files/confine';
import { readModuleSource } from '../files/module-source';
import { textDiagnostics } from './output';
import { runProcess } from './process';
import { scratchEnvironment, type Runner } from './run';

type Run = (...args: readonly string[]) => Promise<string>;

/** Terraform works in an empty folder with this one block, so the user's repository is never touched. */
async function inScratch<T>(
  { tool, home, signal, onLine }: Runner,
  code: Item,
  work: (run: Run, folder: string) => Promise<T>,
): Promise<T> {
  const cwd = await realpath(await mkdtemp(join(tmpdir(), 'patchwindow-fetch-')));
  try {
    await writeFile(join(cwd, 'main.tf'), printHcl([code]));
    const env = { ...(await scratchEnvironment(join(cwd, '.terraform'), home)), GIT_TERMINAL_PROMPT: '0' };
    const run: Run = async (...args) => {
      const { succeeded, stdout, stderr } = await runProcess({
        path: tool.path,
        args,
        cwd,
        env,
        signal,
        onLine,
      });
      if (succeeded) return stdout.join('\n');
      const cause = textDiagnostics(stderr)[0]?.message ?? stderr.join(' ');
      throw new UserError(signal.aborted ? 'Cancelled.' : `${tool.name} ${args[0]} failed. ${cause}`);
    };
    return await work(run, cwd);
  } finally {
    await rm(cwd, { recursive: true, force: true, maxRetries: 5 });
  }
}

export function fetchProviderSchema(
  runner: Runner,
  wanted: Input<'terraform.readSchema'>,
): Promise<Output<'terraform.readSchema'>> {
  const code = block('terraform', [], block('required_providers', [], attributes({ wanted })));
  return inScratch({ ...runner, onLine: () => undefined }, code, async (run, folder) => {
    await run('init', '-backend=false', '-input=false', '-no-color');
    const [locked] = blocksOf(
      parseHcl(await readFile(join(folder, '.terraform.lock.hcl'), 'utf8')),
      'provider',
    );
    const version = plainText(argumentOf(locked, 'version'))?.replace(/[-+].*/, '') ?? '0.0.0';
    return { version, json: await run('providers', 'schema', '-json') };
  });
}

export function fetchModule(
  runner: Runner,
  address: Input<'terraform.fetchModule'>,
): Promise<Output<'terraform.fetchModule'>> {
  const lines: string[] = [];
  return inScratch(
    { ...runner, onLine: (line) => lines.push(line) },
    block('module', ['wanted'], attributes(address)),
    async (run, folder) => {
      // Newer releases also fail for the inputs that this call lacks. By then they have said where the download is.
      const failure: unknown = await run('get', '-no-color').then(
        () => null,
        (error: unknown) => error,
      );
      const place = /^- wanted in (.+)$/m.exec(lines.join('\n'))?.[1];
      if (!place || runner.signal.aborted)
        throw failure ?? new UserError(`${address.source} holds no module.`);
      const [top, own] = [join(folder, '.terraform', 'modules', 'wanted'), resolve(folder, place)];
      const { files } = await readModuleSource(top);
      return {
        folder: withForwardSlashes(relative(top, own)) || '.',
        files: [...files].filter(([path]) => isHclCode(path)),
      };
    },
  );
}
