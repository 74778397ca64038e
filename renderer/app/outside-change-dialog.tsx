import { Button } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { writeProject } from '../../shared/project/write';
import { CodeView } from '../components/code-view';
import { Question } from '../components/question';
import { keepEdited, takeStored } from '../store/disk/project';
import { useWorkingCopy } from '../store/workspace/working-copy';

export function OutsideChangeDialog(): ReactElement | null {
  const rival = useWorkingCopy((state) => state.rival);
  const file = useWorkingCopy((state) => state.file);
  if (!rival || !file) return null;
  const situation = rival.file
    ? 'You have unsaved changes here too. This is what saving yours would do to the file:'
    : `${rival.problem ?? 'The file was deleted.'} If you fix the file, this question closes by itself.`;
  return (
    <Question
      title="patchwindow.json changed on disk"
      isWide={rival.file !== null}
      actions={
        <>
          <Button onClick={() => keepEdited(rival)}>Keep my version</Button>
          <Button onClick={() => takeStored(rival)}>Use the version on disk</Button>
        </>
      }
    >
      <p className="wrapping">{situation}</p>
      {rival.file && (
        <div className="dialog-code">
          <CodeView
            label="Your version against the one on disk"
            fileName="patchwindow.json"
            before={rival.text}
            text={writeProject(file, rival.text)}
          />
        </div>
      )}
      <p className="muted">If you use the version on disk, Undo brings yours back.</p>
    </Question>
  );
}
