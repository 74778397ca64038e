import { Button } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import type { ExportPreview } from '../../../shared/api/operations';
import { counted } from '../../../shared/support/words';
import { Question } from '../../components/question';
import { saveProject } from '../../store/disk/save';
import { hasUnsavedCode } from '../../store/disk/unsaved';
import { ask } from '../../store/host';
import { survey } from '../../store/terraform/runs';
import { attempt, tell } from '../../store/ui';
import { hasUnsavedProject, useWorkingCopy } from '../../store/workspace/working-copy';
import { NoticeText } from './notice';

interface Props {
  readonly text: string;
  readonly preview: ExportPreview;
  readonly out: string;
  /** From the open folder. */
  readonly firstRoot: string;
  readonly isCurrent: boolean;
  readonly onDone: () => void;
}

/** What to ask before a write that needs `force`, the gravest first. Null if it needs none. */
function questionFor({ stateMove, notKept, changes }: ExportPreview): { title: string; yes: string } | null {
  if (stateMove !== null) return { title: 'Have you moved the state?', yes: 'The state is moved' };
  if (notKept.length > 0) return { title: 'Replace resources that exist?', yes: 'Write anyway' };
  return changes.some(({ handEdited }) => handEdited)
    ? { title: 'Lose changes made by hand?', yes: 'Overwrite' }
    : null;
}

export function WriteButton({ text, preview, out, firstRoot, isCurrent, onDone }: Props): ReactElement {
  const unsaved = useWorkingCopy(hasUnsavedProject);
  // The preview that the question is about, so that "yes" cannot apply to a later one.
  const [asked, setAsked] = useState<ExportPreview | null>(null);
  const pending = preview.changes.filter(({ action }) => action !== 'keep');

  const write = async ({ fingerprint }: ExportPreview, force: boolean): Promise<void> => {
    setAsked(null);
    try {
      // The code in the repository should never be ahead of the project that it came from.
      if (!(await saveProject())) return;
      await ask('export.write', { text, fingerprint, force });
      const left = hasUnsavedCode() ? ' Your edits to existing code are not saved yet.' : '';
      tell(
        'success',
        `Changed ${counted(pending.length, 'file')} in ${out === '.' ? 'this folder' : out}.${left}`,
      );
      await survey(firstRoot);
    } finally {
      onDone();
    }
  };
  const start = (): void => (questionFor(preview) ? setAsked(preview) : attempt(write(preview, false)));
  const question = asked && questionFor(asked);
  const label =
    pending.length === 0
      ? 'Up to date'
      : `${unsaved ? 'Save and write' : 'Write'} ${counted(pending.length, 'file')}`;

  return (
    <>
      <Button appearance="primary" disabled={!isCurrent || pending.length === 0} onClick={start}>
        {isCurrent ? label : 'Not ready yet'}
      </Button>
      {asked && question && (
        <Question
          title={question.title}
          isWide={asked.stateMove !== null}
          onCancel={() => setAsked(null)}
          actions={<Button onClick={() => attempt(write(asked, true))}>{question.yes}</Button>}
        >
          {asked.stateMove !== null && <NoticeText notice={asked.stateMove} />}
          {asked.notKept.map((notice) => (
            <p key={notice} className="wrapping">
              {notice}
            </p>
          ))}
          {asked.changes.some(({ handEdited }) => handEdited) && (
            <p>These files are not as an export left them:</p>
          )}
          {asked.changes
            .filter(({ handEdited }) => handEdited)
            .map(({ path, action }) => (
              <span key={path} className="wrapping">
                <code>{path}</code> would be {action === 'delete' ? 'deleted' : 'overwritten'}.
              </span>
            ))}
        </Question>
      )}
    </>
  );
}
