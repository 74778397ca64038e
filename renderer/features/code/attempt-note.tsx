import { Button } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import type { CodeSchedule } from '../../../shared/code/code-schedule';
import { counted } from '../../../shared/support/words';
import { sharersIn, whyHeldBack } from '../../../shared/workspace/effect/objection';
import { Note } from '../../components/note';
import {
  allowAttempt,
  dropAttempt,
  isUnapplied,
  useAttempt,
  type Attempt,
} from '../../store/edit/code-edits';
import { pauseMs } from '../../store/edit/pause';
import { rest, type Running } from '../../store/work/tasks';
import { useJob } from '../../store/work/use-job';
import { inWorker } from '../../store/work/worker';

/** A keystroke does not wait for the notes on the rest of its root. */
async function allNotesOn(
  running: Running,
  { session, values, actions }: Attempt,
): Promise<readonly string[]> {
  await rest(running, pauseMs);
  return inWorker(running, 'notes', { key: session.key, values, actions }, session.before.contents);
}

/** Says so whenever the form shows something that the code does not. */
export function AttemptNote({ code }: { readonly code: CodeSchedule }): ReactElement | null {
  const attempt = useAttempt(code.key);
  const outcome = attempt?.outcome;
  const allNotes = useJob(
    'Looking at what else the edit changes',
    isUnapplied(attempt) ? undefined : attempt,
    allNotesOn,
  );
  const giveUp = (
    <Button size="small" onClick={() => dropAttempt(code.key)}>
      Discard this edit
    </Button>
  );
  if (!outcome) return null;
  if ('applied' in outcome) {
    const notes = allNotes ?? outcome.applied.notes;
    return notes.length > 0 ? <Note severity="info">{notes.join('\n')}</Note> : null;
  }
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
