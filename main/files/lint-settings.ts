import { join, relative, resolve } from 'node:path';
import { readTypeTable, type TypeTable } from '../../shared/modules/azapi/type-table';
import type { LintOptions } from '../../shared/modules/lint/lint';
import { lintSettingsName, parseLintSettings } from '../../shared/modules/lint/settings';
import { foldersUpToTop, topOf } from './allowed-folders';
import { resolveInside } from './confine';
import { existing, readText } from './files';

export async function readTypesFile(path: string, label: string): Promise<TypeTable> {
  const text = existing(await readText(path, label), label);
  return readTypeTable(text, label);
}

/** From the nearest settings file. With none, every rule is on. */
export async function readLintOptions(start: string): Promise<LintOptions> {
  for (const folder of foldersUpToTop(resolve(start))) {
    const path = join(folder, lintSettingsName);
    const label = relative('.', path);
    const text = await readText(await resolveInside(topOf(resolve(start)), path), label);
    if (text === null) continue;
    const { off, azapiTypes } = parseLintSettings(text, label);
    const types: TypeTable[] = [];
    for (const name of azapiTypes)
      types.push(
        await readTypesFile(
          await resolveInside(folder, name, 'pass it with --types'),
          `${name}, which ${label} names`,
        ),
      );
    return { off, types };
  }
  return { off: [], types: [] };
}
