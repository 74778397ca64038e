import { UserError } from '../../shared/support/user-error';
import { resolveInside } from '../files/confine';
import { locateProgram } from '../files/programs';
import { runProcess } from '../terraform/process';

export function locateBicep(): Promise<string | null> {
  return locateProgram('bicep');
}

/** The template that a Bicep file builds to. Modules are never downloaded, and nothing is written. */
export async function buildBicep(
  tool: string,
  folder: string,
  path: string,
  signal?: AbortSignal,
): Promise<string> {
  const { succeeded, stdout, stderr } = await runProcess({
    path: tool,
    // An absolute path cannot be taken for an option.
    args: ['build', '--no-restore', '--stdout', await resolveInside(folder, path)],
    cwd: folder,
    env: {},
    signal: signal ?? new AbortController().signal,
    onLine: () => undefined,
  });
  if (succeeded) return `${stdout.join('\n')}\n`;
  if (signal?.aborted) throw new UserError(`The build of ${path} was cancelled.`);
  const errors = stderr.filter((line) => line.includes(' : Error '));
  const cause = (errors.length > 0 ? errors : stderr).slice(0, 5).join('\n');
  throw new UserError(`Bicep could not build ${path}.\n${cause}`.trim());
}
