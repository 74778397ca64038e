import { Button } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { counted, listInWords } from '../../shared/support/words';
import { Question } from '../components/question';
import { saveAll, useUnsaved } from '../store/disk/unsaved';
import { attempt, useUi } from '../store/ui';
import { useWorkingCopy } from '../store/workspace/working-copy';

const close = (): void => useUi.setState({ afterUnsaved: null });

export function UnsavedDialog(): ReactElement | null {
  const proceed = useUi((state) => state.afterUnsaved);
  const { project, modules } = useUnsaved();
  const unapplied = useWorkingCopy((state) => state.unapplied);
  if (!proceed) return null;
  const places = [
    ...(project ? ['patchwindow.json'] : []),
    ...(modules > 0 ? [counted(modules, 'code file')] : []),
    ...unapplied.values(),
  ];
  const answer = (saving: boolean): void => {
    close();
    attempt(saving ? saveAll(proceed) : proceed());
  };
  return (
    <Question
      title="Save your changes?"
      isSafe
      onCancel={close}
      actions={
        <>
          <Button appearance="primary" onClick={() => answer(true)}>
            Save
          </Button>
          <Button onClick={() => answer(false)}>Don’t save</Button>
        </>
      }
    >
      Changes to {listInWords(places)} are not saved yet.
    </Question>
  );
}
