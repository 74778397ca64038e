import { Button } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import type { ExportPreview, FileChange } from '../../../shared/api/operations';
import { replacementNotice } from '../../../shared/export/replacement';
import { capitalised, counted, listInWords } from '../../../shared/support/words';
import { Question } from '../../components/question';
import { saveProject } from '../../store/disk/save';
import { hasUnsavedCode } from '../../store/disk/unsaved';
import { ask } from '../../store/host';
import { outdateLastRun, survey } from '../../store/terraform/runs';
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

/** What to ask before a write that needs `force`. Null if it needs none. The answer names all that it allows. */
function questionFor(preview: ExportPreview): { title: string; yes: string } | null {
  const { stateMove, notKept, changes } = preview;
  const deleted = counted(changes.filter(({ action }) => action === 'delete').length, 'file');
  const isEdited = changes.some(({ handEdited }) => handEdited);
  const reasons = [
    stateMove !== null && {
      title: 'Have you moved the Terraform state?',
      yes: 'confirm that the state is moved',
    },
    notKept.length > 0 && {
      title: 'Replace resources that exist in Azure?',
      yes: 'let the next apply replace them',
    },
    replacementNotice(changes) !== null && { title: 'Delete the earlier export?', yes: `delete ${deleted}` },
    isEdited && { title: 'Lose changes made by hand?', yes: 'overwrite' },
  ].filter((reason) => reason !== false);
  const [gravest] = reasons;
  return gravest
    ? { title: gravest.title, yes: capitalised(listInWords(reasons.map(({ yes }) => yes))) }
    : null;
}

function labelFor(pending: readonly FileChange[], isUnsaved: boolean): string {
  if (pending.length === 0) return 'Up to date';
  const deleted = pending.filter(({ action }) => action === 'delete').length;
  const written = pending.length - deleted;
  const steps = [
    isUnsaved && 'save',
    written > 0 && `write ${counted(written, 'file')}`,
    deleted > 0 && `delete ${counted(deleted, 'file')}`,
  ];
  return capitalised(listInWords(steps.filter((step) => step !== false)));
}

export function WriteButton({ text, preview, out, firstRoot, isCurrent, onDone }: Props): ReactElement {
  const unsaved = useWorkingCopy(hasUnsavedProject);
  // The preview that the question is about, so that "yes" cannot apply to a later one.
  const [asked, setAsked] = useState<ExportPreview | null>(null);
  // A preview that has been written is out of date until the next one comes.
  const [written, setWritten] = useState<ExportPreview | null>(null);
  const isWritten = written === preview;
  const pending = preview.changes.filter(({ action }) => action !== 'keep');

  const write = async ({ fingerprint }: ExportPreview, force: boolean): Promise<void> => {
    setAsked(null);
    setWritten(preview);
    let isDone = false;
    try {
      // The code in the repository should never be ahead of the project that it came from.
      if (!(await saveProject())) return;
      await ask('export.write', { text, fingerprint, force });
      isDone = true;
      outdateLastRun();
      const left = hasUnsavedCode() ? ' Your edits to existing code are not saved yet.' : '';
      tell(
        'success',
        `Changed ${counted(pending.length, 'file')} in ${out === '.' ? 'this folder' : out}.${left}`,
      );
      await survey(firstRoot);
    } finally {
      if (!isDone) setWritten(null);
      onDone();
    }
  };
  const start = (): void => (questionFor(preview) ? setAsked(preview) : attempt(write(preview, false)));
  const question = asked && questionFor(asked);
  const label = isWritten ? 'Writing…' : labelFor(pending, unsaved);

  return (
    <>
      <Button
        appearance="primary"
        disabledFocusable={!isCurrent || isWritten || pending.length === 0}
        onClick={start}
      >
        {isCurrent ? label : 'Preparing…'}
      </Button>
      {asked && question && (
        <Question
          title={question.title}
          isWide={asked.stateMove !== null}
          onCancel={() => setAsked(null)}
          actions={<Button onClick={() => attempt(write(asked, true))}>{question.yes}</Button>}
        >
          {asked.stateMove !== null && <NoticeText notice={asked.stateMove} />}
          {[...asked.notKept, replacementNotice(asked.changes)]
            .filter((notice) => notice !== null)
            .map((notice) => (
              <p key={notice} className="wrapping">
                {notice}
              </p>
            ))}
          {asked.changes.some(({ handEdited }) => handEdited) && (
            <p>These files were edited by hand, or were not written by an export:</p>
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
