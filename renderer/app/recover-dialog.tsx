import { Button } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import type { LeftCrashDraft } from '../../shared/api/crash-drafts';
import { projectFileName } from '../../shared/project/schema';
import { counted, listInWords } from '../../shared/support/words';
import { Note } from '../components/note';
import { Question } from '../components/question';
import { useWork } from '../components/work';
import { discardCrashDraft, restoreCrashDraft, useLeftCrashDraft } from '../store/disk/crash-drafts';

const mostNamed = 3;

function Offer({ left }: { readonly left: LeftCrashDraft }): ReactElement {
  const { isBusy, problem, run } = useWork();
  const { project, code } = left.draft;
  const places = [
    ...(project ? [projectFileName] : []),
    ...(code.length > mostNamed ? [counted(code.length, 'code file')] : code.map(({ path }) => path)),
  ];
  return (
    <Question
      title="Restore unsaved work?"
      cancelLabel="Ask next time"
      onCancel={() => useLeftCrashDraft.setState({ left: null })}
      actions={
        <>
          <Button
            appearance="primary"
            disabledFocusable={isBusy}
            onClick={() => run(() => restoreCrashDraft(left))}
          >
            Restore
          </Button>
          <Button disabledFocusable={isBusy} onClick={() => run(() => discardCrashDraft(left))}>
            Discard the changes
          </Button>
        </>
      }
    >
      <p className="wrapping">Patchwindow was closed with unsaved changes to {listInWords(places)}.</p>
      <p className="muted">Restoring puts them in the editor. No file changes until you save.</p>
      {problem !== null && (
        <Note severity="error" isAlert>
          {problem}
        </Note>
      )}
    </Question>
  );
}

export function RecoverDialog(): ReactElement | null {
  const left = useLeftCrashDraft((state) => state.left);
  return left && <Offer key={left.name} left={left} />;
}
