import { Button } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { objectionsInWords, sharersIn } from '../../../shared/workspace/effect/objection';
import { Note } from '../../components/note';
import { Question } from '../../components/question';
import { dropHeldBack, useHeldBack } from '../../store/edit/objections';
import { telling } from '../../store/ui';

/** Asks about a click that would do more than it says. */
export function HeldBackQuestion(): ReactElement | null {
  const held = useHeldBack((state) => state.held);
  if (!held) return null;
  const isShared = sharersIn(held.objections).length > 0;
  return (
    <Question
      title={isShared ? 'Other schedules use this code too' : 'This does more than you asked for'}
      onCancel={dropHeldBack}
      actions={
        <Button onClick={() => telling(held.allow)}>
          {isShared ? 'Change them too' : 'Change it anyway'}
        </Button>
      }
    >
      <Note severity="warning">{objectionsInWords(held.objections)}</Note>
    </Question>
  );
}
