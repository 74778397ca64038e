import { Button, ProgressBar } from '@fluentui/react-components';
import { useEffect, useState, type ReactElement } from 'react';
import { SeverityIcon } from '../components/severity-icon';
import { byUser, cancelTask, resumeTask, useTasks, type TaskName } from '../store/work/tasks';

/** Most work is over sooner, and should not make the bar flicker. */
const unseenMs = 500;

function Task({ name }: { readonly name: TaskName }): ReactElement | null {
  const { done, halt } = useTasks((tasks) => tasks.get(name)) ?? {};
  const [isSeen, setSeen] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSeen(true), unseenMs);
    return () => clearTimeout(timer);
  }, []);
  if (!isSeen) return null;
  const text = `${name} ${halt === byUser ? 'was cancelled, and is incomplete.' : `failed. ${halt}`}`;
  return (
    <div className="task row small" role="group" aria-label={name}>
      {halt !== undefined && <SeverityIcon severity="warning" />}
      <span className="cut" role="status" title={halt && text}>
        {halt === undefined ? `${name}…` : text}
      </span>
      {halt === undefined && <ProgressBar aria-label={name} value={done} />}
      <Button size="small" onClick={() => (halt === undefined ? cancelTask(name) : resumeTask(name))}>
        {halt === undefined ? 'Cancel' : 'Resume'}
      </Button>
    </div>
  );
}

export function TaskLine(): ReactElement {
  return (
    <>
      {Array.from(useTasks().keys(), (name) => (
        <Task key={name} name={name} />
      ))}
    </>
  );
}
