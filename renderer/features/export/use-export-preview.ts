import { useEffect, useMemo, useState } from 'react';
import type { ExportPreview } from '../../../shared/api/operations';
import type { ProjectFile } from '../../../shared/project/schema';
import { sameJson } from '../../../shared/support/json';
import { messageOf } from '../../../shared/support/user-error';
import { ask } from '../../store/host';
import { attempt } from '../../store/ui';
import { dropTask, runTask } from '../../store/work/tasks';

export interface LivePreview {
  /** The project text that the preview is of. */
  readonly text: string;
  readonly preview: ExportPreview | null;
  readonly problem: string | null;
}

const isSame = (a: LivePreview | null, b: LivePreview): boolean =>
  a?.text === b.text && a.problem === b.problem && sameJson(a.preview, b.preview);

/** The export against the files on disk. It follows the project, and looks again when the window regains focus. */
export function useExportPreview(
  file: ProjectFile,
  isPossible: boolean,
): { live: LivePreview | null; isCurrent: boolean; refresh: () => void } {
  const text = useMemo(() => JSON.stringify(file), [file]);
  const [live, setLive] = useState<LivePreview | null>(null);
  const [round, setRound] = useState(0);
  const refresh = (): void => setRound((count) => count + 1);

  useEffect(() => {
    if (!isPossible) return undefined;
    const look = (): void =>
      void runTask('Preparing the export', async ({ signal }) => {
        const id = crypto.randomUUID();
        signal.addEventListener('abort', () => attempt(ask('export.cancel', id)));
        const found = await ask('export.preview', { text, id }).then(
          (preview) => ({ text, preview, problem: null }),
          (error: unknown) => ({ text, preview: null, problem: messageOf(error) }),
        );
        if (!signal.aborted) setLive((last) => (isSame(last, found) ? last : found));
      });
    look();
    window.addEventListener('focus', look);
    return () => {
      dropTask('Preparing the export');
      window.removeEventListener('focus', look);
    };
  }, [text, isPossible, round]);

  return { live: isPossible ? live : null, isCurrent: live?.text === text, refresh };
}
