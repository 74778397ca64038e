import { useEffect, useMemo, useState } from 'react';
import type { ExportPreview } from '../../../shared/api/operations';
import type { ProjectFile } from '../../../shared/project/schema';
import { messageOf } from '../../../shared/support/user-error';
import { ask } from '../../store/host';

export interface LivePreview {
  /** The project text that the preview is of. */
  readonly text: string;
  readonly preview: ExportPreview | null;
  readonly problem: string | null;
}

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
    let isWanted = isPossible;
    const look = (): void => {
      if (!isWanted) return;
      ask('export.preview', text).then(
        (preview) => isWanted && setLive({ text, preview, problem: null }),
        (error: unknown) => isWanted && setLive({ text, preview: null, problem: messageOf(error) }),
      );
    };
    look();
    window.addEventListener('focus', look);
    return () => {
      isWanted = false;
      window.removeEventListener('focus', look);
    };
  }, [text, isPossible, round]);

  return { live: isPossible ? live : null, isCurrent: live?.text === text, refresh };
}
