import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Worker } from 'node:worker_threads';
import type { ExportPreview, Input } from '../../shared/api/operations';
import { isError } from '../../shared/diagnostics/finding';
import type { Export } from '../../shared/export/export';
import { exportOptions } from '../../shared/export/options';
import { replacementNotice } from '../../shared/export/replacement';
import { parseProject } from '../../shared/project/parse';
import { projectFileName } from '../../shared/project/schema';
import { UserError } from '../../shared/support/user-error';
import type { Instant } from '../../shared/time/calendar';
import { resolveInside } from '../files/confine';
import { prepareExport, type ExportPlan, writeExport } from '../files/export-plan';
import { machineListOf } from '../files/inventory';
import { filesOfProject } from '../files/overwrite';
import { finishInterrupted } from '../files/stage';
import type { ExportRequest } from './export-thread';

// The page sends the project, never file contents or paths, so it can write nothing but an export.

/** This file and the bundles that hold it all lie two folders below the package. */
const threadProgram = join(fileURLToPath(import.meta.url), '../../../dist/desktop/export-thread.cjs');

/** A large project takes seconds, for which this thread would hold up the window. */
async function emitInThread(workerData: ExportRequest, signal?: AbortSignal): Promise<Export> {
  // As text, so that the thread need not read the packed app's archive.
  const program = await readFile(threadProgram, 'utf8');
  signal?.throwIfAborted();
  const thread = new Worker(program, { eval: true, workerData });
  signal?.addEventListener('abort', () => void thread.terminate());
  return new Promise((resolve, reject) => {
    thread.once('message', resolve);
    thread.once('error', reject);
    thread.once('exit', () => reject(new UserError('The export was stopped.')));
  });
}

async function planFor(
  folder: string,
  text: string,
  now: Instant,
  signal?: AbortSignal,
): Promise<ExportPlan & Pick<Export, 'notKept' | 'stateMove'>> {
  const { file } = parseProject(text);
  const options = exportOptions(file);
  const target = await resolveInside(folder, options.out);
  await finishInterrupted(target);
  const list = await machineListOf(file, folder);
  const read = filesOfProject(file, join(folder, projectFileName));
  const { exported, plan } = await prepareExport(target, file, options, read, (last) =>
    emitInThread({ text, now, last, list }, signal),
  );
  if (!plan) {
    const first = exported.findings.find(isError)?.message ?? '';
    throw new UserError(`The project has errors. Fix them before you export. ${first}`);
  }
  return { ...plan, notKept: exported.notKept, stateMove: exported.stateMove };
}

export async function previewExport(
  folder: string,
  text: string,
  now: Instant,
  signal: AbortSignal,
): Promise<ExportPreview> {
  const { changes, notices, notKept, stateMove, fingerprint } = await planFor(folder, text, now, signal);
  return { changes: [...changes], notices: [...notices], notKept: [...notKept], stateMove, fingerprint };
}

export async function writePreviewed(
  folder: string,
  { text, fingerprint, force }: Input<'export.write'>,
  now: Instant,
): Promise<void> {
  const plan = await planFor(folder, text, now);
  if (plan.fingerprint !== fingerprint)
    throw new UserError('The files changed since the diff was shown. Review it again.');
  if (!force && plan.changes.some(({ handEdited }) => handEdited))
    throw new UserError('Some files were edited by hand.');
  if (!force && plan.notKept.length > 0) throw new UserError('Some adopted resources would not be kept.');
  if (!force && plan.stateMove !== null) throw new UserError("Terraform's state must be moved first.");
  const replaced = replacementNotice(plan.changes);
  if (!force && replaced) throw new UserError(replaced);
  await writeExport(plan);
}
