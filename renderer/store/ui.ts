import { create } from 'zustand';
import type { Session } from '../../shared/api/operations';
import type { JsonPath } from '../../shared/support/json';
import type { Place } from '../../shared/support/place';
import { messageOf } from '../../shared/support/user-error';
import { minuteMs, type Instant } from '../../shared/time/calendar';

export type View =
  | 'schedules'
  | 'calendar'
  | 'rings'
  | 'freezes'
  | 'machines'
  | 'modules'
  | 'project'
  | 'export';
export type Panel = 'problems' | 'terraform';

export interface Message {
  /** An error goes when the user has moved on. A warning is of something that goes on, and stays. */
  readonly intent: 'error' | 'warning' | 'success' | 'info';
  readonly text: string;
}

interface UiState {
  readonly session: Session | null;
  readonly now: Instant;
  readonly view: View;
  readonly panel: Panel | null;
  readonly search: string;
  readonly message: Message | null;
  /** The position of the project's schedule that was chosen last. */
  readonly selected: number;
  /** The schedule in code that was chosen last. Null once one of the project is. */
  readonly codeKey: string | null;
  /** The line of code that the user has asked to see. */
  readonly shownPlace: Place | null;
  /** The root whose inputs are being chosen. */
  readonly openRoot: string | null;
  /** The field to bring into view and focus, until that is done. */
  readonly revealing: JsonPath | null;
  /** What to do once the user has said what becomes of unsaved changes. */
  readonly afterUnsaved: (() => Promise<unknown>) | null;
}

/** Whole minutes, so that derived data stands still in between. Rounding up never lists a run that has begun. */
export const currentMinute = (): Instant => Math.ceil(Date.now() / minuteMs) * minuteMs;

export const useUi = create<UiState>(() => ({
  session: null,
  now: currentMinute(),
  view: 'schedules',
  panel: null,
  search: '',
  message: null,
  selected: 0,
  codeKey: null,
  shownPlace: null,
  openRoot: null,
  revealing: null,
  afterUnsaved: null,
}));

export function tell(intent: Message['intent'], text: string): void {
  useUi.setState({ message: { intent, text } });
}

export function dropError(): void {
  if (useUi.getState().message?.intent === 'error') useUi.setState({ message: null });
}

/** Starts work from an event handler, and shows the user if it fails. */
export function attempt(work: Promise<unknown>): void {
  work.catch((error: unknown) => tell('error', messageOf(error)));
}

/** The same for work that is done at once. */
export function telling(work: () => void): void {
  try {
    work();
  } catch (error) {
    tell('error', messageOf(error));
  }
}
