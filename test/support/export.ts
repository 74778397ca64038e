import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { prepareExport, writeExport } from '../../main/files/export-plan';
import { exportProject } from '../../shared/export/export';
import { exportOptions } from '../../shared/export/options';
import { read } from './core';
import { now } from './projects';
import { scratch } from './scratch';

/** Exports over what the folder holds, as the command does with --force. */
export async function exportInto(folder, file, asked = {}, at = now) {
  const project = read(file);
  const target = exportOptions(project.file, asked);
  const { exported, plan } = await prepareExport(folder, project.file, target, [], (last) =>
    exportProject(project, target, at, { last }),
  );
  if (!plan) throw new Error(exported.findings.map(({ message }) => message).join('\n'));
  await writeExport(plan);
  return { ...exported, ...plan };
}

const oldExports = 'test/fixtures/format-1/exports';

/** A temporary folder with an export of format 1, and the project that it came from. */
export function oldExport(name) {
  const folder = scratch();
  cpSync(join(oldExports, name), folder, { recursive: true });
  if (name !== 'arm') cpSync(join(oldExports, 'modules'), join(folder, 'modules'), { recursive: true });
  return { folder, file: JSON.parse(readFileSync(join(folder, 'patchwindow.json'), 'utf8')) };
}
