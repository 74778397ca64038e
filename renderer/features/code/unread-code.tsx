import { Spinner } from '@fluentui/react-components';
import type { ReactElement, ReactNode } from 'react';
import { EmptyState } from '../../components/empty-state';
import { Note } from '../../components/note';
import { useTasks } from '../../store/work/tasks';
import { useWorkingCopy } from '../../store/workspace/working-copy';

export const useIsReadingHalted = (): boolean =>
  useTasks((tasks) => tasks.get('Reading the code')?.halt !== undefined);

/** Stands in for a view that has nothing to show until the code has been read. */
export function UnreadCode(): ReactElement {
  return !useIsReadingHalted() ? (
    <Spinner className="spacer" label="Reading the code" />
  ) : (
    <EmptyState title="The code has not been read">Choose Resume in the bar below.</EmptyState>
  );
}

/** For a view that judges the whole programme. Without the schedules in code, "Enforced" may be untrue. */
export function OnceRead({ children }: { readonly children: ReactNode }): ReactElement {
  const status = useWorkingCopy((state) => state.codeStatus);
  const isHalted = useIsReadingHalted();
  if (status === 'unread') return <UnreadCode />;
  return (
    <div className="once-read">
      {status !== 'read' && (
        <Note severity="warning">Schedules in code are left out of this view. {status.problem}</Note>
      )}
      {status === 'read' && isHalted && (
        <Note severity="warning">
          The code has changed on disk, and this view shows it as it was. Choose Resume in the bar below.
        </Note>
      )}
      <div className="view">{children}</div>
    </div>
  );
}
