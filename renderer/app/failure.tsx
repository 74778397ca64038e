import '../styles/failure.css';
import { Button } from '@fluentui/react-components';
import { useEffect, type ReactElement, type ReactNode } from 'react';
import { ErrorBoundary, type FallbackProps } from 'react-error-boundary';
import { projectFileName } from '../../shared/project/schema';
import { messageOf } from '../../shared/support/user-error';
import { Note } from '../components/note';
import { saveFile } from '../components/save-file';
import { editedText } from '../store/disk/project';
import { useConnection } from '../store/host';
import { useUi } from '../store/ui';
import { hasUnsavedProject, pendingChanges, useWorkingCopy } from '../store/workspace/working-copy';
import { commands } from './commands';

/** A way out for each unsaved file that needs neither the host nor any view. */
function Downloads(): ReactElement {
  const hasProject = useWorkingCopy(hasUnsavedProject);
  const code = useWorkingCopy(pendingChanges);
  const button = (path: string, text: () => string): ReactElement => (
    <Button key={path} size="small" onClick={() => saveFile(path, text(), 'application/octet-stream')}>
      Download {path}
    </Button>
  );
  return (
    <>
      {hasProject && button(projectFileName, editedText)}
      {code.map(({ path, after }) => after !== null && button(path, () => after))}
    </>
  );
}

export function LostConnection(): ReactElement | null {
  if (!useConnection((state) => state.isLost)) return null;
  return (
    <div className="failure">
      <Note severity="error" isAlert actions={<Downloads />}>
        <code>patchwindow open</code> no longer answers, so nothing can be saved. When you start it again, it
        offers to restore the edits that you made before it stopped. Download your files to keep any later
        edits.
      </Note>
    </div>
  );
}

interface Region {
  /** As a sentence starts: "The title bar". */
  readonly name: string;
  /** Whether it takes the window's free space. */
  readonly fills?: boolean;
}

function Failure({ name, fills, error, resetErrorBoundary: retry }: Region & FallbackProps): ReactElement {
  // An undo, a change on disk or another view may take the cause away.
  useEffect(() => {
    const stops = [
      useWorkingCopy.subscribe(
        (now, before) => (now.file !== before.file || now.tree !== before.tree) && retry(),
      ),
      useUi.subscribe((now, before) => (now.view !== before.view || now.panel !== before.panel) && retry()),
    ];
    return () => stops.forEach((stop) => stop());
  }, [retry]);
  const actions = (
    <>
      <Button size="small" onClick={commands.save}>
        Save my edits
      </Button>
      <Button size="small" onClick={commands.undo}>
        Undo the last edit
      </Button>
      <Button size="small" onClick={() => retry()}>
        Try again
      </Button>
      <Downloads />
    </>
  );
  return (
    <div className={fills ? 'failure fills' : 'failure'}>
      <Note severity="error" isAlert actions={actions}>
        {name} could not be shown: {messageOf(error).replace(/\.$/, '')}. Your edits are safe.
      </Note>
    </div>
  );
}

/** Keeps an error in one part of the window from taking the others with it. */
export function Contained({ children, ...part }: Region & { readonly children: ReactNode }): ReactElement {
  const fallback = (props: FallbackProps): ReactElement => <Failure {...part} {...props} />;
  return <ErrorBoundary fallbackRender={fallback}>{children}</ErrorBoundary>;
}
