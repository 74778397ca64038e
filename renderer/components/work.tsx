import { Button, Spinner } from '@fluentui/react-components';
import { useRef, useState, type ReactElement } from 'react';
import { messageOf } from '../../shared/support/user-error';
import { Note } from './note';

interface WorkState {
  readonly isBusy: boolean;
  readonly problem: string | null;
}

/** Runs work that takes time or may be refused, and keeps what went wrong to show it in place. */
export function useWork(): WorkState & {
  readonly run: (work: () => Promise<void> | void) => void;
  readonly dropProblem: () => void;
} {
  // A second press can come before the button is drawn as busy.
  const isRunning = useRef(false);
  const [state, setState] = useState<WorkState>({ isBusy: false, problem: null });
  const run = async (work: () => Promise<void> | void): Promise<void> => {
    if (isRunning.current) return;
    isRunning.current = true;
    setState({ isBusy: true, problem: null });
    try {
      await work();
      setState({ isBusy: false, problem: null });
    } catch (error) {
      setState({ isBusy: false, problem: messageOf(error) });
    } finally {
      isRunning.current = false;
    }
  };
  return {
    ...state,
    run: (work) => void run(work),
    dropProblem: () => setState((now) => (now.problem === null ? now : { ...now, problem: null })),
  };
}

export function WorkProblem({ problem }: Pick<WorkState, 'problem'>): ReactElement | null {
  return problem === null ? null : (
    <Note severity="error" isAlert>
      {problem}
    </Note>
  );
}

export function WorkButton({
  work,
  children,
}: {
  readonly work: () => Promise<void>;
  readonly children: string;
}): ReactElement {
  const { isBusy, problem, run } = useWork();
  return (
    <>
      <Button
        className="add-button"
        disabledFocusable={isBusy}
        icon={isBusy ? <Spinner size="extra-tiny" /> : undefined}
        onClick={() => run(work)}
      >
        {children}
      </Button>
      <WorkProblem problem={problem} />
    </>
  );
}
