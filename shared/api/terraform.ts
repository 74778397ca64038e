import { z } from 'zod';
import { assertNever } from '../support/assert-never';
import { inShell } from '../support/words';

/** There is no apply, here or anywhere else. */
const terraformCommands = ['fmt-check', 'fmt', 'init', 'validate', 'plan'] as const;
export type TerraformCommand = (typeof terraformCommands)[number];

export const terraformRequest = z.strictObject({
  command: z.enum(terraformCommands),
  /** Relative to the open folder. */
  root: z.string(),
  workspace: z.string().regex(/^[\w.-]*$/, 'A workspace name has only letters, digits, _, . and -.'),
  /** Relative to the open folder. */
  varFiles: z.array(z.string()),
});
export type TerraformRequest = z.infer<typeof terraformRequest>;

export const terraformResult = z.object({
  outcome: z.enum(['succeeded', 'failed', 'cancelled']),
  diagnostics: z.array(
    z.object({
      severity: z.enum(['error', 'warning']),
      message: z.string(),
      /** Relative to the open folder. */
      file: z.string().nullable(),
      line: z.number().nullable(),
    }),
  ),
  changes: z.object({ add: z.number(), change: z.number(), destroy: z.number() }).nullable(),
});
export type TerraformResult = z.infer<typeof terraformResult>;
export type TerraformDiagnostic = TerraformResult['diagnostics'][number];

export const terraformSurvey = z.object({
  tool: z.object({ name: z.enum(['terraform', 'tofu']), path: z.string() }).nullable(),
  setting: z.string(),
  roots: z.array(z.string()),
  varFiles: z.array(z.string()),
});
export type TerraformSurvey = z.infer<typeof terraformSurvey>;

function fromRoot(root: string, file: string): string {
  const folders = root.split('/').filter((folder) => folder !== '.' && folder !== '');
  const parts = file.split('/');
  const shared = folders.findIndex((folder, depth) => folder !== parts[depth]);
  const depth = shared < 0 ? folders.length : shared;
  return [...folders.slice(depth).map(() => '..'), ...parts.slice(depth)].join('/');
}

/** The arguments of each process that a request runs. The page shows them from here, so it shows what runs. */
export function terraformSteps({ command, root, varFiles }: TerraformRequest): string[][] {
  switch (command) {
    case 'fmt-check':
      return [['fmt', '-check', '-recursive', '-no-color']];
    case 'fmt':
      return [['fmt', '-recursive', '-no-color']];
    case 'init':
      return [['init', '-input=false', '-no-color']];
    case 'validate':
      return [
        ['init', '-backend=false', '-input=false', '-no-color'],
        ['validate', '-json'],
      ];
    case 'plan':
      return [
        ['plan', '-input=false', '-json', ...varFiles.map((file) => `-var-file=${fromRoot(root, file)}`)],
      ];
    default:
      return assertNever(command);
  }
}

export function terraformEnvironment({ command, workspace }: TerraformRequest): Record<string, string> {
  return command === 'plan' && workspace ? { TF_WORKSPACE: workspace } : {};
}

/** A step as it would be typed into a POSIX shell. It is only shown: no shell ever runs. */
export function commandLine(tool: string, args: readonly string[], request: TerraformRequest): string {
  const settings = Object.entries(terraformEnvironment(request)).map(([name, value]) => `${name}=${value}`);
  const words = args.map((word) => (/^[\w./=-]+$/.test(word) ? word : inShell(word)));
  return [...settings, tool, ...words].join(' ');
}
