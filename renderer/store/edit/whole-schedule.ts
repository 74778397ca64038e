import type { CodeSchedule } from '../../../shared/code/code-schedule';
import { freeName } from '../../../shared/project/templates';
import { tell, telling } from '../ui';
import { workspaceNow } from '../workspace/loaded';
import { dropAttempt, editOf } from './code-edits';
import { applyOrAsk } from './objections';
import { catchUp } from './pause';
import { selectCode } from './schedules';

export type WholeAction = 'duplicate' | 'remove';

/** Copies or removes a schedule in code. */
export function changeWhole(code: CodeSchedule, action: WholeAction): void {
  catchUp();
  const before = workspaceNow();
  const { schedules } = before.inCode;
  const name = freeName(
    `${code.schedule.name}-copy`,
    schedules.map(({ schedule }) => schedule.name),
  );
  const report = ({ notes }: { readonly notes: readonly string[] }): void => {
    dropAttempt(code.key);
    const keys = new Set(schedules.map(({ key }) => key));
    const added = workspaceNow().inCode.schedules.find(
      ({ key, root }) => !keys.has(key) && root.key === code.root.key,
    );
    if (added) selectCode(added.key);
    const done =
      action === 'remove'
        ? `Removed ${code.schedule.name}. Undo brings it back.`
        : `Added ${added?.schedule.name ?? 'a copy'}.`;
    tell('info', [done, ...notes].join(' '));
  };
  telling(() => {
    const edited = editOf(before, code.key, action === 'remove' ? { kind: action } : { kind: action, name });
    selectCode(code.key);
    applyOrAsk(edited, report);
  });
}
