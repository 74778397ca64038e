import { useUi } from './ui';

/** When and where a step came into a history. It lets the project's and the code's be gone through as one. */
export interface Stamp {
  readonly order: number;
  /** Of the schedule in code that was in the editor. */
  readonly codeKey: string | null;
}

let stamps = 0;

export function stampNow(): Stamp {
  const { view, codeKey } = useUi.getState();
  return { order: ++stamps, codeKey: view === 'schedules' ? codeKey : null };
}
