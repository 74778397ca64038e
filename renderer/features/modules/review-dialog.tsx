import { Button } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import type { FileChange } from '../../../shared/api/operations';
import type { TextChange } from '../../../shared/modules/tree/editor';
import type { Source } from '../../../shared/modules/tree/tree';
import { rememberingLastOfEach } from '../../../shared/support/remember';
import { capitalised, counted, listInWords } from '../../../shared/support/words';
import { FileBrowser } from '../../components/file-browser';
import { Note } from '../../components/note';
import { Question } from '../../components/question';
import { useWork, WorkProblem } from '../../components/work';
import { discard, projectChange, saveCode } from '../../store/disk/save';
import { attempt, tell } from '../../store/ui';
import { useModuleView } from '../../store/views/module-view';
import { codeTools } from '../../store/workspace/code-tools';
import { pendingChanges, useWorkingCopy } from '../../store/workspace/working-copy';
import { needsConsent, SaveEffect, useSaveReview } from '../effect/save-effect';

const close = (): void => useModuleView.setState({ review: null });

// A change is the same object until it is edited again, and the dialog is drawn many times.
const masked = rememberingLastOfEach((change: TextChange, source: Source) =>
  codeTools().withContextMasked(change, source),
);

/** "Write 2 files and delete 1 file", with these verbs. */
function actionOn(changes: readonly TextChange[], write: string, remove: string): string {
  const deleted = changes.filter(({ after }) => after === null).length;
  const parts = [
    (deleted === 0 || changes.length > deleted) && `${write} ${counted(changes.length - deleted, 'file')}`,
    deleted > 0 && `${remove} ${counted(deleted, 'file')}`,
  ];
  return capitalised(parts.filter(Boolean).join(' and '));
}

function Review({ afterwards }: { readonly afterwards: (() => Promise<unknown>) | undefined }): ReactElement {
  const pending = useWorkingCopy(pendingChanges);
  const conflicts = useWorkingCopy((state) => state.conflicts).filter((path) =>
    pending.some((change) => change.path === path),
  );
  const joint = projectChange();
  const all = [...pending, ...joint];
  const unapplied = [...useWorkingCopy((state) => state.unapplied).values()];
  const { isBusy, problem, run } = useWork();
  const review = useSaveReview(pending);
  // Consent is to the changes that were on the screen, and to no later ones.
  const [allowed, setAllowed] = useState<readonly TextChange[]>();
  const mayWrite = review !== undefined && (!needsConsent(review) || allowed === pending);
  const { source } = useWorkingCopy((state) => state.tree);

  const shown = (change: TextChange): FileChange => ({
    ...masked(change, source),
    action: change.before === null ? 'create' : change.after === null ? 'delete' : 'update',
    handEdited: conflicts.includes(change.path),
  });
  const write = async (): Promise<void> => {
    await saveCode(pending);
    close();
    tell('success', `${actionOn(all, 'wrote', 'deleted')}.`);
    if (afterwards) attempt(afterwards());
  };
  const drop = (changes: readonly TextChange[]): void => {
    discard(changes);
    if (changes.length === pending.length) close();
  };
  const discardButton = ({ path }: TextChange): ReactElement => (
    <Button size="small" onClick={() => drop(pending.filter((change) => change.path === path))}>
      Discard my changes to this file
    </Button>
  );
  return (
    <Question
      title="Review the changes"
      isWide="very"
      onCancel={close}
      actions={
        <>
          <Button
            appearance="primary"
            disabledFocusable={isBusy || pending.length === 0 || !mayWrite}
            onClick={() => run(write)}
          >
            {actionOn(all, conflicts.length > 0 ? 'overwrite' : 'write', 'delete')}
          </Button>
          <Button title="You can bring the changes back with Undo" onClick={() => drop(pending)}>
            Discard all
          </Button>
        </>
      }
    >
      <WorkProblem problem={problem} />
      <SaveEffect
        review={review}
        isAllowed={allowed === pending}
        onAllow={(isAllowed) => setAllowed(isAllowed ? pending : undefined)}
      />
      {conflicts.length > 0 && (
        <Note severity="warning">
          {listInWords(conflicts)} changed on disk, in the lines that you changed here. Writing loses the
          changes on disk, as the diff shows.
        </Note>
      )}
      {joint.length > 0 && (
        <Note severity="info">
          patchwindow.json records what was done to the code, so these files are written together or not at
          all.
        </Note>
      )}
      {unapplied.length > 0 && (
        <Note severity="warning">
          The text in {listInWords(unapplied)} is not applied, so it is not among these changes.
        </Note>
      )}
      {/* It takes the first focus, or Enter after Ctrl+S would drop a file's edits. */}
      <div className="dialog-code review" role="group" aria-label="Changes" tabIndex={0}>
        <FileBrowser changes={all.map(shown)} actionsFor={joint.length > 0 ? undefined : discardButton} />
      </div>
    </Question>
  );
}

/** Nothing of a module is written before its diff has been on the screen. */
export function ReviewDialog(): ReactElement | null {
  const review = useModuleView((state) => state.review);
  return review && <Review afterwards={review.afterwards} />;
}
