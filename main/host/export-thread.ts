// A worker thread's program. It turns one project's text into files, and touches no disk.
import { parentPort, workerData } from 'node:worker_threads';
import { z } from 'zod';
import { exportProject } from '../../shared/export/export';
import { exportOptions } from '../../shared/export/options';
import type { LastExport } from '../../shared/export/record/recall';
import { readMachineList } from '../../shared/programme/coverage/list/read';
import { parseProject } from '../../shared/project/parse';
import { readProject } from '../../shared/project/read/project';
import type { SavedList } from '../../shared/support/saved-list';

const request = z.object({
  text: z.string(),
  now: z.number(),
  last: z.custom<LastExport>(),
  list: z.object({ path: z.string(), saved: z.custom<SavedList>() }).nullable(),
});
export type ExportRequest = z.infer<typeof request>;

const { text, now, last, list } = request.parse(workerData);
const { file } = parseProject(text);
const machines = list && readMachineList(list.saved, list.path);
parentPort?.postMessage(exportProject(readProject(file), exportOptions(file), now, { last, machines }), []);
