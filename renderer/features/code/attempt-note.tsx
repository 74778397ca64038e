import { Button } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { nameWithEnvironment, type CodeSchedule } from '../../../shared/code/code-schedule';
import { counted, listFirstFew } from '../../../shared/support/words';
import { Note } from '../../components/note';
import { dropAttempt, moveOthersToo, useAttempt } from '../../store/edit/code-edits';

const mostNamed = 6;

export function namesInWords(schedules: readonly CodeSchedule[], own = schedules[0]): string {
  const names = schedules.map((code) =>
    code.root.path === own?.root.path
      ? nameWithEnvironment(code)
      : `${nameWithEnvironment(code)} in ${code.root.path}`,
  );
  return listFirstFew(names, mostNamed);
}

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
  const { alsoMoves } = outcome.shared;
  const actions = (
    <>
      <Button size="small" appearance="primary" onClick={() => moveOthersToo(code.key)}>
        Change {counted(alsoMoves.length + 1, 'schedule')}
      </Button>
      {giveUp}
    </>
  );
  return (
    <Note severity="warning" code="shared" isAlert actions={actions}>
      Not applied yet. This value is shared, so {namesInWords(alsoMoves, code)} would change too.
    </Note>
  );
}
