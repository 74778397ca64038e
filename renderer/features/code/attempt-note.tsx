import { Button } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import type { CodeSchedule } from '../../../shared/code/code-schedule';
import { counted } from '../../../shared/support/words';
import { sharersIn, whyHeldBack } from '../../../shared/workspace/effect/objection';
import { Note } from '../../components/note';
import { allowAttempt, dropAttempt, useAttempt } from '../../store/edit/code-edits';

/** Says so whenever the form shows something that the code does not. */
export function AttemptNote({ code }: { readonly code: CodeSchedule }): ReactElement | null {
  const outcome = useAttempt(code.key)?.outcome;
  const giveUp = (
    <Button size="small" onClick={() => dropAttempt(code.key)}>
      Keep it as it was
    </Button>
  );
  if (!outcome) return null;
  if ('applied' in outcome)
    return outcome.applied.notes.length > 0 ? (
      <Note severity="info">{outcome.applied.notes.join('\n')}</Note>
    ) : null;
  if ('refused' in outcome)
    return (
      <Note severity="error" code="not-applied" isAlert actions={giveUp}>
        Not applied. {outcome.refused}
      </Note>
    );
  const sharers = sharersIn(outcome.heldBack);
  const actions = (
    <>
      <Button size="small" appearance="primary" onClick={() => allowAttempt(code.key)}>
        {sharers.length > 0 ? `Change ${counted(sharers.length + 1, 'schedule')}` : 'Change it anyway'}
      </Button>
      {giveUp}
    </>
  );
  return (
    <Note severity="warning" code="shared" isAlert actions={actions}>
      Not applied yet. {whyHeldBack(outcome.heldBack)}
    </Note>
  );
}
