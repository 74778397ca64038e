import { basename, isAbsolute, posix } from 'node:path';
import { glob } from 'tinyglobby';
import type { TerraformSurvey } from '../../shared/api/terraform';
import { unique } from '../../shared/support/collections';
import { locateProgram } from '../files/programs';

export type Tool = NonNullable<TerraformSurvey['tool']>;

/** The setting if there is one, else terraform or tofu on PATH. No other program is ever accepted. */
export async function locateTool(setting: string): Promise<Tool | null> {
  for (const candidate of setting ? [setting] : ['terraform', 'tofu']) {
    const name = basename(candidate)
      .toLowerCase()
      .replace(/\.exe$/, '');
    if (name !== 'terraform' && name !== 'tofu') continue;
    if (candidate !== basename(candidate) && !isAbsolute(candidate)) continue;
    const path = await locateProgram(candidate);
    if (path) return { name, path };
  }
  return null;
}

/** The folders that hold Terraform code, less the exported modules, and the variable files. */
export async function findTerraformFiles(
  folder: string,
): Promise<Pick<TerraformSurvey, 'roots' | 'varFiles'>> {
  const files = await glob(['**/*.{tf,tf.json,tfvars,tfvars.json}'], {
    cwd: folder,
    deep: 6,
    followSymbolicLinks: false,
    ignore: ['**/node_modules/**', '**/terraform-*-patchwindow-*/**'],
  });
  const isVarFile = (file: string): boolean => /\.tfvars(\.json)?$/.test(file);
  return {
    roots: unique(files.filter((file) => !isVarFile(file)).map((file) => posix.dirname(file))).sort(),
    varFiles: files.filter(isVarFile).sort(),
  };
}
