import { useEffect, useEffectEvent, useState } from 'react';
import { dropTask, runTask, type Running, type TaskName } from './tasks';

/** Does the work as a task, anew for each `input` but undefined. The answer is undefined until it is that of this input. */
export function useJob<Input, Result>(
  task: TaskName,
  input: Input | undefined,
  work: (running: Running, input: Input) => Promise<Result>,
): Result | undefined {
  const [last, setLast] = useState<{ readonly input: Input; readonly result: Result }>();
  const start = useEffectEvent((given: Input) =>
    runTask(task, async (running) => setLast({ input: given, result: await work(running, given) })),
  );
  useEffect(() => {
    if (input === undefined) return undefined;
    void start(input);
    return () => dropTask(task);
  }, [task, input]);
  return last && last.input === input ? last.result : undefined;
}
