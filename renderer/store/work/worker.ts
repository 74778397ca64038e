import { UserError } from '../../../shared/support/user-error';
import type { Contents } from '../../../shared/workspace/contents';
import type { JobInputs, JobName, JobOutputs, JobReply, JobRequest } from '../../worker/jobs';
import { useUi } from '../ui';
import { contentsNow } from '../workspace/loaded';
import { byUser, type Running } from './tasks';

let thread: { readonly worker: Worker; sent: ReadonlyMap<string, unknown> } | undefined;
let queue: Promise<unknown> = Promise.resolve();

function send<Name extends JobName>(
  { signal, report }: Running,
  request: Omit<JobRequest<Name>, 'news'>,
  contents: Contents,
): Promise<JobOutputs[Name]> {
  signal.throwIfAborted();
  thread ??= {
    worker: new Worker(new URL('../../worker/worker.ts', import.meta.url), { type: 'module' }),
    sent: new Map(),
  };
  const { worker, sent } = thread;
  const news = Object.fromEntries(Object.entries(contents).filter(([key, value]) => sent.get(key) !== value));
  worker.postMessage({ ...request, news }, {});
  thread.sent = new Map(Object.entries(contents));
  const listening = new AbortController();
  return new Promise<JobOutputs[Name]>((resolve, reject) => {
    const end = (): void => {
      worker.terminate();
      thread = undefined;
      reject(new UserError('The work stopped unexpectedly.'));
    };
    const hear = ({ data }: MessageEvent<JobReply<Name>>): void => {
      if ('done' in data) report(data.done);
      else if ('output' in data) resolve(data.output);
      else reject(new UserError(data.problem.reason, data.problem.place));
    };
    worker.addEventListener('message', hear, listening);
    worker.addEventListener('error', end, listening);
    // Work that is only overtaken may finish, because the next starts from what it has worked out.
    signal.addEventListener('abort', () => signal.reason === byUser && end(), listening);
  }).finally(() => listening.abort());
}

/** Does a job on the second thread, once those before it are done. Throws if the task is over by then. */
export async function inWorker<Name extends JobName>(
  running: Running,
  job: Name,
  input: JobInputs[Name],
  contents: Contents = contentsNow(),
): Promise<JobOutputs[Name]> {
  const answer = queue.then(() => send(running, { job, input, now: useUi.getState().now }, contents));
  queue = answer.catch(() => undefined);
  const output = await answer;
  running.signal.throwIfAborted();
  return output;
}
