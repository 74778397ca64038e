import { Button } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { Question } from '../components/question';
import { save } from '../store/storage';
import { attempt, useUi } from '../store/ui';

const close = (): void => useUi.setState({ afterUnsaved: null });

export function UnsavedDialog(): ReactElement | null {
  const proceed = useUi((state) => state.afterUnsaved);
  if (!proceed) return null;
  const answer = (saving: boolean): void => {
    close();
    attempt(saving ? save().then((saved) => saved && proceed()) : proceed());
  };
  return (
    <Question
      title="Save your changes?"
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
      patchwindow.json has changes that are not saved yet.
    </Question>
  );
}
