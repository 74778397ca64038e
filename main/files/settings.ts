import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import exampleMachines from '../../examples/contoso/machines.csv?raw';
import exampleProject from '../../examples/contoso/patchwindow.json?raw';
import { theme } from '../../shared/api/operations';
import { projectFileName } from '../../shared/project/schema';
import { UserError } from '../../shared/support/user-error';
import { causeOf, hasCode, writeText } from './files';
import { withStage } from './stage';

// Settings are conveniences. One that cannot be read falls back instead of keeping the app from starting.
const settingsSchema = z.looseObject({
  recent: z.array(z.string()).catch([]),
  theme: theme.catch('system'),
  terraformPath: z.string().catch(''),
  /** The real paths of the folders on whose code Terraform and Bicep may run. */
  trusted: z.array(z.string()).catch([]),
});
export type Settings = z.infer<typeof settingsSchema>;

export async function readSettings(home: string): Promise<Settings> {
  try {
    return settingsSchema.parse(JSON.parse(await readFile(join(home, 'settings.json'), 'utf8')));
  } catch {
    return settingsSchema.parse({});
  }
}

/** Reads and writes in one turn, so that two windows keep each other's changes. */
export async function changeSettings(
  home: string,
  change: Partial<Settings> | ((settings: Settings) => Partial<Settings>),
): Promise<Settings> {
  try {
    await mkdir(home, { recursive: true });
    return await withStage(home, [], async () => {
      const before = await readSettings(home);
      const after = { ...before, ...(typeof change === 'function' ? change(before) : change) };
      await writeText(join(home, 'settings.json'), `${JSON.stringify(after, null, 2)}\n`, 'the settings');
      return after;
    });
  } catch (error) {
    throw error instanceof UserError ? error : new UserError(`Cannot write the settings: ${causeOf(error)}.`);
  }
}

export async function isTrusted(home: string, folder: string): Promise<boolean> {
  return (await readSettings(home)).trusted.includes(folder);
}

export async function setTrusted(home: string, folder: string, isAllowed: boolean): Promise<void> {
  await changeSettings(home, ({ trusted }) => ({
    trusted: [...trusted.filter((each) => each !== folder), ...(isAllowed ? [folder] : [])],
  }));
}

/** The user's copy of the example. It is made once, so that what they save in it stays. */
export async function exampleFolder(home: string): Promise<string> {
  const folder = join(home, 'contoso-example');
  await mkdir(folder, { recursive: true });
  for (const [name, text] of Object.entries({
    [projectFileName]: exampleProject,
    'machines.csv': exampleMachines,
  })) {
    await writeFile(join(folder, name), text, { flag: 'wx' }).catch((error: unknown) => {
      if (!hasCode(error, 'EEXIST')) throw error;
    });
  }
  return folder;
}
