import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { subscriptionInput } from '../../shared/code/read/subscription';
import type { Root } from '../../shared/code/resource-instance';
import { existing, readText } from '../files/files';

/** From the working folder, as Terraform has it, or else from the source. */
export async function locateVarFile(path: string, base: string): Promise<string> {
  const place = existsSync(path) ? resolve(path) : resolve(base, path);
  existing(await readText(place, path), path);
  return place;
}

/** A misspelt `--var` would leave the default in force, and its dates would look right. */
export function undeclared(names: readonly string[], roots: readonly Root[]): string[] {
  return names.filter((name) => name !== subscriptionInput && !roots.some(({ takes }) => takes?.(name)));
}
