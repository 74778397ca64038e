import { Button } from '@fluentui/react-components';
import { useMemo, type ReactElement } from 'react';
import { whyStartIsStuck } from '../../../shared/code/read/stuck-start';
import { startsOf } from '../../../shared/programme/start-in-code';
import { startDue } from '../../../shared/schedule/due-start';
import { Note } from '../../components/note';
import { editFreezes } from '../../store/edit/due-starts';
import { useUi } from '../../store/ui';
import { useProgramme } from '../../store/workspace/programme';

/** The starts in the user's own code that time, or an edit made elsewhere, has left behind. */
export function DueStarts(): ReactElement | null {
  const { members } = useProgramme();
  const now = useUi((state) => state.now);
  const due = useMemo(
    () =>
      members.filter(({ code, timing }) => code && timing && startDue(timing, now) && !whyStartIsStuck(code)),
    [members, now],
  );
  if (due.length === 0) return null;
  return (
    <Note
      severity="warning"
      actions={
        <Button size="small" appearance="primary" onClick={() => editFreezes([])}>
          {due.length === 1 ? 'Move the start' : `Move ${due.length} starts`}
        </Button>
      }
    >
      The {startsOf(due)} must be moved in your code before the next apply.
    </Note>
  );
}
