import { realpath } from 'node:fs/promises';
import { relative } from 'node:path';
import { z } from 'zod';
import { isBicepParameters } from '../../shared/code/read/arm/file-kinds';
import type { BicepOutcome } from '../../shared/code/read/bicep/outcome';
import { UserError } from '../../shared/support/user-error';
import { resolveInside, withForwardSlashes } from '../files/confine';
import { locateProgram } from '../files/programs';
import { runProcess } from '../terraform/process';

export function locateBicep(): Promise<string | null> {
  return locateProgram('bicep');
}

const errorLine = /^(.+)\((\d+),(\d+)\) : Error ([\w-]+): (.*?)(?: \[https:\S+\])?$/;

const notRestored = 'BCP190';

/** These say nothing against the code: an environment variable that only the pipeline has, and what follows another error. */
const excusable = /^BCP(427|062|104) |^BCP338 .*Environment variable/;

/** Bicep says these of each use of a type, a function or a value that is imported from a module which it lacks. */
const afterLostImport = /^BCP(059|063|258|286|287)$/;

const builtParameters = z.object({ parametersJson: z.string(), templateJson: z.string().nullish() });

/** Builds a `.bicep` or `.bicepparam` file. Modules are never downloaded, and nothing is written. */
export async function buildBicep(folder: string, path: string): Promise<BicepOutcome> {
  // An absolute path cannot be taken for an option.
  const file = await resolveInside(folder, path);
  const tool = await locateBicep();
  if (!tool)
    throw new UserError(
      'Bicep is not installed, or not on PATH. The Azure CLI keeps its copy in .azure/bin in your home folder.',
    );
  const { succeeded, stdout, stderr } = await runProcess({
    path: tool,
    args: [isBicepParameters(path) ? 'build-params' : 'build', '--no-restore', '--stdout', file],
    cwd: folder,
    env: {},
    signal: new AbortController().signal,
    onLine: () => undefined,
  });
  const output = stdout.join('\n');
  if (succeeded && !isBicepParameters(path)) return { errors: [], template: output, parameters: null };
  if (succeeded) {
    const { parametersJson, templateJson } = builtParameters.parse(JSON.parse(output));
    return { errors: [], template: templateJson ?? null, parameters: parametersJson };
  }
  const top = await realpath(folder);
  const found = stderr.map((line) => errorLine.exec(line)).filter((match) => match !== null);
  const lacksModule = found.some(([, , , , code]) => code === notRestored);
  const errors = found
    .filter(([, , , , code, cause]) => code !== notRestored && !excusable.test(`${code} ${cause}`))
    .filter(([, , , , code = '']) => !(lacksModule && afterLostImport.test(code)))
    .map(([, where = '', line, column, code, cause = '']) => ({
      message: `Bicep cannot build this (${code}). ${cause.replaceAll(top, '.')}`,
      place: { file: withForwardSlashes(relative(top, where)), line: Number(line), column: Number(column) },
    }));
  if (found.length === 0) {
    const message = `Bicep could not build ${path}. ${stderr.slice(0, 5).join(' ')}`.trim();
    errors.push({ message, place: { file: path, line: 1, column: 1 } });
  }
  return { errors: errors.slice(0, 5), template: null, parameters: null };
}
