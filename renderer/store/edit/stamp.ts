import { useUi } from '../ui';

/** When and where a step came into a history. It lets the project's and the code's be gone through as one. */
export interface Stamp {
  readonly order: number;
  /** Of the schedule in code that was in the editor. */
  readonly codeKey: string | null;
  readonly isAmongModules: boolean;
}

let stamps = 0;
let shared: number | undefined;

/** The project's step and the code's that this makes are undone together. */
export function inOneStep(work: () => void): void {
  shared = ++stamps;
  try {
    work();
  } finally {
    shared = undefined;
  }
}

export function stampNow(): Stamp {
  const { view, codeKey } = useUi.getState();
  return {
    order: shared ?? ++stamps,
    codeKey: view === 'schedules' ? codeKey : null,
    isAmongModules: view === 'modules',
  };
}
