import { create } from 'zustand';
import type { Steps } from '../../../shared/support/steps';
import { messageOf } from '../../../shared/support/user-error';

// Long work. The bottom bar shows each task's progress, and lets the user cancel and resume it.

const sliceMs = 12;
const progressEveryMs = 200;

export type TaskName =
  | 'Reading the code'
  | 'Checking the modules'
  | 'Checking the programme'
  | 'Looking for gaps'
  | 'Preparing the export'
  | 'Comparing with the last export'
  | 'Comparing'
  | 'Looking at what else the edit changes'
  | 'Working out what the save does'
  | 'Writing the file to share';

export interface Running {
  /** Aborted once the result is no longer wanted, with the reason `byUser` if the task was cancelled. */
  readonly signal: AbortSignal;
  readonly report: (done: number) => void;
}

interface Task {
  readonly work: (running: Running) => Promise<void>;
  readonly control: AbortController;
  /** From 0 to 1, where that is known. */
  readonly done?: number;
  /** Why it is not running, though it has not finished. */
  readonly halt?: string;
}

export const byUser = 'Cancelled';

export const useTasks = create<ReadonlyMap<TaskName, Task>>(() => new Map());

function put(name: TaskName, task: Task | undefined): void {
  const tasks = new Map(useTasks.getState());
  if (task) tasks.set(name, task);
  else tasks.delete(name);
  useTasks.setState(tasks, true);
}

export function dropTask(name: TaskName): void {
  const task = useTasks.getState().get(name);
  task?.control.abort();
  if (task) put(name, undefined);
}

/** Takes the place of the task of that name. If the user has cancelled that one, this waits to be resumed. */
export async function runTask(name: TaskName, work: Task['work']): Promise<void> {
  const earlier = useTasks.getState().get(name);
  if (earlier?.halt === byUser) return put(name, { ...earlier, work });
  earlier?.control.abort();
  const task = { work, control: new AbortController() };
  const { signal } = task.control;
  let reportedAt = performance.now();
  const report = (done: number): void => {
    if (signal.aborted || performance.now() - reportedAt < progressEveryMs) return;
    reportedAt = performance.now();
    put(name, { ...task, done });
  };
  put(name, task);
  try {
    await work({ signal, report });
    if (!signal.aborted) put(name, undefined);
  } catch (error) {
    if (!signal.aborted) put(name, { ...task, halt: messageOf(error) });
  }
}

export function cancelTask(name: TaskName): void {
  const task = useTasks.getState().get(name);
  task?.control.abort(byUser);
  if (task) put(name, { ...task, halt: byUser });
}

export function resumeTask(name: TaskName): void {
  const task = useTasks.getState().get(name);
  dropTask(name);
  if (task) void runTask(name, task.work);
}

/** Lets input and painting have their turn. Throws if the task is over by then. */
export async function rest({ signal }: Running, ms = 0): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, ms));
  signal.throwIfAborted();
}

/** For work whose result cannot leave the page's thread. */
export async function inSlices<Result>(running: Running, steps: Steps<Result>): Promise<Result> {
  for (let until = performance.now() + sliceMs; ;) {
    const step = steps.next();
    if (step.done) return step.value;
    if (performance.now() < until) continue;
    running.report(step.value);
    await rest(running);
    until = performance.now() + sliceMs;
  }
}
