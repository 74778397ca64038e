import { mkdir } from 'node:fs/promises';
import { join, relative, resolve } from 'node:path';
import { commandLine, terraformEnvironment, terraformSteps } from '../../shared/api/terraform';
import type { TerraformDiagnostic, TerraformRequest, TerraformResult } from '../../shared/api/terraform';
import { resolveInside, withForwardSlashes } from '../files/confine';
import { findFolder } from '../files/folder';
import type { Tool } from './locate';
import { planOutcome, readablePlanLine, textDiagnostics, validateDiagnostics } from './output';
import { runProcess, type ProcessOutcome } from './process';
import { makeScratch, type Scratch } from './scratch';

export interface Runner {
  readonly tool: Tool;
  readonly home: string;
  readonly signal: AbortSignal;
  readonly onLine: (line: string) => void;
}

export interface Job extends Runner {
  readonly folder: string;
  readonly request: TerraformRequest;
}

function readStep(
  args: readonly string[],
  { stdout, stderr }: ProcessOutcome,
): Pick<TerraformResult, 'diagnostics' | 'changes'> {
  if (args[0] === 'plan') {
    const { diagnostics, changes } = planOutcome(stdout);
    return { diagnostics: [...diagnostics, ...textDiagnostics(stderr)], changes };
  }
  const unformatted = (args.includes('-check') ? stdout.filter(Boolean) : []).map(
    (file): TerraformDiagnostic => ({
      severity: 'warning',
      message: 'This file is not formatted.',
      file,
      line: null,
    }),
  );
  const reported = args[0] === 'validate' ? validateDiagnostics(stdout) : unformatted;
  return { diagnostics: [...reported, ...textDiagnostics(stderr)], changes: null };
}

export async function scratchEnvironment(
  dataFolder: string,
  home: string,
): Promise<Record<string, string | undefined>> {
  const cache = process.env['TF_PLUGIN_CACHE_DIR'] || join(home, 'provider-cache');
  await mkdir(cache, { recursive: true });
  return {
    TF_DATA_DIR: dataFolder,
    TF_WORKSPACE: undefined,
    // Without these, every validate would download azurerm again. The lock file in question is thrown away.
    TF_PLUGIN_CACHE_DIR: cache,
    TF_PLUGIN_CACHE_MAY_BREAK_DEPENDENCY_LOCK_FILE: '1',
  };
}

async function runSteps(job: Job, root: string, scratch: Scratch | null): Promise<TerraformResult> {
  const { tool, folder, request, signal, onLine } = job;
  const cwd = scratch?.root ?? root;
  const env = scratch
    ? await scratchEnvironment(scratch.dataFolder, job.home)
    : terraformEnvironment(request);
  const inFolder = (file: string): string => {
    const path = resolve(cwd, file);
    return withForwardSlashes(relative(folder, scratch?.original(path) ?? path));
  };
  let result: TerraformResult = { outcome: 'succeeded', diagnostics: [], changes: null };
  for (const args of terraformSteps(request)) {
    onLine(`$ ${commandLine(tool.name, args, request)}`);
    const show = (line: string): void => {
      if (args[0] !== 'validate') onLine(args[0] === 'plan' ? readablePlanLine(line) : line);
    };
    const step = await runProcess({ path: tool.path, args, cwd, env, signal, onLine: show });
    if (signal.aborted) return { outcome: 'cancelled', diagnostics: [], changes: null };
    const { diagnostics, changes } = readStep(args, step);
    const placed = diagnostics.map((each) => ({ ...each, file: each.file && inFolder(each.file) }));
    if (args[0] === 'validate') {
      for (const { severity, message } of placed) onLine(`${severity}: ${message}`);
      if (step.succeeded) onLine('The configuration is valid.');
    }
    result = { outcome: step.succeeded ? 'succeeded' : 'failed', diagnostics: placed, changes };
    if (!step.succeeded) break;
  }
  return result;
}

/** Validate runs on a scratch copy, which leaves the user's .terraform folder and lock file alone. */
export async function runTerraform(job: Job): Promise<TerraformResult> {
  const { folder, request } = job;
  const root = await findFolder(await resolveInside(folder, request.root));
  // Terraform gets the names as they were shown, so they must hold from the root's real place.
  for (const arg of terraformSteps(request).flat()) {
    if (arg.startsWith('-var-file='))
      await resolveInside(folder, resolve(root, arg.slice('-var-file='.length)));
  }
  const scratch = request.command === 'validate' ? await makeScratch(folder, root) : null;
  try {
    return await runSteps(job, root, scratch);
  } finally {
    await scratch?.remove();
  }
}
