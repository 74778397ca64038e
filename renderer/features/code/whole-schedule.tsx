import { Button } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import type { CodeSchedule } from '../../../shared/code/code-schedule';
import { freeName } from '../../../shared/project/templates';
import { messageOf } from '../../../shared/support/user-error';
import type { RewritePlan } from '../../../shared/workspace/edit/plan';
import { Question } from '../../components/question';
import { dropAttempt, plan, writingsNow } from '../../store/edit/code-edits';
import { selectCode } from '../../store/edit/schedules';
import { tell, telling } from '../../store/ui';
import { applyChange } from '../../store/workspace/change';
import { workspaceNow } from '../../store/workspace/loaded';
import { namesInWords } from './attempt-note';

export type WholeAction = 'duplicate' | 'remove';

function carryOut(code: CodeSchedule, action: WholeAction, planned: RewritePlan): void {
  const before = new Set(workspaceNow().inCode.schedules.map(({ key }) => key));
  selectCode(code.key);
  applyChange(planned);
  dropAttempt(code.key);
  const added = workspaceNow().inCode.schedules.find(
    ({ key, root }) => !before.has(key) && root.key === code.root.key,
  );
  if (added) selectCode(added.key);
  const done =
    action === 'remove'
      ? `Removed ${code.schedule.name}. Undo brings it back.`
      : `Added ${added?.schedule.name ?? 'a copy'}.`;
  tell('info', [done, ...planned.notes].join(' '));
}

/** Copies or removes a whole schedule. If others would go with it, it asks first. */
export function useWholeSchedule(code: CodeSchedule): {
  start: (action: WholeAction) => void;
  question: ReactElement | null;
} {
  const [asked, setAsked] = useState<{ action: WholeAction; planned: RewritePlan } | null>(null);
  const start = (action: WholeAction): void => {
    const reading = writingsNow();
    const name = freeName(
      `${code.schedule.name}-copy`,
      reading.inCode.schedules.map(({ schedule }) => schedule.name),
    );
    try {
      const planned = plan(
        reading,
        code.key,
        action === 'remove' ? { kind: action } : { kind: action, name },
      );
      if (planned.alsoMoves.length > 0) setAsked({ action, planned });
      else carryOut(code, action, planned);
    } catch (error) {
      tell('error', messageOf(error));
    }
  };
  const question = asked && (
    <Question
      title="This code is shared"
      onCancel={() => setAsked(null)}
      actions={
        <Button
          onClick={() => {
            setAsked(null);
            telling(() => carryOut(code, asked.action, asked.planned));
          }}
        >
          Change them too
        </Button>
      }
    >
      {namesInWords(asked.planned.alsoMoves, code)} would change too.
    </Question>
  );
  return { start, question };
}
