import { create } from 'zustand';
import type { Edit } from '../../../shared/diagnostics/finding';
import { applyEdits } from '../../../shared/project/edit';
import type { ProjectFile } from '../../../shared/project/schema';
import { emptyProject } from '../../../shared/project/templates';
import { stampNow, type Stamp } from '../edit/stamp';
import { tell, useUi } from '../ui';

const undoDepth = 500;
const typingPauseMs = 1000;

interface Snapshot {
  readonly file: ProjectFile | null;
  /** The position of the schedule in the editor. */
  readonly selected: number;
}

/** The project file as it is on disk. */
export interface Stored {
  /** Null when there is no file. */
  readonly text: string | null;
  /** Null too when the text is not a project. */
  readonly file: ProjectFile | null;
  readonly problem: string | null;
  /** The last text that was a project, for its layout and comments, when `text` is not one. */
  readonly lastGoodText?: string | null;
}

export interface DocumentState extends Snapshot {
  readonly stored: Stored;
  /** A version on disk that cannot simply be taken over, until the user chooses. */
  readonly rival: Stored | null;
  readonly past: readonly (Snapshot & Stamp)[];
  readonly future: readonly (Snapshot & Stamp)[];
  readonly typing: { readonly field: string; readonly at: number } | null;
}

export function openedDocument(stored: Stored): DocumentState {
  return { stored, file: stored.file, selected: 0, rival: null, past: [], future: [], typing: null };
}

export const useDocument = create<DocumentState>(() =>
  openedDocument({ text: null, file: null, problem: null }),
);

/** Makes one undoable step. Keystrokes in one field, without a pause, share a step. */
export function replaceFile(
  next: ProjectFile | null,
  options: { select?: number; typedIn?: string } = {},
): void {
  const { file, selected, past, typing } = useDocument.getState();
  const at = performance.now();
  const continues = typing !== null && typing.field === options.typedIn && at - typing.at < typingPauseMs;
  useDocument.setState({
    file: next,
    selected: Math.max(0, Math.min(options.select ?? selected, (next?.schedules.length ?? 0) - 1)),
    past: continues ? past : [...past.slice(-undoDepth), { file, selected, ...stampNow() }],
    future: [],
    typing: options.typedIn === undefined ? null : { field: options.typedIn, at },
  });
}

export function editProject(edits: readonly Edit[], typedIn?: string): void {
  const { file } = useDocument.getState();
  if (file) replaceFile(applyEdits(file, edits), { typedIn });
}

/** For choices about existing code, which start a project file if there is none. */
export function keepInProject(edits: readonly Edit[], typedIn?: string): void {
  const { file, stored } = useDocument.getState();
  if (!file && stored.problem) return tell('error', 'This is kept in patchwindow.json. Mend that first.');
  replaceFile(applyEdits(file ?? emptyProject(useUi.getState().session?.folder?.name ?? ''), edits), {
    typedIn,
  });
}

export function undo(): void {
  const { file, selected, past, future } = useDocument.getState();
  const previous = past.at(-1);
  if (previous)
    useDocument.setState({
      file: previous.file,
      selected: previous.selected,
      past: past.slice(0, -1),
      future: [...future, { file, selected, ...stampNow() }],
      typing: null,
    });
}

export function redo(): void {
  const { file, selected, past, future } = useDocument.getState();
  const next = future.at(-1);
  if (next)
    useDocument.setState({
      file: next.file,
      selected: next.selected,
      past: [...past, { file, selected, ...stampNow() }],
      future: future.slice(0, -1),
      typing: null,
    });
}
